// bolt.h's utilities, and what it brings without being asked. It comes first to prove the latter.
#include "bolt/cl/bolt.h"

#if !defined(__CL_ENABLE_EXCEPTIONS) || !defined(CL_USE_DEPRECATED_OPENCL_1_1_APIS)
#error "bolt.h must define the old binding's two macros"
#endif

namespace {

template <class...>
constexpr bool declared = true;

static_assert(declared<decltype(std::cout), std::string, std::vector<int>, std::map<int, int>,
                       decltype(std::min(1, 2)), decltype(std::gcd(1, 2)),
                       std::back_insert_iterator<std::string>, std::true_type>);
static_assert(declared<decltype(::sqrt(1.0)), decltype(::log(1.0)), decltype(::fmod(1.0, 1.0)),
                       decltype(&::rand), decltype(::printf("a")), decltype(::strcmp("a", "b")),
                       decltype(::memcpy(std::declval<int*>(), "a", 1))>);
static_assert(declared<bolt::cl::control, cl::Error, cl::Platform, cl::Program, cl::Kernel,
                       decltype(cl::Context::getDefault())>);

}  // namespace

#include <cstdint>
#include <exception>
#include <filesystem>
#include <fstream>

#include "runtime/support.h"

namespace runtime_test {
namespace {

TEST(BoltHeader, GivesTheVersionOfItsApi) {
  cl_uint major = 9;
  cl_uint minor = 9;
  cl_uint patch = 9;
  bolt::cl::getVersion(major, minor, patch);
  EXPECT_EQ((std::vector{major, minor, patch}), (std::vector{1U, 3U, 0U}));
}

TEST(BoltHeader, ReadsAWholeFile) {
  const auto path = std::filesystem::path(testing::TempDir()) / "bolt_test_file_to_string";
  for (const std::string& text :
       {std::string(), std::string("a\r\n\0b", 5), std::string(8192, 'x')}) {
    std::ofstream(path, std::ios::binary) << text;
    EXPECT_EQ(bolt::cl::fileToString(path.string()), text);
  }
  std::filesystem::remove(path);
  EXPECT_REFUSED(bolt::cl::fileToString(path.string()), "bolt_test_file_to_string' (No such file");
  EXPECT_REFUSED(bolt::cl::fileToString(testing::TempDir()), "directory");
}

TEST(BoltHeader, NamesStatusCodes) {
  EXPECT_EQ(bolt::cl::clErrorStringA(CL_SUCCESS), "CL_SUCCESS");
  EXPECT_EQ(bolt::cl::clErrorStringA(-1001), "CL_PLATFORM_NOT_FOUND_KHR");
  EXPECT_EQ(bolt::cl::clErrorStringW(CL_INVALID_KERNEL), L"CL_INVALID_KERNEL");
  EXPECT_EQ(bolt::cl::clErrorStringA(-9999), "unknown OpenCL status -9999");
  for (cl_int code = -72; code <= 0; ++code) {
    const bool unassigned = code > -30 && code < -19;
    EXPECT_NE(bolt::cl::clErrorStringA(code).starts_with("CL_"), unassigned) << code;
  }
}

TEST(BoltHeader, VOpenClThrowsAMessageThatLasts) {
  EXPECT_EQ(bolt::cl::V_OPENCL(CL_SUCCESS, "fine"), CL_SUCCESS);
  std::exception_ptr thrown;
  const int line = __LINE__ + 2;
  try {
    bolt::cl::V_OPENCL(CL_INVALID_VALUE, std::string(40, 'm'));
  } catch (const cl::Error& error) {
    EXPECT_EQ(error.err(), CL_INVALID_VALUE);
    EXPECT_STREQ(cl::Error(error).what(), error.what()) << "for a handler that catches by value";
    thrown = std::current_exception();
  }
  ASSERT_TRUE(thrown);
  EXPECT_REFUSED(std::rethrow_exception(thrown),
                 std::string(40, 'm') + " (line " + std::to_string(line) + "): CL_INVALID_VALUE");
}

TEST(BoltHeader, AlignsADeclaration) {
  ALIGNED(256) const char first = 0;
  static ALIGNED(256) const char second = 0;
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(&first) % 256, 0U);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(&second) % 256, 0U);
}

TEST(BoltHeader, PushesBackOnlyWhatIsNew) {
  std::vector<std::string> names;
  PUSH_BACK_UNIQUE(names, "a")
  PUSH_BACK_UNIQUE(names, std::string{'b', 'c'});
  PUSH_BACK_UNIQUE(names, "a")
  EXPECT_EQ(names, (std::vector<std::string>{"a", "bc"}));
}

}  // namespace
}  // namespace runtime_test
