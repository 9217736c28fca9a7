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

/// A work-group of one dimension.
struct LineGroup {
  static int id() { return thread_id(); }
  static void sync() { sync_group(); }
};

template <class T, int Threads>
using GroupScan = BasicGroupScan<T, Threads, LineGroup>;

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
