#pragma once

#include "../cxx/geometry.h"

using geo::Vec;
