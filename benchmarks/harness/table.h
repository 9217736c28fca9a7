// The closing report.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "harness/race.h"

namespace bench {

/// Markdown: the devices, a row for each case, a summary of the ratios, and the failures. Ratios
/// are taken against the first contender, and against the second too if both are Bolt's strategies.
void print_table(std::ostream& out, const std::vector<std::string>& devices,
                 const std::vector<std::string>& contenders, const std::vector<Standings>& rows,
                 int rounds);

}  // namespace bench
