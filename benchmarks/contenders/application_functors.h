// The items and functors of the application group.
#pragma once

#include "contenders/either_library.h"

// clang-format off
BENCH_FUNCTOR(Edge, struct Edge { unsigned id, from, to; };);
BENCH_FUNCTOR(Order, struct Order { unsigned id, customer, day, price; };);

BENCH_FUNCTOR(AddEdges, struct AddEdges {
  BENCH_CALLABLE Edge operator()(const Edge& a, const Edge& b) const {
    return {a.id + b.id, a.from + b.from, a.to + b.to};
  }
};);
BENCH_FUNCTOR(AddOrders, struct AddOrders {
  BENCH_CALLABLE Order operator()(const Order& a, const Order& b) const {
    return {a.id + b.id, a.customer + b.customer, a.day + b.day, a.price + b.price};
  }
};);
BENCH_FUNCTOR(SpanOfEdge, struct SpanOfEdge {
  BENCH_CALLABLE unsigned operator()(const Edge& edge) const { return edge.to - edge.from; }
};);
BENCH_FUNCTOR(PointsBack, struct PointsBack {
  BENCH_CALLABLE bool operator()(const Edge& edge) const { return edge.to < edge.from; }
};);
BENCH_FUNCTOR(PlacedBefore, struct PlacedBefore {
  unsigned day;
  BENCH_CALLABLE bool operator()(const Order& order) const { return order.day < day; }
};);
BENCH_FUNCTOR(ByCustomerAndDay, struct ByCustomerAndDay {
  BENCH_CALLABLE bool operator()(const Order& a, const Order& b) const {
    return a.customer != b.customer ? a.customer < b.customer : a.day < b.day;
  }
};);
BENCH_FUNCTOR(ByPrice, struct ByPrice {
  BENCH_CALLABLE bool operator()(const Order& a, const Order& b) const { return a.price < b.price; }
};);
BENCH_FUNCTOR(ToCapital, struct ToCapital {
  BENCH_CALLABLE unsigned char operator()(unsigned char c) const {
    return c >= 'a' && c <= 'z' ? static_cast<unsigned char>(c - 'a' + 'A') : c;
  }
};);
BENCH_FUNCTOR(IsNoSpace, struct IsNoSpace {
  BENCH_CALLABLE bool operator()(unsigned char c) const { return c != ' '; }
};);
BENCH_FUNCTOR(IsBelow, struct IsBelow {
  unsigned limit;
  BENCH_CALLABLE bool operator()(unsigned a) const { return a < limit; }
};);
BENCH_FUNCTOR(IsEvenTime, struct IsEvenTime {
  BENCH_CALLABLE bool operator()(unsigned long long time) const { return time % 2 == 0; }
};);
BENCH_FUNCTOR(RowOf, struct RowOf {
  unsigned width;
  BENCH_CALLABLE unsigned operator()(unsigned i) const { return i / width; }
};);
BENCH_FUNCTOR(ProductOfRow, struct ProductOfRow {
  BENCH_CALLABLE unsigned operator()(const BENCH_STD::tuple<unsigned, unsigned>& row) const {
    return BENCH_STD::get<0>(row) * BENCH_STD::get<1>(row);
  }
};);
BENCH_FUNCTOR(RowDescends, struct RowDescends {
  BENCH_CALLABLE bool operator()(const BENCH_STD::tuple<unsigned, unsigned>& row) const {
    return BENCH_STD::get<1>(row) < BENCH_STD::get<0>(row);
  }
};);
// clang-format on
