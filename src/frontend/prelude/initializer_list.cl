// `std::initializer_list`. The resolver fills in its two members.

#pragma provides initializer_list

namespace std {

template <class T>
class initializer_list {
 public:
  using value_type = T;
  using iterator = const T*;

  constexpr initializer_list() = default;
  constexpr const T* begin() const { return items_; }
  constexpr const T* end() const { return items_ + count_; }
  constexpr size_t size() const { return count_; }

 private:
  const T* items_ = nullptr;
  size_t count_ = 0;
};

}  // namespace std
