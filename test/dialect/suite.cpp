#include "dialect/suite.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <random>
#include <set>
#include <span>
#include <sstream>
#include <string>

#include "bolt/cl/detail/shared/exact_fma.h"
#include "bolt/cl/function.h"
#include "bolt/cl/transform.h"
#include "probe_text.h"

#ifdef __MINGW32__
/// MinGW's own rounds twice, so it is no measure for the device's.
float fmaf(float a, float b, float c) { return bolt::cl::detail::accessors::exact_fma(a, b, c); }
#endif

namespace dialect {
namespace {

/// Cases share a program, since each program costs the driver a fixed time.
constexpr std::size_t cases_per_program = 25;

std::vector<Input> make_inputs(std::size_t count) {
  std::vector<Input> inputs{{0, 0, 1, false, 0, 0, 0, 0, 0, 0, 0, 1.0F, 3.0F, 0.1, 0},
                            {'\xFF', -1, -1, true, -1, -1, -1, UCHAR_MAX, -1, UINT_MAX, ULLONG_MAX,
                             -0.5F, -1.0F, -1.5, 0},
                            {'\x80', -1000, 7, false, LLONG_MIN, SCHAR_MIN, SHRT_MIN, 0x80, INT_MIN,
                             1U << 31U, 1ULL << 63U, -99.9F, 1e-3F, -99.5, 0},
                            {'\x7F', 1000, -7, true, LLONG_MAX, SCHAR_MAX, SHRT_MAX, 1, INT_MAX,
                             256, 1ULL << 32U, 99.9F, 1.0000001F, 1e-9, 0}};
  std::mt19937_64 random(inputs.size());
  const auto any = [&]<class T>(T& field) { field = static_cast<T>(random()); };
  const auto small = [&] { return static_cast<int>(random() % 1999) - 999; };
  while (inputs.size() < count) {
    Input in{};
    std::apply([&](auto&... fields) { (any(fields), ...); },
               std::tie(in.c, in.l, in.sc, in.s, in.uc, in.big, in.u, in.w));
    in.i = small();
    in.j = small() | 1;
    in.b = small() > 0;
    in.x = static_cast<float>(small() | 1) / 10.3F;
    in.y = static_cast<float>(small() | 1) / 17.1F;
    in.d = (small() | 1) / 11.7;
    inputs.push_back(in);
  }
  for (int serial = 0; Input& in : inputs) in.serial = serial++;
  return inputs;
}

/// A case with its part of the suite's text.
struct Excerpt {
  Case host;
  std::string_view text;
  std::ptrdiff_t first_line;
};

std::vector<Excerpt> excerpts_of(const Suite& suite) {
  std::vector<Excerpt> excerpts;
  std::string_view rest = suite.text;
  std::ptrdiff_t line = 1;
  for (const Case& host : suite.cases) {
    const std::size_t start = rest.find("\nnamespace " + std::string(host.name) + " {") + 1;
    line += std::ranges::count(rest.substr(0, start), '\n');
    rest.remove_prefix(start);
    excerpts.push_back({host, rest.substr(0, rest.find("\n}") + 2), line});
  }
  return excerpts;
}

std::string listing(const Excerpt& excerpt) {
  std::istringstream lines{std::string(excerpt.text)};
  std::string result;
  std::ptrdiff_t number = excerpt.first_line;
  for (std::string line; std::getline(lines, line);)
    result += '\n' + std::to_string(number++) + '\t' + line;
  return result;
}

std::string definitions(const Suite& suite, std::span<const Excerpt> batch) {
  std::ostringstream text;
  text << "#define HOST_FOLLOWS_ANNEX_G " << HOST_FOLLOWS_ANNEX_G << '\n';
  text << BOLT_DETAIL_HOST_TEXT_BEGIN "#line 1 \"probe.h\"\n"
       << probe_text << "namespace dialect {\n";
  for (const Excerpt& excerpt : batch)
    text << "#line " << excerpt.first_line << " \"" << suite.file << "\"\n" << excerpt.text << '\n';
  return text.str() + "}\n" BOLT_DETAIL_HOST_TEXT_END;
}

std::string dispatcher(std::span<const Excerpt> batch) {
  std::ostringstream text;
  text << "dialect::Trace run_case(const dialect::Probe& probe) {\n"
          "  dialect::Trace out;\n"
          "  out.count = 0;\n"
          "  switch (probe.case_index) {\n";
  for (int index = 0; const Excerpt& excerpt : batch)
    text << "    case " << index++ << ": dialect::" << excerpt.host.name
         << "::run(probe.input, out); break;\n";
  return text.str() + "  }\n  return out;\n}\n";
}

/// One trace for each case and input, the inputs varying fastest.
std::vector<Trace> run_on_device(const Suite& suite, std::span<const Excerpt> batch,
                                 std::span<const Input> inputs) {
  std::vector<Probe> probes;
  for (int index = 0; index < std::ssize(batch); ++index)
    for (const Input& input : inputs) probes.push_back({index, input});

  bolt::cl::control ctl;
  ctl.setForceRunMode(bolt::cl::control::OpenCL);
  const bolt::cl::function<Trace(const Probe&)> run_case("run_case", dispatcher(batch));
  std::vector<Trace> traces(probes.size());
  bolt::cl::transform(ctl, probes.begin(), probes.end(), traces.begin(), run_case,
                      definitions(suite, batch));
  return traces;
}

std::optional<double> real_in(const Observation& seen) {
  if (seen.type == 'd' || seen.type == 'D') return std::bit_cast<double>(seen.bits);
  if (seen.type != 'f' && seen.type != 'F') return std::nullopt;
  return std::bit_cast<float>(static_cast<unsigned>(seen.bits));
}

bool are_near(const Observation& host, const Observation& device) {
  if (host.type != device.type || (host.type != 'F' && host.type != 'D')) return false;
  const double expected = real_in(host).value_or(NAN);
  const double actual = real_in(device).value_or(NAN);
  const double bound = 64 * (host.type == 'F' ? FLT_EPSILON : DBL_EPSILON);
  return std::isfinite(expected) && actual != expected &&
         std::fabs(actual - expected) <= bound * std::max(std::fabs(expected), 1.0);
}

/// Shows every bit of the value, but for the sign and payload of a NaN, which IEEE 754 leaves open.
std::string describe(const Trace& trace, unsigned index) {
  if (index >= trace.count) return "nothing more";
  const auto [line, type, bits] = trace.observations[index];
  std::ostringstream text;
  text << "line " << line << ", type " << static_cast<char>(type) << ", value ";
  if (const std::optional<double> value = real_in(trace.observations[index])) {
    text << std::hexfloat << (std::isnan(*value) ? NAN : *value);
  } else {
    text << static_cast<long long>(bits);
  }
  return text.str();
}

void expect_agreement(const Excerpt& excerpt, std::span<const Input> inputs, const Trace* device) {
  std::set<int> lines;
  std::ostringstream differences;
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    Trace host{};
    excerpt.host.run(inputs[input], host);
    ASSERT_TRUE(host.count > 0 && host.count <= Trace::capacity)
        << excerpt.host.name << " reports " << host.count << " values";
    for (unsigned i = 0; i < std::min(host.count + 1, Trace::capacity); ++i) {
      if (i < std::min(host.count, device[input].count) &&
          are_near(host.observations[i], device[input].observations[i]))
        continue;
      const std::string expected = describe(host, i);
      const std::string actual = describe(device[input], i);
      // The first difference in each line tells the most.
      if (actual == expected || !lines.insert(host.observations[i].line).second) continue;
      differences << " differs on input " << input << "\n  host:   " << expected
                  << "\n  device: " << actual << '\n';
    }
  }
  EXPECT_TRUE(lines.empty()) << excerpt.host.name << differences.str() << listing(excerpt);
}

/// Halves a batch that does not build, until the cases at fault stand alone.
void check_batch(const Suite& suite, std::span<const Excerpt> batch) {
  const std::vector<Input> inputs =
      make_inputs(suite.text.find("in.serial") == std::string_view::npos ? 16 : 256);
  try {
    const std::vector<Trace> traces = run_on_device(suite, batch, inputs);
    for (std::size_t i = 0; i < batch.size(); ++i)
      expect_agreement(batch[i], inputs, &traces[i * inputs.size()]);
  } catch (const cl::Error& error) {
    if (batch.size() == 1)
      FAIL() << batch[0].host.name << " does not run: " << error.what() << listing(batch[0]);
    check_batch(suite, batch.first(batch.size() / 2));
    check_batch(suite, batch.subspan(batch.size() / 2));
  }
}

class SuiteTest : public testing::Test {
 public:
  explicit SuiteTest(Suite suite) : suite_(std::move(suite)) {}

 private:
  void TestBody() override {
    const std::vector<Excerpt> excerpts = excerpts_of(suite_);
    ASSERT_FALSE(excerpts.empty());
    for (std::span<const Excerpt> rest = excerpts; !rest.empty();) {
      const std::size_t count = std::min(rest.size(), cases_per_program);
      check_batch(suite_, rest.first(count));
      rest = rest.subspan(count);
    }
  }

  Suite suite_;
};

}  // namespace

bool add_suite(Suite suite) {
  const char* name = suite.name;
  const char* file = suite.file;
  const auto make = [suite = std::move(suite)]() -> testing::Test* { return new SuiteTest(suite); };
  return testing::RegisterTest("HostAndDeviceAgree", name, nullptr, nullptr, file, 1, make) !=
         nullptr;
}

}  // namespace dialect
