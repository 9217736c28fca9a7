// The cases. To add one, state its result in its group's file here, and give each library a line in
// contenders/.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "harness/case.h"

namespace bench {

/// The groups whose size is a power of two.
std::vector<Case> engine_cases(const Data& data);
/// Calls as applications make them, at any size.
std::vector<Case> application_cases(const Data& data);

/// Adds cases to a list, under one group's name.
class Group {
 public:
  Group(std::string name, const Data& data, std::vector<Case>& cases)
      : name_(std::move(name)), data_(data), cases_(&cases) {}

  const Data& data() const { return data_; }
  std::size_t size() const { return data_.size(); }

  /// The case stays where it is until the next is added.
  Case& add(std::string name) const {
    Case& added = cases_->emplace_back();
    added.group = name_;
    added.name = std::move(name);
    added.items = size();
    return added;
  }

  /// A case that writes all of `Column::out`.
  template <class Predicate>
  Case& add(std::string name, Predicate holds) const {
    return add(std::move(name)).writes(Column::out, size(), holds);
  }

 private:
  std::string name_;
  Data data_;
  std::vector<Case>* cases_;
};

/// The algorithms that exercise an engine directly.
void add_core_cases(const Group& group);
/// Bolt 1.x's other algorithms.
void add_derived_cases(const Group& group);
/// The sort again, with other distributions and types of key.
void add_key_cases(const Group& group);
/// Every unmasked operation of bolt/cl/math.h, on doubles.
void add_math_cases(const Group& group);

void add_element_cases(const Group& group);
void add_query_cases(const Group& group);
void add_selection_cases(const Group& group);
void add_sorted_cases(const Group& group);
void add_segment_cases(const Group& group);
void add_host_cases(const Group& group);

}  // namespace bench
