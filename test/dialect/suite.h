// A suite is a file of cases. Each is a namespace that opens and closes in the first column, is
// indented within, and defines `void run(const Input& in, Trace& out)`.
#pragma once

// What the cases may use besides the language.
#include <CL/cl_platform.h>
#include <math.h>  // NOLINT(modernize-deprecated-headers): global overloads, as bolt.h brings

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <compare>
#include <complex>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <limits>
#include <numbers>
#include <numeric>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "dialect/probe.h"

#ifndef MAXFLOAT
#define MAXFLOAT FLT_MAX
#endif

/// Whether the host's complex functions treat zeros, infinities and NaNs as C asks.
#if defined(__GLIBC__) && defined(__GLIBCXX__)
#define HOST_FOLLOWS_ANNEX_G true
#else
#define HOST_FOLLOWS_ANNEX_G false
#endif

namespace dialect {

struct Case {
  std::string_view name;
  void (*run)(const Input&, Trace&);
};

struct Suite {
  const char* name;
  const char* file;
  std::string_view text;
  std::vector<Case> cases;
};

/// Adds a test that runs every case on the host and on the device, and compares all they report.
bool add_suite(Suite suite);

}  // namespace dialect
