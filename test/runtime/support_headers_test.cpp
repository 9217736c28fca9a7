// The headers beside bolt/cl.
#include <gtest/gtest.h>

#include <sstream>
#include <stdexcept>
#include <type_traits>

#include "bolt/AsyncProfiler.h"
#include "bolt/BoltLog.h"
#include "bolt/BoltVersion.h"
#include "bolt/countof.h"
#include "bolt/miniDump.h"
#include "bolt/statisticalTimer.h"
#include "bolt/unicode.h"

namespace {

#if BoltVersionMajor != 1 || BoltVersionMinor != 3 || BoltVersionPatch != 0
#error "the version macros must give 1.3.0 to the preprocessor"
#endif

static_assert(std::is_same_v<TCHAR, char>);
static_assert(std::is_same_v<_TCHAR, char>);
static_assert(std::is_same_v<bolt::tstring, std::string> &&
              std::is_same_v<bolt::tstringstream, std::stringstream> &&
              std::is_same_v<bolt::tifstream, std::ifstream> &&
              std::is_same_v<bolt::tofstream, std::ofstream> &&
              std::is_same_v<bolt::tfstream, std::fstream> &&
              std::is_same_v<bolt::tstream, std::ostream>);
static_assert(countOf(_T("four")) == 5);
static_assert(std::is_invocable_v<decltype(bolt::miniDumpSingleton::enableMiniDumps)>);

TEST(Unicode, NamesTheNarrowStreams) {
  EXPECT_EQ(&bolt::tout, &std::cout);
  EXPECT_EQ(&bolt::terr, &std::cerr);
  EXPECT_EQ(&bolt::tlog, &std::clog);
}

class Timer : public testing::Test {
 protected:
  Timer() {
    timer.Reserve(2, 8);
    timer.convert2seconds(true);
    id = timer.getUniqueID(_T("sort"), 0);
    for (const double ticks : {2, 4, 4, 4, 5, 5, 7, 9}) timer.AddSample(id, ticks);
  }

  bolt::statTimer& timer = bolt::statTimer::getInstance();
  std::size_t id = 0;
};

TEST_F(Timer, GivesEachLabelAndGroupOneId) {
  EXPECT_EQ(timer.getUniqueID("sort", 1), 1U);
  EXPECT_EQ(timer.getUniqueID("scan", 0), 2U);
  EXPECT_EQ(timer.getUniqueID(L"sort", 0), id);
}

TEST_F(Timer, ComputesStatistics) {
  EXPECT_DOUBLE_EQ(timer.getMean(id), 5);
  EXPECT_DOUBLE_EQ(timer.getVariance(id), 4);
  EXPECT_DOUBLE_EQ(timer.getStdDev(id), 2);
  EXPECT_DOUBLE_EQ(timer.getAverageTime(id), 5e-9);
  timer.convert2seconds(false);
  EXPECT_DOUBLE_EQ(timer.getMinimumTime(id), 2);
}

TEST_F(Timer, PrunesOutliers) {
  EXPECT_EQ(timer.pruneOutliers(id, 1.5), 1U);
  EXPECT_EQ(timer.pruneOutliers(1.0), 2U);
  EXPECT_DOUBLE_EQ(timer.getMean(id), 4.4);
}

TEST_F(Timer, SamplesFromStartToStop) {
  timer.Reset();
  EXPECT_EQ(timer.getMinimumTime(id), 0);
  EXPECT_THROW(timer.Stop(id), std::logic_error);
  timer.Start(id);
  timer.Stop(id);
  std::ostringstream text;
  text << timer;
  EXPECT_TRUE(text.str().starts_with("sort[0]: 1 samples, mean ")) << text.str();
}

TEST_F(Timer, PrintsToWideStreamsToo) {
  timer.convert2seconds(false);
  std::wostringstream text;
  text << timer;
  EXPECT_EQ(text.str(), L"sort[0]: 8 samples, mean 5, minimum 2, deviation 2 ns\n");
}

TEST_F(Timer, ClearForgetsTheIds) {
  timer.Clear();
  EXPECT_THROW(timer.Start(id), std::out_of_range);
  EXPECT_EQ(timer.getUniqueID("scan", 0), 0U);
}

}  // namespace
