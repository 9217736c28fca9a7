// Blocks that binding_test.cpp and second_unit.cpp both include.
#pragma once

#include <vector>

#include "bolt/cl/lambda.h"

// clang-format off
namespace units {
BOLT_DEVICE_CODE(inline int width(double) { return 8; })
BOLT_DEVICE_CODE(struct Cell { int v; int doubled() const; };)
inline auto early_width() { return BOLT_LAMBDA((), (int v) { return width(v); }); }
BOLT_DEVICE_CODE(inline int width(char) { return 1; })

/// Only second_unit.cpp has an `operator<` for it.
enum class Shade : unsigned char { light, dark };

enum class Grade : unsigned char { good, bad };

// Defined in blocks of second_unit.cpp.
bool operator<(Grade a, Grade b);
BOLT_DEVICE_CODE(int declared_in_block(int v);)
int declared_outside(int v);

/// What the device makes of `v` with that file's own `Private`.
int private_there(int v);
std::vector<Shade> sorted_there(std::vector<Shade> shades);
}  // namespace units
// clang-format on
