// Vectors over shared virtual memory.
#include "bolt/cl/svm.h"

#include "bolt/cl/scan.h"
#include "runtime/support.h"

namespace interop_test {
namespace {

using namespace runtime_test;

class Svm : public testing::Test {
 protected:
  void SetUp() override {
    if (!bolt::cl::has_svm(ctl)) {
      int item = 0;
      EXPECT_REFUSED(bolt::cl::svm_vector(&item, 1, ctl), "has no shared virtual memory");
      GTEST_SKIP() << "the device has no shared virtual memory";
    }
    memory = static_cast<int*>(clSVMAlloc(ctl.getContext()(), CL_MEM_READ_WRITE, bytes, 0));
    ASSERT_NE(memory, nullptr);
    ASSERT_EQ(clEnqueueSVMMemcpy(queue(), CL_TRUE, memory, ones.data(), bytes, 0, nullptr, nullptr),
              CL_SUCCESS);
  }
  ~Svm() override {
    if (memory != nullptr) clSVMFree(ctl.getContext()(), memory);
  }

  /// As the program's own commands see them.
  Ints items() {
    Ints seen(count);
    EXPECT_EQ(clEnqueueSVMMemcpy(queue(), CL_TRUE, seen.data(), memory, bytes, 0, nullptr, nullptr),
              CL_SUCCESS);
    return seen;
  }

  static constexpr std::size_t count = 200'000;
  static constexpr std::size_t bytes = count * sizeof(int);
  const Ints ones = Ints(count, 1);
  cl::CommandQueue queue = second_queue();
  control ctl{queue};
  int* memory = nullptr;
};

TEST_F(Svm, EachModeWorksOnTheProgramsMemory) {
  Ints expected = ones;
  device_vector<int> v = bolt::cl::svm_vector(memory, count, ctl);
  std::ptrdiff_t first = 0;
  for (const auto mode : {control::OpenCL, control::Automatic, control::MultiCoreCpu}) {
    ctl.setForceRunMode(mode);
    bolt::cl::inclusive_scan(ctl, v.begin() + first, v.begin() + first + 60'000, v.begin() + first);
    const auto part = expected.begin() + first;
    std::inclusive_scan(part, part + 60'000, part);
    EXPECT_EQ(items(), expected) << mode;
    first += 60'001;
  }
}

TEST_F(Svm, ElementsAreNeverStale) {
  device_vector<int> v = bolt::cl::svm_vector(memory, count, ctl);
  EXPECT_EQ(v[5], 1);
  const int seven = 7;
  ASSERT_EQ(
      clEnqueueSVMMemcpy(queue(), CL_TRUE, memory + 5, &seven, sizeof seven, 0, nullptr, nullptr),
      CL_SUCCESS);
  EXPECT_EQ(v[5], 7);
  v[6] = 8;
  v.data()[7] = 9;
  EXPECT_EQ(items()[6], 8);
  EXPECT_EQ(items()[7], 9);
}

TEST_F(Svm, ACallNeedsNeitherTheHostNorAWait) {
  device_vector<int> v = bolt::cl::svm_vector(memory, count, ctl);
  cl::UserEvent gate(ctl.getContext());
  const bolt::cl::no_wait later(bolt::cl::after_events(ctl, gate));
  const bolt::cl::event done = bolt::cl::inclusive_scan(later, v.begin(), v.end(), v.begin());
  EXPECT_FALSE(done.is_done());
  gate.setStatus(CL_COMPLETE);
  done.wait();
  EXPECT_EQ(items().back(), count);
}

TEST_F(Svm, WrongUseIsRefused) {
  EXPECT_TRUE(bolt::cl::svm_vector(memory, 0, ctl).empty());
  EXPECT_REFUSED(bolt::cl::svm_vector<int>(nullptr, 1, ctl), "clSVMAlloc");
  Ints plain(count);
  EXPECT_REFUSED(bolt::cl::svm_vector(plain.data(), count, ctl), "clSVMAlloc");
  EXPECT_REFUSED(bolt::cl::svm_vector(memory, 2 * count, ctl), "CL_INVALID_BUFFER_SIZE");
  device_vector<int> v = bolt::cl::svm_vector(memory, count, ctl);
  EXPECT_REFUSED(v.push_back(0), "cannot be resized");
}

}  // namespace
}  // namespace interop_test
