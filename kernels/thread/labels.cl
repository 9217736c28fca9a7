// Labels: what a sort compares in place of its items.

#include "kernels/thread/accessors.cl"
#include "kernels/thread/radix_bins.cl"
#include "kernels/thread/sort.cl"

namespace bolt::kernels {

template <class Items>
Items keys_of(Items items) {
  return items;
}

template <class T, class Keys, class Values>
Keys keys_of(Linked<T, Keys, Values> items) {
  return items.head;
}

/// A sort's order is a comparator, or one of the radix sort's. Those compare keys by their ranks,
/// which are worked out once.
template <class Order>
concept HasRanks = requires(Order order, typename Order::key_type key) { order.rank(key); };

template <class Order, class Items>
auto label_at(Order& order, Items& items, Index i) {
  if constexpr (HasRanks<Order>) {
    return RankOf<Order>{order.rank(keys_of(items).load(i))};
  } else {
    return keys_of(items).load(i);
  }
}

template <class Order, class Items>
using LabelOf = decltype(label_at(std::declval<Order&>(), std::declval<Items&>(), 0));

template <class Order, class Label>
bool comes_before(Order& order, const Label& a, const Label& b) {
  if constexpr (HasRanks<Order>) {
    return a < b;
  } else {
    return order(a, b);
  }
}

/// The same where a tie has a winner.
template <class Order, class Label>
bool comes_before(Order& order, Label a, Label b, bool a_wins_ties) {
  if constexpr (HasRanks<Order>) {
    return a == b ? a_wins_ties : a < b;
  } else {
    // One call of the comparator serves either case.
    swap_if(a_wins_ties, a, b);
    return static_cast<bool>(order(a, b)) != a_wins_ties;
  }
}

}  // namespace bolt::kernels
