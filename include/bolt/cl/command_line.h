// The flags that Bolt's examples and benchmarks share.
#pragma once

#include "bolt/cl/control.h"

namespace bolt::cl {

/// Applies these flags to `ctl` and removes them from `argv`; the last of a kind wins. Other
/// arguments stay in order, as does all from `--` on.
///
///   --device P:D   or `--device=P:D`: device D of platform P. `P` alone means `P:0`; `gpu`, `cpu`
///                  and part of a name work too.
///   --debug        turns `control::debug::Assert` on
///   --ndebug       turns it off
///
/// A device that is missing or wrong throws an error that lists the machine's, and changes nothing.
void apply_command_line(int& argc, char** argv, control& ctl = control::getDefault());

}  // namespace bolt::cl
