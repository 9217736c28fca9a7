// Totals over a work-group, for any device. Operators have no identity, so nothing is ever padded.

namespace bolt::kernels {

/// A total that may still be of nothing.
template <class T>
struct Running {
  T total;
  bool started;

  template <class Op>
  void add(T item, Op& op) {
    if (started) {
      total = op(total, item);
    } else {
      total = item;
    }
    started = true;
  }
};

template <class T, class Seed>
Running<T> starting_from(Seed seed) {
  Running<T> running;
  running.started = !__is_same(Seed, Nothing);
  if constexpr (!__is_same(Seed, Nothing)) running.total = seed.load(0);
  return running;
}

/// An odd number near the square root of `n`. An odd stride avoids bank conflicts.
constexpr int odd_root(int n) {
  int root = 1;
  while (root * root < n) root += 2;
  return root;
}

/// Scans one value for each work-item, in order. Lives in local memory.
///
/// The values form a square: a few work-items each scan a row, then one scans the rows' totals.
/// That takes four barriers where a tree takes two for each level, and assumes no lockstep.
template <class T, int Threads>
struct GroupScan {
  static constexpr int width = odd_root(Threads);

  T values[Threads];
  T rows[width];

  /// Every work-item calls this. Only the first `count` have a value.
  template <class Op>
  void scan(const T& value, int count, Op& op) {
    const int t = thread_id();
    sync_group();
    if (t < count) values[t] = value;
    sync_group();
    if (t * width < count) {
      rows[t] = scan_in_place(values + t * width, min(width, count - t * width), op);
    }
    sync_group();
    if (t == 0 && count > 0) scan_in_place(rows, (count + width - 1) / width, op);
    sync_group();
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
    for (int i = 1; i < count; ++i) {
      total = op(total, items[i]);
      items[i] = total;
    }
    return total;
  }
};

struct Sum {
  template <class T>
  T operator()(T a, T b) const {
    return a + b;
  }
};

/// The sum of `value` over the work-items before this one. Every work-item calls this.
template <class T, int Threads>
T sum_before(GroupScan<T, Threads>& group, T value) {
  Sum sum;
  group.scan(value, Threads, sum);
  return group.total_of(thread_id() + 1, sum) - value;
}

}  // namespace bolt::kernels
