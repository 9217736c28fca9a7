#include "harness/table.h"

#include <algorithm>
#include <bit>
#include <iomanip>
#include <sstream>
#include <string>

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

std::string time_cell(const Standings& row, const std::string& contender, const Result* ours) {
  const Result* result = success(row, contender);
  if (result == nullptr) return row.results.contains(contender) ? "FAILED" : "";
  const double microseconds = result->seconds * 1e6;
  std::string cell = fixed(microseconds, int{microseconds < 10} + int{microseconds < 100});
  if (ours != nullptr && ours != result) {
    cell += " (" + fixed(result->seconds / ours->seconds, 2) + "x)";
  }
  return cell;
}

std::string bandwidth_cell(const Standings& row, const Result& ours) {
  if (!row.copy_seconds) return "";
  const double copy_rate = 2 * sizeof(Word) / *row.copy_seconds;
  return fixed(static_cast<double>(row.subject->moved_bytes) / ours.seconds / copy_rate, 2);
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

std::vector<Cells> cells_of(const Cells& contenders, const std::vector<Standings>& rows) {
  Cells header{"Case", "Items"};
  header.insert(header.end(), contenders.begin(), contenders.end());
  header.insert(header.end(), {"Of copy", "Built-in", "Scratch"});

  std::vector<Cells> table{header};
  const std::string& first = contenders.front();
  for (const Standings& row : rows) {
    const Result* ours = success(row, first);
    Cells& cells = table.emplace_back(1, row.subject->name);
    cells.push_back("2^" + std::to_string(std::countr_zero(row.subject->items)));
    for (const std::string& each : contenders) cells.push_back(time_cell(row, each, ours));
    if (ours != nullptr) {
      cells.push_back(bandwidth_cell(row, *ours));
      cells.push_back(built_in_cell(rows, row, first, *ours));
      cells.push_back(scratch_cell(row, *ours));
    }
    cells.resize(header.size());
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

  const std::string& first = contenders.front();
  out << "\nMicroseconds for a blocking call, median of " << rounds
      << "; in brackets, that time over " << first << "'s.\nThe last columns are " << first
      << "'s: bytes moved a second over those of the fastest plain copy, the built-in\n"
         "functor's time over that of a user's, and scratch memory as a share of the input.\n\n";
  print_aligned(out, cells_of(contenders, rows));

  for (const Standings& row : rows) {
    for (const auto& [name, result] : row.results) {
      if (result.failure.empty()) continue;
      out << "\nFAILED: " << row.subject->name << ", " << name << ": " << result.failure << '\n';
    }
  }
}

}  // namespace bench
