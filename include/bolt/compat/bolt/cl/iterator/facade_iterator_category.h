// Bolt 1.x kept internals here, and some programs include it.
#pragma once

#include "bolt/cl/iterator/iterator_facade.h"
