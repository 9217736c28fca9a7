#include "cases/cases.h"

namespace bench {

std::vector<Case> engine_cases(const Data& data) {
  std::vector<Case> cases;
  add_core_cases({"core", data, cases});
  add_derived_cases({"derived", data, cases});
  add_key_cases({"keys", data, cases});
  add_element_cases({"elements", data, cases});
  add_query_cases({"queries", data, cases});
  add_selection_cases({"selection", data, cases});
  add_sorted_cases({"sorted", data, cases});
  add_segment_cases({"segments", data, cases});
  add_math_cases({"math", data, cases});
  add_host_cases({"host", data, cases});
  return cases;
}

}  // namespace bench
