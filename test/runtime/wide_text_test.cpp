#define _UNICODE  // NOLINT(bugprone-reserved-identifier): Windows' switch for wide text
#include <gtest/gtest.h>

#include "bolt/unicode.h"

namespace {

TEST(Unicode, IsWideUnderItsSwitch) {
  EXPECT_EQ(bolt::tstring(_T("wide")), std::wstring(L"wide"));
  EXPECT_EQ(&bolt::tout, &std::wcout);
  EXPECT_EQ(&bolt::terr, &std::wcerr);
  EXPECT_EQ(&bolt::tlog, &std::wclog);
}

}  // namespace
