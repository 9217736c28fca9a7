// Every distributed algorithm.
#pragma once

#include "bolt/mpi/math.h"
#include "bolt/mpi/reduce.h"
#include "bolt/mpi/scan.h"
#include "bolt/mpi/sort.h"
