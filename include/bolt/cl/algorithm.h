// Every algorithm, iterator and macro.
#pragma once

#include "bolt/cl/build_ahead.h"
#include "bolt/cl/command_line.h"
#include "bolt/cl/iterator/random_iterator.h"
#include "bolt/cl/kernel.h"
#include "bolt/cl/profile.h"
#include "bolt/cl/ranges.h"
#include "bolt/cl/schema.h"
#include "bolt/cl/svm.h"
