// Bolt 1.x could write a crash dump on Windows. That is left to the operating system now; the name
// remains so that programs compile.
#pragma once

namespace bolt {

struct miniDumpSingleton {
  static void enableMiniDumps() {}
};

}  // namespace bolt
