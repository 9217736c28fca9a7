// The work-group scan of the library's kernels and of users'. Compiled by the host compiler and by
// the front end.
#pragma once

namespace bolt::cl::detail::accessors {

/// An odd number near the square root of `n`. An odd stride avoids bank conflicts.
constexpr int odd_root(int n) {
  int root = 1;
  while (root * root < n) root += 2;
  return root;
}

/// Scans one value for each work-item, in order. Lives in local memory. `Group` gives the
/// work-item's `id()` and the barrier `sync()`.
///
/// The values form a square: a few work-items each scan a row, then one scans the rows' totals.
/// That takes four barriers where a tree takes two for each level, and assumes no lockstep.
template <class T, int Threads, class Group>
struct BasicGroupScan {
  static constexpr int width = odd_root(Threads);

  // NOLINTBEGIN(modernize-avoid-c-arrays): device code
  T values[Threads];
  T rows[width];
  // NOLINTEND(modernize-avoid-c-arrays)

  /// Every work-item calls this. Only the first `count` have a value.
  template <class Op>
  void scan(const T& value, int count, Op& op) {
    const int t = Group::id();
    Group::sync();
    if (t < count) values[t] = value;
    Group::sync();
    if (t * width < count) {
      const int first = t * width;
      rows[t] = scan_in_place(values + first, count - first < width ? count - first : width, op);
    }
    Group::sync();
    if (t == 0 && count > 0) scan_in_place(rows, (count + width - 1) / width, op);
    Group::sync();
  }

  /// After `scan`, the total of the first `count` values, which must be at least one.
  template <class Op>
  T total_of(int count, Op& op) const {
    const int row = (count - 1) / width;
    const T in_row = values[count - 1];
    if (row == 0) return in_row;
    return op(rows[row - 1], in_row);
  }

  template <class Op>
  static T scan_in_place(T* items, int count, Op& op) {
    T total = items[0];
    const auto step = [&](int i) {
      total = op(total, items[i]);
      items[i] = total;
    };
    // With no tests between them, the loads go ahead of the chain of operations.
    if (count == width && sizeof(T) <= 32) {
#ifdef BOLT_ON_DEVICE
#pragma unroll
#endif
      for (int i = 1; i < width; ++i) step(i);
    } else {
      for (int i = 1; i < count; ++i) step(i);
    }
    return total;
  }
};

}  // namespace bolt::cl::detail::accessors
