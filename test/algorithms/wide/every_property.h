// Every property, for one item type in one kind of range.
#pragma once

#include "algorithms/properties/elements.h"
#include "algorithms/properties/queries.h"
#include "algorithms/properties/segments.h"
#include "algorithms/properties/selection.h"
#include "algorithms/properties/sorted.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a name and a type
#define TEST_EVERY_PROPERTY(Name, backends, many, ...)                                       \
  BACKEND_SUITE(Name, backends());                                                           \
  TEST_P(Name, Maps) { check_maps(Checker<__VA_ARGS__>{ctl, many}); }                        \
  TEST_P(Name, OtherMaps) { check_other_maps(Checker<__VA_ARGS__>{ctl, many}); }             \
  TEST_P(Name, Finds) { check_finds(Checker<__VA_ARGS__>{ctl, many}); }                      \
  TEST_P(Name, OtherQueries) { check_other_queries(Checker<__VA_ARGS__>{ctl, many}); }       \
  TEST_P(Name, Selections) { check_selections(Checker<__VA_ARGS__>{ctl, many}); }            \
  TEST_P(Name, Ranking) { check_ranking(Checker<__VA_ARGS__>{ctl, many}); }                  \
  TEST_P(Name, OtherSelections) { check_other_selections(Checker<__VA_ARGS__>{ctl, many}); } \
  TEST_P(Name, Sets) { check_sets(Checker<__VA_ARGS__>{ctl, many}); }                        \
  TEST_P(Name, OtherSorted) { check_other_sorted(Checker<__VA_ARGS__>{ctl, many}); }         \
  TEST_P(Name, Segments) { check_segments(Checker<__VA_ARGS__>{ctl, many}); }                \
  TEST_P(Name, OtherSegments) { check_other_segments(Checker<__VA_ARGS__>{ctl, many}); }
// NOLINTEND(bugprone-macro-parentheses)
