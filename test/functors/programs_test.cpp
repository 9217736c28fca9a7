// The program map, getKernels and the embedded kernel sources.
#include <dlfcn.h>

#include <atomic>
#include <latch>
#include <mutex>
#include <thread>

#include "functors/support.h"
#include "runtime/target.h"

// clang-format off
BOLT_FUNCTOR(Scaled, struct Scaled { int by; int operator()(int v) const { return v * by; } };)
// clang-format on

namespace {
std::atomic<int> builds = 0;
std::atomic<int> builds_without_header = 0;
}  // namespace

// Takes the place of the loader's function, to count the calls.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the header's are long
cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, void (*notify)(cl_program, void*), void* data) {
  static const auto real =
      reinterpret_cast<decltype(&clBuildProgram)>(dlsym(RTLD_NEXT, "clBuildProgram"));
  ++builds;
  builds_without_header += std::string_view(options).ends_with("-D_OPENCL_H_");
  return real(program, count, devices, options, notify, data);
}

namespace functors_test {
namespace {

using bolt::cl::programMap;
using bolt::cl::programMapMutex;

class ProgramMap : public testing::Test {
 protected:
  ProgramMap() { clear(); }

  static void clear() {
    const std::scoped_lock lock(programMapMutex);
    programMap.clear();
    builds = builds_without_header = 0;
  }
};

TEST_F(ProgramMap, GrowsOnceWhateverTheStateAndSize) {
  expect_as_on_host(samples, Scaled{123'457});
  expect_as_on_host(runtime_test::iota(5000), Scaled{-3});
  EXPECT_EQ(builds, 1);
  ASSERT_EQ(programMap.size(), 1U);

  const auto& [key, value] = *programMap.begin();
  EXPECT_EQ(key.context, control::getDefault().getContext());
  EXPECT_TRUE(contains(key.device, control::getDefault().getDevice().getInfo<CL_DEVICE_NAME>()));
  EXPECT_EQ(value.program.getInfo<CL_PROGRAM_NUM_KERNELS>(), 1U);
  EXPECT_TRUE(contains(key.kernelSource, value.program.getInfo<CL_PROGRAM_KERNEL_NAMES>()));
  EXPECT_FALSE(contains(key.kernelSource, "123457"));
}

TEST_F(ProgramMap, RefillsAfterItIsCleared) {
  expect_as_on_host(samples, Scaled{2});
  clear();
  expect_as_on_host(samples, Scaled{2});
  EXPECT_EQ(builds, 1);
  EXPECT_EQ(programMap.size(), 1U);
}

TEST_F(ProgramMap, IgnoresCodeThatNoKernelReaches) {
  expect_as_on_host(samples, Scaled{2});
  expect_as_on_host(samples, Scaled{2}, "int unused(int v) { return v; }");
  EXPECT_EQ(builds, 1);
}

TEST_F(ProgramMap, TellsOptionsApart) {
  expect_as_on_host(samples, Scaled{2});
  EXPECT_EQ(mapped(device("-cl-mad-enable"), Ints{4}, Scaled{2}), Ints{8});
  EXPECT_EQ(programMap.size(), 2U);
}

TEST_F(ProgramMap, SparesPoclItsHeaderForEveryKindOfBuiltIn) {
  const bolt::cl::function<int(int)> mixed("mixed", R"(
    int mixed(int x) {
      float whole;
      const float pair[2] = {3, 4};
      const float fraction = modf(x + 0.25f, &whole);
      return convert_int(length(vload2(0, pair)) + 4 * fraction + whole) + abs(-x) + isnan(whole) +
             (int)max(1L << 33, 5L) + as_int(0.0f) + popcount((uchar)255) + (int)get_work_dim();
    })");
  EXPECT_EQ(mapped(device(), Ints{10}, mixed), Ints{5 + 1 + 10 + 10 + 8 + 1});
  EXPECT_EQ(builds, 1);
  EXPECT_EQ(builds_without_header, bolt::cl::detail::target_of(device()).device->is_pocl ? 1 : 0);
}

TEST_F(ProgramMap, BuildsOnceForManyThreads) {
  constexpr int count = 8;
  std::latch start(count);
  {
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (int by = 0; by < count; ++by) {
      threads.emplace_back([&, by] {
        start.arrive_and_wait();
        expect_as_on_host(samples, Scaled{by});
      });
    }
  }
  EXPECT_EQ(builds, 1);
  EXPECT_EQ(programMap.size(), 1U);
}

constexpr const char* kernel_templates = R"(
template <typename T, typename Op>
kernel void applyTemplate(global T* items, const cl_uint count, global Op* op) {
  const size_t i = get_global_id(0);
  if (i < count) items[i] = (*op)(items[i]);
}

template <typename T>
kernel void reverseTemplate(global T* items, local T* shared) {
  const size_t i = get_local_id(0);
  shared[i] = items[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  items[i] = shared[get_local_size(0) - 1 - i];
})";

struct Specializer : bolt::cl::KernelTemplateSpecializer {
  Specializer() {
    addKernelName("applyTemplate");
    addKernelName("reverseTemplate");
  }

  // NOLINTNEXTLINE(readability-const-return-type): the base class's signature
  const std::string operator()(const std::vector<std::string>& types) const override {
    return instantiation(
               0, "global " + types[0] + "* items, const uint count, global " + types[1] + "* op") +
           instantiation(1, "global " + types[0] + "* items, local " + types[0] + "* shared");
  }

  std::string instantiation(std::size_t index, const std::string& parameters) const {
    return "template __attribute__((mangled_name(" + name(index) +
           "Instantiated)))\n__attribute__((reqd_work_group_size(4,1,1)))\nkernel void " +
           name(index) + "(" + parameters + ");\n";
  }
};

std::vector<cl::Kernel> kernels_of(const Specializer& specializer, const std::string& source) {
  return bolt::cl::getKernels(device(), {TypeName<int>::get(), TypeName<Scaled>::get()},
                              &specializer, {ClCode<Scaled>::get()}, source, "-DUNUSED");
}

TEST_F(ProgramMap, HoldsTheProgramsOfGetKernels) {
  const Specializer specializer;
  EXPECT_EQ(specializer.getKernelNames(), specializer.kernelNames);
  std::vector<cl::Kernel> kernels = kernels_of(specializer, kernel_templates);
  ASSERT_EQ(kernels.size(), specializer.numKernels());

  const cl::CommandQueue& queue = control::getDefault().getCommandQueue();
  Ints items{1, 2, 3, 4};
  std::vector op{Scaled{10}};
  const cl::Buffer item_buffer(queue, items.begin(), items.end(), false);
  const cl::Buffer op_buffer(queue, op.begin(), op.end(), true);
  kernels[0].setArg(0, item_buffer);
  kernels[0].setArg(1, 3U);
  kernels[0].setArg(2, op_buffer);
  kernels[1].setArg(0, item_buffer);
  kernels[1].setArg(1, cl::Local(4 * sizeof(int)));
  for (const cl::Kernel& kernel : kernels) queue.enqueueNDRangeKernel(kernel, cl::NullRange, 4, 4);
  cl::copy(queue, item_buffer, items.begin(), items.end());
  EXPECT_EQ(items, (Ints{4, 30, 20, 10}));

  EXPECT_NE(kernels_of(specializer, kernel_templates)[0](), kernels[0]());
  EXPECT_EQ(builds, 1);
  EXPECT_EQ(programMap.size(), 1U);
}

TEST(GetKernels, NamesWhatIsMissing) {
  Specializer specializer;
  EXPECT_REFUSED(kernels_of(specializer, ""), "applyTemplate");
  specializer.addKernelName("absent");
  EXPECT_REFUSED(kernels_of(specializer, kernel_templates), "absentInstantiated");
  EXPECT_REFUSED(bolt::cl::getKernels(device(), {}, nullptr, {}, ""), "null");
}

TEST(KernelStrings, HoldTheSourceOfTheirEngine) {
  using namespace bolt::cl;
  const auto expect_all_hold = [](const char* word, std::initializer_list<std::string> sources) {
    for (const std::string& source : sources) EXPECT_TRUE(contains(source, word)) << word;
  };
  expect_all_hold("copy_tiles(", {copy_kernels, fill_kernels, gather_kernels, generate_kernels,
                                  scatter_kernels, transform_kernels});
  expect_all_hold("reduce_tiles(",
                  {count_kernels, min_element_kernels, reduce_kernels, transform_reduce_kernels});
  expect_all_hold("scan_tiles(", {reduce_by_key_kernels, scan_kernels, scan_by_key_kernels,
                                  transform_scan_kernels});
  expect_all_hold("merge_tiles(", {merge_kernels, sort_kernels, sort_by_key_kernels,
                                   stablesort_kernels, stablesort_by_key_kernels});
  expect_all_hold("digit", {sort_int_kernels, sort_uint_kernels, sort_common_kernels,
                            sort_by_key_int_kernels, sort_by_key_uint_kernels});
  expect_all_hold("search_sorted(", {binary_search_kernels});
}

}  // namespace
}  // namespace functors_test
