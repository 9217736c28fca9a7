// What every overload of every algorithm promises.
#include <cstdint>
#include <set>

#include "algorithms/catalogue.h"

namespace support {
namespace {

enum class Form : std::uint8_t { with_control, with_control_and_string, bare, with_literal };

constexpr const char* broken_code = "#error this reached the device\n";

/// Passes the optional arguments that `form` names.
struct InForm {
  control& ctl;
  Form form = Form::with_control;
  const char* code = "int unused(int x) { return x; }";

  auto operator()(auto algorithm, auto&... arguments) const {
    if (form == Form::with_control) return algorithm(ctl, arguments...);
    if (form == Form::bare) return algorithm(arguments...);
    if (form == Form::with_literal) return algorithm(arguments..., code);
    const std::string text = code;
    return algorithm(ctl, arguments..., text);
  }
};

class DefaultBackend {
 public:
  explicit DefaultBackend(const Backend& backend) { backend.apply_to(control::getDefault()); }
  DefaultBackend(const DefaultBackend&) = delete;
  DefaultBackend& operator=(const DefaultBackend&) = delete;
  ~DefaultBackend() { before_.apply_to(control::getDefault()); }

 private:
  Backend before_{"", control::getDefault().getForceRunMode()};
};

using Overload = Entry<InForm, Device>;
using IntSpan = Span<Device<int>::iterator>;

std::vector<Overload> overloads_if(const std::function<bool(const std::string&)>& wanted) {
  std::vector<Overload> entries;
  add_readers(appending_to(entries));
  add_writers(appending_to(entries));
  add_longer_overloads(appending_to(entries));
  std::erase_if(entries, [&](const Overload& entry) { return !wanted(entry.name()); });
  return entries;
}

std::vector<Overload> every_overload() {
  return overloads_if([](const std::string& /*name*/) { return true; });
}

std::vector<Overload> overloads_with_a_last() {
  return overloads_if([](const std::string& name) { return !name.ends_with("_n"); });
}

std::vector<Overload> one_for_each_engine() {
  const std::set<std::string> names{"copy",  "reduce", "inclusive_scan",         "reduce_by_key",
                                    "merge", "sort",   "stable_sort_by_key_comp"};
  return overloads_if([&](const std::string& name) { return names.contains(name); });
}

/// Zeros are valid in every operand.
void call_on(const Overload& entry, InForm caller, IntSpan inputs, IntSpan out, IntSpan wide) {
  entry(Bolt<InForm>{caller}, inputs, inputs, inputs, inputs, out, wide);
}

void call_on_zeros(const Overload& entry, InForm caller, std::size_t count) {
  Device<int> inputs(count);
  Device<int> out(count);
  Device<int> wide(2 * count);
  call_on(entry, caller, {inputs.begin(), inputs.end()}, {out.begin(), out.end()},
          {wide.begin(), wide.end()});
}

ENTRY_SUITE(Overloads, every_overload(), every_mode());
ENTRY_SUITE(OverloadsOnDevice, every_overload(), own_strategy());
ENTRY_SUITE(OverloadsWithALast, overloads_with_a_last(), every_mode());
ENTRY_SUITE(Engines, one_for_each_engine(), device_strategies());

TEST_P(Overloads, MeanTheSameInEveryForm) {
  for (const std::size_t size : {0U, 1U, 2U, 20'011U}) entry.expect_as_standard({ctl}, size);
  entry.expect_as_standard({ctl, Form::with_control_and_string}, 1500);
  const DefaultBackend as_default(backend);
  entry.expect_as_standard({ctl, Form::bare}, 1500);
  entry.expect_as_standard({ctl, Form::with_literal}, 1500);
}

// Argument-dependent lookup finds the standard's too, which give these arguments other meanings.
TEST(UnqualifiedCalls, ReachBoltWhereTheStandardHasTheNameToo) {
  using namespace bolt::cl;
  const Ints items{1, 2, 3};
  const auto first = items.begin();
  const auto last = items.end();
  EXPECT_REFUSAL(reduce(items.end(), items.begin()), "last is before first");
  EXPECT_EQ(reduce(first, last, 1, ""), 7);
  EXPECT_EQ(transform_reduce(first, last, negate<int>(), 1, plus<int>()), -5);

  Ints out(3);
  inclusive_scan(first, last, out.begin(), plus<int>(), "");
  EXPECT_EQ(out, (Ints{1, 3, 6}));
  exclusive_scan(first, last, out.begin(), 1, "");
  EXPECT_EQ(out, (Ints{1, 2, 4}));
  transform_inclusive_scan(first, last, out.begin(), negate<int>(), plus<int>());
  EXPECT_EQ(out, (Ints{-1, -3, -6}));
  transform_inclusive_scan(first, last, out.begin(), negate<int>(), plus<int>(), "");
  EXPECT_EQ(out, (Ints{-1, -3, -6}));
  transform_exclusive_scan(first, last, out.begin(), negate<int>(), 1, plus<int>());
  EXPECT_EQ(out, (Ints{1, 0, -2}));
}

// The same lookup must not make a call ambiguous whose arguments mean the same to both.
TEST(UnqualifiedCalls, StayUnambiguousBesideTheStandard) {
  using namespace bolt::cl;
  Ints items{2, 3, 1};
  sort(items.begin(), items.end());
  EXPECT_EQ(items, (Ints{1, 2, 3}));
  sort(items.begin(), items.end(), greater<int>());
  fill_n(items.begin(), 1, 7);
  EXPECT_EQ(items, (Ints{7, 2, 1}));
  EXPECT_EQ(*min_element(items.begin(), items.end()), 1);
}

// The operator would not compile for the proxy that `start[0]` is.
TEST(ElementArguments, ReachAFunctorAsTheirValues) {
  struct Sum {
    int value;
  };
  Device<Sum> start(1, Sum{5});
  const std::vector<Sum> items{{1}, {2}};
  const auto add = [](auto a, auto b) { return Sum{a.value + b.value}; };
  EXPECT_EQ(bolt::cl::reduce(items.begin(), items.end(), start[0], add).value, 8);
}

TEST_P(OverloadsOnDevice, TranslateTheirCode) {
  EXPECT_REFUSAL(call_on_zeros(entry, {ctl, Form::with_control_and_string, broken_code}, 1),
                 "this reached the device");
  const DefaultBackend as_default(backend);
  EXPECT_REFUSAL(call_on_zeros(entry, {ctl, Form::with_literal, broken_code}, 5000),
                 "this reached the device");
}

TEST_P(OverloadsWithALast, RefuseWhatIsNoRange) {
  Device<int> items(8, 1);
  Device<int> other(8, 1);
  const IntSpan backwards{items.begin() + 2, items.begin()};
  EXPECT_REFUSAL(call_on(entry, {ctl}, backwards, backwards, backwards), "last is before first");
  const IntSpan astride{items.begin(), other.begin() + 2};
  EXPECT_REFUSAL(call_on(entry, {ctl}, astride, astride, astride), "different vectors");
  EXPECT_TRUE(holds(items, Ints(8, 1)));
}

TEST_P(Engines, TakeLittleScratchAndNoneWhenWarm) {
  constexpr std::size_t count = 4'000'000;
  constexpr std::size_t range_bytes = count * sizeof(int);
  const std::size_t copies = entry.name() == "sort" ? 1 : entry.name().starts_with("stable") * 2U;

  call_on_zeros(entry, {ctl}, count);
  const std::size_t scratch = ctl.totalBufferSize();
  // A CPU that is made to run the GPU kernels gets short tiles, and a sort has counts for each
  // tile.
  const auto target = bolt::cl::detail::target_of(ctl);
  const bool has_short_tiles = (target.device->type & CL_DEVICE_TYPE_CPU) != 0 &&
                               target.strategy != bolt::cl::detail::Strategy::cpu;
  const std::size_t percent = has_short_tiles ? 125 : 110;
  EXPECT_LT(scratch, copies == 0 ? range_bytes / 100 : copies * range_bytes * percent / 100);

  const std::size_t programs = programs_of(ctl).size();
  call_on_zeros(entry, {ctl}, count);
  EXPECT_EQ(programs_of(ctl).size(), programs);
  EXPECT_EQ(ctl.totalBufferSize(), scratch);
}

// The vectors keep the default queue, so these also use a vector from a second queue.
TEST_P(Engines, RunOnOtherQueues) {
  const auto offered = ctl.getDevice().getInfo<CL_DEVICE_QUEUE_PROPERTIES>();
  for (const cl_command_queue_properties order :
       {cl_ulong{0}, offered & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}) {
    ctl.setCommandQueue({ctl.getContext(), ctl.getDevice(), order});
    for (const std::size_t size : {1U, 5003U, 100'003U}) entry.expect_as_standard({ctl}, size);
  }
}

}  // namespace
}  // namespace support
