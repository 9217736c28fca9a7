// Items that own something, or cannot be copied. They run on the host.
#include <algorithm>
#include <memory>
#include <string>

#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

namespace bc = bolt::cl;

BACKEND_SUITE(OwningItems, host_modes());

using Box = std::unique_ptr<int>;

Host<Box> boxes(const Ints& values) {
  return mapped(values, [](int value) { return std::make_unique<int>(value); });
}

Ints contents(const auto& range) {
  Ints values;
  for (const Box& box : range) values.push_back(box ? *box : -9999);
  return values;
}

/// It has nothing to destroy.
struct Ticket {
  int number;
  explicit Ticket(int given) : number(given) {}
  Ticket(Ticket&&) = default;
  Ticket& operator=(Ticket&&) = default;
  ~Ticket() = default;
  bool operator==(const Ticket&) const = default;
};

TEST_P(OwningItems, MayBeMoveOnlyAndYetTrivial) {
  const auto rearrange = [](auto lib) {
    Host<Ticket> a = mapped(random_ints(9001), [](int number) { return Ticket(number); });
    lib.rotate(a.begin(), a.begin() + 77, a.end());
    a.erase(lib.remove_if(WHOLE(a), [](const Ticket& each) { return each.number % 3 == 0; }),
            a.end());
    lib.stable_sort(WHOLE(a),
                    [](const Ticket& x, const Ticket& y) { return x.number / 9 < y.number / 9; });
    return a;
  };
  EXPECT_TRUE(rearrange(Bolt<WithControl>{{ctl}}) == rearrange(Standard()));
}

TEST_P(OwningItems, AreMovedAndNeverCopied) {
  const auto is_odd = [](const Box& box) { return *box % 2 != 0; };
  const auto same = [](const Box& a, const Box& b) { return *a / 100 == *b / 100; };
  const auto less = [](const Box& a, const Box& b) { return *a < *b; };
  const auto rearrange = [&](auto lib) {
    Host<Box> a = boxes(random_ints(9001));
    Host<Box> b = boxes(other_ints(9001));
    lib.reverse(WHOLE(a));
    lib.rotate(a.begin(), a.begin() + 77, a.end());
    lib.swap_ranges(a.begin(), a.begin() + 3000, b.begin());
    lib.stable_partition(WHOLE(a), is_odd);
    a.erase(lib.unique(WHOLE(a), same), a.end());
    a.erase(lib.shift_left(WHOLE(a), 5), a.end());
    a.erase(a.begin(), lib.shift_right(WHOLE(a), 9));
    b.erase(lib.remove_if(WHOLE(b), is_odd), b.end());
    lib.partition(WHOLE(b), [](const Box& box) { return *box > 0; });
    lib.nth_element(b.begin(), b.begin() + 1000, b.end(), less);
    lib.partial_sort(b.begin(), b.begin() + 1000, b.begin() + 1000, less);
    lib.sort(b.begin() + 1000, b.end(), less);
    lib.move(a.begin(), a.begin() + 1000, b.begin());
    lib.sort(b.begin(), b.begin() + 1000, less);
    lib.inplace_merge(b.begin(), b.begin() + 1000, b.end(), less);
    lib.for_each(WHOLE(b), [](Box& box) { ++*box; });
    return std::tuple(contents(a), contents(b), PLACE(b, find_if, WHOLE(b), std::not_fn(is_odd)),
                      lib.is_sorted(WHOLE(b), less));
  };
  EXPECT_EQ(rearrange(Bolt<WithControl>{{ctl}}), rearrange(Standard()));
}

TEST_P(OwningItems, StringsAreValuesAndNotCode) {
  using Words = Host<std::string>;
  Words words{"pear", "fig", "fig", "a name too long to be stored in place", "plum"};
  EXPECT_EQ(bc::find(ctl, words.begin(), words.end(), "fig") - words.begin(), 1);
  bc::replace(ctl, words.begin(), words.end(), "pear", "lime");
  words.erase(bc::remove(ctl, words.begin(), words.end(), std::string("plum")), words.end());
  bc::ranges::sort(ctl, words);
  EXPECT_EQ(bc::ranges::lower_bound(ctl, words, std::string("g")) - words.begin(), 3);

  const Words more{"fig", "kiwi"};
  Words all(5);
  EXPECT_EQ(bc::ranges::set_union(ctl, words, more, all).out, all.end());
  EXPECT_EQ(all, (Words{"a name too long to be stored in place", "fig", "fig", "kiwi", "lime"}));
}

TEST_P(OwningItems, AreMadeAndDestroyedInRawMemory) {
  using Shared = std::shared_ptr<int>;
  const Shared owner = std::make_shared<int>(1);
  std::allocator<Shared> allocator;
  Shared* const raw = allocator.allocate(8);
  bc::uninitialized_fill(ctl, raw, raw + 2, owner);
  bc::uninitialized_copy(ctl, raw, raw + 2, raw + 2);
  bc::uninitialized_move(ctl, raw, raw + 2, raw + 4);
  bc::uninitialized_default_construct(ctl, raw + 6, raw + 8);
  EXPECT_EQ(owner.use_count(), 5);
  EXPECT_EQ(raw[7], nullptr);
  bc::destroy(ctl, raw, raw + 8);
  EXPECT_EQ(owner.use_count(), 1);
  allocator.deallocate(raw, 8);

  Ints plain{1, 2, 3, 4};
  bc::uninitialized_value_construct(ctl, plain.begin(), plain.begin() + 1);
  bc::uninitialized_move(ctl, plain.begin(), plain.begin() + 2, plain.begin() + 2);
  EXPECT_EQ(plain, (Ints{0, 2, 0, 2}));
}

}  // namespace
}  // namespace support
