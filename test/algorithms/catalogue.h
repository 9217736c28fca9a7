// One call of every overload of every algorithm, for the tests of the rules that they all share.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "support/compare.h"
#include "support/items.h"

BOLT_FUNCTOR(
    Constant, struct Constant {
      int value;
      int operator()() const { return value; }
    };);

namespace support {

template <class Keys, class Values = Keys, class Map = Keys, class Stencil = Keys, class Out = Keys>
struct Operands {
  /// Sorted, with repeats.
  Span<Keys> keys;
  Span<Values> values;
  /// A permutation.
  Span<Map> map;
  Span<Stencil> stencil;
  Span<Out> out;
  /// A second output, twice as long.
  Span<Out> wide;
};

// Each ADD hands `add` a name and a call that gives a number or nothing.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a call
#define ADD(name, ...) add(name, [](auto lib, auto r) { return __VA_ARGS__; })
#define ALL(range) r.range.first, r.range.last
#define AT(range) r.range.first
// NOLINTEND(bugprone-macro-parentheses)

/// How many runs `reduce_by_key` says it wrote, or -1 if its two ends disagree.
std::ptrdiff_t runs_written(const auto& ends, const auto& r) {
  const std::ptrdiff_t runs = ends.first - AT(out);
  return ends.second - AT(wide) == runs ? runs : -1;
}

/// Each algorithm that has an input, with its default arguments.
void add_readers(auto add) {
  ADD("reduce_by_key",
      runs_written(lib.reduce_by_key(ALL(keys), AT(values), AT(out), AT(wide)), r));
  ADD("inclusive_scan_by_key",
      lib.inclusive_scan_by_key(ALL(keys), AT(stencil), AT(out)) - AT(out));
  ADD("exclusive_scan_by_key", lib.exclusive_scan_by_key(ALL(keys), AT(values), AT(out)) - AT(out));
  ADD("binary_search", lib.binary_search(ALL(keys), 7));
  ADD("copy", lib.copy(ALL(values), AT(out)) - AT(out));
  ADD("copy_n", lib.copy_n(AT(values), r.values.size(), AT(out)) - AT(out));
  ADD("count", lib.count(ALL(keys), 7));
  ADD("count_if", lib.count_if(ALL(values), Above{7}));
  ADD("gather", lib.gather(ALL(map), AT(values), AT(out)));
  ADD("gather_if", lib.gather_if(ALL(map), AT(stencil), AT(keys), AT(out)));
  ADD("scatter", lib.scatter(ALL(values), AT(map), AT(out)));
  ADD("scatter_if", lib.scatter_if(ALL(keys), AT(map), AT(stencil), AT(out)));
  ADD("inner_product", lib.inner_product(ALL(values), AT(stencil), 5));
  ADD("min_element", lib.min_element(ALL(values)) - AT(values));
  ADD("max_element", lib.max_element(ALL(values)) - AT(values));
  ADD("merge", lib.merge(ALL(keys), ALL(keys), AT(wide)) - AT(wide));
  ADD("reduce", lib.reduce(ALL(values)));
  ADD("inclusive_scan", lib.inclusive_scan(ALL(values), AT(out)) - AT(out));
  ADD("exclusive_scan", lib.exclusive_scan(ALL(keys), AT(out)) - AT(out));
  ADD("transform", lib.transform(ALL(values), AT(out), Linear{3, 1}) - AT(out));
  ADD("transform_two", lib.transform(ALL(keys), AT(stencil), AT(out), Weighted{3}) - AT(out));
  ADD("transform_reduce",
      lib.transform_reduce(ALL(values), Linear{3, 1}, 5, bolt::cl::minimum<int>()));
  ADD("transform_inclusive_scan",
      lib.transform_inclusive_scan(ALL(values), AT(out), Linear{3, 1}, std::plus<>()) - AT(out));
  ADD("transform_exclusive_scan",
      lib.transform_exclusive_scan(ALL(values), AT(out), Linear{3, 1}, 5, std::plus<>()) - AT(out));
}

/// The other algorithms, likewise.
void add_writers(auto add) {
  ADD("fill", lib.fill(ALL(out), 7));
  ADD("fill_n", lib.fill_n(AT(out), r.out.size(), 7) - AT(out));
  ADD("generate", lib.generate(ALL(out), Constant{7}));
  ADD("generate_n", lib.generate_n(AT(out), r.out.size(), Constant{7}) - AT(out));
  ADD("sort", lib.sort(ALL(out)));
  ADD("stable_sort", lib.stable_sort(ALL(out)));
  ADD("sort_by_key", lib.sort_by_key(ALL(out), AT(wide)));
  ADD("stable_sort_by_key", lib.stable_sort_by_key(ALL(out), AT(wide)));
}

/// The overloads that take more arguments. No result is what the default would give.
void add_longer_overloads(auto add) {
  using Xor = bolt::cl::bit_xor<int>;
  using Tie = ByLowBits;
  ADD("binary_search_comp", lib.binary_search(ALL(keys), 5000, Tie{0}));
  ADD("gather_if_pred", lib.gather_if(ALL(map), AT(stencil), AT(keys), AT(out), Above{1}));
  ADD("scatter_if_pred", lib.scatter_if(ALL(keys), AT(map), AT(stencil), AT(out), Above{1}));
  ADD("inner_product_ops", lib.inner_product(ALL(values), AT(stencil), 5, Xor(), Weighted{3}));
  ADD("min_element_comp", lib.min_element(ALL(values), Tie{63}) - AT(values));
  ADD("max_element_comp", lib.max_element(ALL(values), Tie{63}) - AT(values));
  ADD("merge_comp", lib.merge(ALL(keys), ALL(values), AT(wide), Tie{0}) - AT(wide));
  ADD("reduce_init", lib.reduce(ALL(values), 5));
  ADD("reduce_op", lib.reduce(ALL(values), 5, Xor()));
  ADD("reduce_by_key_eq",
      runs_written(lib.reduce_by_key(ALL(values), AT(keys), AT(out), AT(wide), NoDescent()), r));
  ADD("reduce_by_key_op",
      runs_written(lib.reduce_by_key(ALL(values), AT(keys), AT(out), AT(wide), NoDescent(), Xor()),
                   r));
  ADD("inclusive_scan_op", lib.inclusive_scan(ALL(values), AT(out), Xor()) - AT(out));
  ADD("exclusive_scan_init", lib.exclusive_scan(ALL(values), AT(out), 5) - AT(out));
  ADD("exclusive_scan_op", lib.exclusive_scan(ALL(values), AT(out), 5, Xor()) - AT(out));
  ADD("inclusive_scan_by_key_eq",
      lib.inclusive_scan_by_key(ALL(values), AT(keys), AT(out), NoDescent()) - AT(out));
  ADD("inclusive_scan_by_key_op",
      lib.inclusive_scan_by_key(ALL(values), AT(keys), AT(out), NoDescent(), Xor()) - AT(out));
  ADD("exclusive_scan_by_key_init",
      lib.exclusive_scan_by_key(ALL(keys), AT(values), AT(out), 5) - AT(out));
  ADD("exclusive_scan_by_key_eq",
      lib.exclusive_scan_by_key(ALL(values), AT(keys), AT(out), 5, NoDescent()) - AT(out));
  ADD("exclusive_scan_by_key_op",
      lib.exclusive_scan_by_key(ALL(values), AT(keys), AT(out), 5, NoDescent(), Xor()) - AT(out));
  ADD("sort_comp", lib.sort(ALL(out), Tie{2047}));
  ADD("stable_sort_comp", lib.stable_sort(ALL(out), Tie{63}));
  ADD("sort_by_key_comp", lib.sort_by_key(ALL(out), AT(wide), Tie{63}));
  ADD("stable_sort_by_key_comp", lib.stable_sort_by_key(ALL(out), AT(wide), Tie{63}));
}

#undef ADD
#undef ALL
#undef AT

/// One of the calls above, with its types erased.
template <class Caller, template <class> class Memory>
class Entry {
 public:
  using Ranges = Operands<typename Memory<int>::iterator>;

  template <class Call>
  Entry(const char* name, Call call)
      : name_(name),
        bolt_(erased<Bolt<Caller>, Ranges>(call)),
        standard_(erased<Standard, Operands<int*>>(call)) {}

  const std::string& name() const { return name_; }
  friend std::ostream& operator<<(std::ostream& out, const Entry& entry) {
    return out << entry.name_;
  }

  std::ptrdiff_t operator()(Bolt<Caller> lib, auto... ranges) const {
    return bolt_(lib, {ranges...});
  }
  std::ptrdiff_t operator()(Standard lib, auto... ranges) const {
    return standard_(lib, {ranges...});
  }

  void expect_as_standard(Caller caller, std::size_t n) const {
    SCOPED_TRACE("size " + std::to_string(n));
    compare<Memory>(Bolt<Caller>{caller}, 3, *this, sorted_ints(n), random_ints(n),
                    shuffled_indices(n), random_stencil(n), other_ints(n), indices(2 * n));
  }

 private:
  template <class Lib, class Given>
  using Erased = std::ptrdiff_t (*)(Lib, Given);

  template <class Lib, class Given, class Call>
  static Erased<Lib, Given> erased(Call /*stateless*/) {
    return [](Lib lib, Given ranges) -> std::ptrdiff_t {
      if constexpr (std::is_void_v<decltype(Call()(lib, ranges))>) {
        Call()(lib, ranges);
        return 0;
      } else {
        return Call()(lib, ranges);
      }
    };
  }

  std::string name_;
  Erased<Bolt<Caller>, Ranges> bolt_;
  Erased<Standard, Operands<int*>> standard_;
};

/// An `add` that appends to `entries`.
template <class Entry>
auto appending_to(std::vector<Entry>& entries) {
  return [&](const char* name, auto call) { entries.emplace_back(name, call); };
}

template <class Entry>
class EntryTest : public testing::TestWithParam<std::tuple<Entry, Backend>> {
 public:
  static std::string name(const testing::TestParamInfo<std::tuple<Entry, Backend>>& info) {
    return std::get<Backend>(info.param).name + "_" + std::get<Entry>(info.param).name();
  }

 protected:
  EntryTest() { backend.apply_to(ctl); }

  Entry entry = std::get<Entry>(this->GetParam());
  Backend backend = std::get<Backend>(this->GetParam());
  control ctl;
};

}  // namespace support

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name

/// Declares a suite whose `TEST_P`s run each of `entries` on each of `backends`.
#define ENTRY_SUITE(Name, entries, backends)                                             \
  class Name : public support::EntryTest<decltype(entries)::value_type> {};              \
  INSTANTIATE_TEST_SUITE_P(                                                              \
      , Name, testing::Combine(testing::ValuesIn(entries), testing::ValuesIn(backends)), \
      Name::name)

// NOLINTEND(bugprone-macro-parentheses)
