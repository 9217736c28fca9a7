// The device's side of bolt/cl/view.h. The members of each class match the host's.

namespace bolt::cl {

namespace detail {

/// A work-item goes on after a failed assert, and must live to report it. With asserts off this is
/// true.
inline bool check_index(size_t index, size_t view_size) {
  bool is_inside = true;
  BOLT_ASSERT(is_inside = index < view_size, index, view_size);
  return is_inside;
}

}  // namespace detail

template <class T>
class view {
 public:
  using element_type = T;
  using value_type = std::remove_const_t<T>;

  view() = default;

  template <class U>
    requires std::is_same_v<const U, T>
  view(const view<U>& other) : buffer_(other.buffer_), offset_(other.offset_), size_(other.size_) {}

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  T& operator[](size_t index) const {
    if (detail::check_index(index, size_)) return data()[index];
    return *reinterpret_cast<T*>(buffer_ + (empty() ? 0 : offset_));
  }

  T* data() const { return reinterpret_cast<T*>(buffer_ + offset_); }
  T* begin() const { return data(); }
  T* end() const { return data() + size_; }

  view subview(size_t first, size_t count) const {
    bool is_inside = true;
    BOLT_ASSERT(is_inside = first <= size() && count <= size() - first, first, count, size());
    if (!is_inside) return bolt_part<T>(0, 0);
    return bolt_part<T>(first * sizeof(T), count);
  }

  template <class U>
  view<U> bolt_part(size_t byte_offset, size_t count) const {
    view<U> part;
    part.buffer_ = buffer_;
    part.offset_ = offset_ + byte_offset;
    part.size_ = count;
    return part;
  }

 private:
  using Byte = std::conditional_t<std::is_same_v<T, value_type>, uchar, const uchar>;

  global Byte* buffer_ = nullptr;
  size_t offset_ = 0;
  size_t size_ = 0;
};

template <class T>
class [[bolt::spread]] local_view {
 public:
  using value_type = T;

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  T& operator[](size_t index) const { return data_[detail::check_index(index, size_) ? index : 0]; }

  T* data() const { return data_; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }

 private:
  local T* data_;
  size_t size_;
};

}  // namespace bolt::cl
