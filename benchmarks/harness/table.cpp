#include "harness/table.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <iomanip>
#include <optional>
#include <span>
#include <sstream>
#include <string>
#include <utility>

namespace bench {
namespace {

using Cells = std::vector<std::string>;

std::string fixed(double value, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

/// Null unless the contender ran the case and was right.
const Result* success(const Standings& row, const std::string& contender) {
  const auto found = row.results.find(contender);
  return found != row.results.end() && found->second.failure.empty() ? &found->second : nullptr;
}

std::string joined(const Cells& parts) {
  std::string text;
  for (const std::string& part : parts) text += (text.empty() ? "" : ", ") + part;
  return text;
}

/// The contenders that ratios are taken against.
Cells baselines_of(const Cells& contenders) {
  const Cells strategies{"bolt", "bolt-portable"};
  const bool both_lead =
      contenders.size() >= 2 &&
      std::is_permutation(strategies.begin(), strategies.end(), contenders.begin());
  return {contenders.begin(), contenders.begin() + (both_lead ? 2 : 1)};
}

/// A contender is held against the baselines that stand before it.
Cells baselines_before(const Cells& baselines, const std::string& contender) {
  return {baselines.begin(), std::ranges::find(baselines, contender)};
}

std::optional<double> ratio(const Standings& row, const std::string& contender,
                            const std::string& baseline) {
  const Result* theirs = success(row, contender);
  const Result* ours = success(row, baseline);
  if (theirs == nullptr || ours == nullptr) return {};
  return theirs->seconds / ours->seconds;
}

std::string items_cell(std::size_t items) {
  return std::has_single_bit(items) ? "2^" + std::to_string(std::countr_zero(items))
                                    : std::to_string(items);
}

std::string time_cell(const Standings& row, const std::string& contender, const Cells& baselines) {
  const Result* result = success(row, contender);
  if (result == nullptr) return row.results.contains(contender) ? "FAILED" : "";
  const double microseconds = result->seconds * 1e6;
  std::string cell = fixed(microseconds, int{microseconds < 10} + int{microseconds < 100});
  Cells ratios;
  for (const std::string& baseline : baselines_before(baselines, contender)) {
    const std::optional<double> times = ratio(row, contender, baseline);
    ratios.push_back(times ? fixed(*times, 2) + "x" : "-");
  }
  if (!ratios.empty()) cell += " (" + joined(ratios) + ")";
  return cell;
}

std::string bandwidth_cell(const Standings& row, const Cells& baselines) {
  if (!row.copy_seconds) return "";
  const double copy_rate = 2 * sizeof(Word) / *row.copy_seconds;
  const auto moved = static_cast<double>(row.subject->moved_bytes);
  Cells shares;
  for (const std::string& baseline : baselines) {
    const Result* ours = success(row, baseline);
    shares.push_back(ours == nullptr ? "-" : fixed(moved / ours->seconds / copy_rate, 2));
  }
  return joined(shares);
}

std::string built_in_cell(const std::vector<Standings>& rows, const Standings& row,
                          const std::string& contender, const Result& ours) {
  const auto twin = std::ranges::find_if(rows, [&](const Standings& other) {
    return other.subject->name == row.subject->built_in &&
           other.subject->items == row.subject->items;
  });
  const Result* built_in = twin == rows.end() ? nullptr : success(*twin, contender);
  return built_in == nullptr ? "" : fixed(built_in->seconds / ours.seconds, 2) + "x";
}

std::string scratch_cell(const Standings& row, const Result& ours) {
  if (!ours.scratch_bytes) return "";
  const auto input = static_cast<double>(row.subject->input_bytes * row.subject->items);
  return fixed(100 * static_cast<double>(*ours.scratch_bytes) / input, 2) + "%";
}

std::vector<Cells> cells_of(const Cells& contenders, const Cells& baselines,
                            const std::vector<Standings>& rows) {
  Cells header{"Case", "Items"};
  header.insert(header.end(), contenders.begin(), contenders.end());
  header.insert(header.end(), {"Of copy", "Built-in", "Scratch"});

  std::vector<Cells> table{header};
  const std::string& first = baselines.front();
  for (const Standings& row : rows) {
    Cells& cells = table.emplace_back(Cells{row.subject->name, items_cell(row.subject->items)});
    for (const std::string& each : contenders) cells.push_back(time_cell(row, each, baselines));
    cells.push_back(bandwidth_cell(row, baselines));
    if (const Result* ours = success(row, first)) {
      cells.push_back(built_in_cell(rows, row, first, *ours));
      cells.push_back(scratch_cell(row, *ours));
    }
    cells.resize(header.size());
  }
  return table;
}

/// Adds a line on one pair of contenders, unless they share none of `rows`.
void summarise(std::vector<Cells>& table, std::span<const Standings> rows,
               const std::string& contender, const std::string& baseline) {
  std::vector<std::pair<double, std::string>> ratios;
  double logarithms = 0;
  for (const Standings& row : rows) {
    if (const std::optional<double> times = ratio(row, contender, baseline)) {
      ratios.emplace_back(*times, row.subject->name);
      logarithms += std::log(*times);
    }
  }
  if (ratios.empty()) return;
  const auto& [worst, worst_case] = *std::ranges::min_element(ratios);
  const double mean = std::exp(logarithms / static_cast<double>(ratios.size()));
  const Case& first = *rows.front().subject;
  table.push_back({contender + " over " + baseline, first.group, items_cell(first.items),
                   std::to_string(ratios.size()), fixed(mean, 2) + "x", fixed(worst, 2) + "x",
                   worst_case});
}

/// Has lines for each group at each size.
std::vector<Cells> summary_of(const Cells& contenders, const Cells& baselines,
                              const std::vector<Standings>& rows) {
  std::vector<Cells> table{
      {"Time of", "Group", "Items", "Cases", "Geometric mean", "Worst", "Worst case"}};
  for (auto first = rows.begin(); first != rows.end();) {
    // A group's cases stand together, and its first comes again at the next size.
    const auto last = std::find_if(first + 1, rows.end(), [&](const Standings& row) {
      return row.subject->group != first->subject->group ||
             row.subject->name == first->subject->name;
    });
    for (const std::string& contender : contenders) {
      for (const std::string& baseline : baselines_before(baselines, contender)) {
        summarise(table, {first, last}, contender, baseline);
      }
    }
    first = last;
  }
  return table;
}

void print_aligned(std::ostream& out, std::vector<Cells> table) {
  Cells rule(table.front().size());
  for (std::size_t i = 0; i < rule.size(); ++i) {
    for (const Cells& cells : table) rule[i].resize(std::max(rule[i].size(), cells[i].size()), '-');
    if (i > 0) rule[i].back() = ':';
  }
  table.insert(table.begin() + 1, rule);
  for (const Cells& cells : table) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      out << "| " << (i == 0 ? std::left : std::right)
          << std::setw(static_cast<int>(rule[i].size())) << cells[i] << ' ';
    }
    out << "|\n";
  }
}

}  // namespace

void print_table(std::ostream& out, const std::vector<std::string>& devices,
                 const std::vector<std::string>& contenders, const std::vector<Standings>& rows,
                 int rounds) {
  out << '\n';
  for (const std::string& device : devices) out << "- " << device << '\n';

  const Cells baselines = baselines_of(contenders);
  Cells runners = contenders;
  std::erase_if(runners, [&](const std::string& name) {
    return std::ranges::none_of(rows,
                                [&](const Standings& row) { return row.results.contains(name); });
  });
  out << "\nMicroseconds for a blocking call, median of " << rounds
      << "; in brackets, that time over the time of " << joined(baselines)
      << ".\nOf copy: their bytes moved a second over those of the fastest plain copy.\n"
         "The last two columns are "
      << baselines.front()
      << "'s: the built-in functor's time over that of a user's, and\n"
         "scratch memory as a share of the input.\n\n";
  print_aligned(out, cells_of(runners, baselines, rows));

  if (std::vector<Cells> summary = summary_of(runners, baselines, rows); summary.size() > 1) {
    out << '\n';
    print_aligned(out, std::move(summary));
  }

  for (const Standings& row : rows) {
    for (const auto& [name, result] : row.results) {
      if (result.failure.empty()) continue;
      out << "\nFAILED: " << row.subject->name << ", " << name << ": " << result.failure << '\n';
    }
  }
}

}  // namespace bench
