// All that the solver needs of MPI. Without MPI there is one rank.
#pragma once

#include <bolt/cl/math.h>

#include <exception>
#include <vector>

#ifdef WITH_MPI
#include <bolt/mpi/math.h>

class Ranks {
 public:
  Ranks() { bolt::mpi::choose_device(MPI_COMM_WORLD); }

  int own() const { return world_.rank(); }
  int count() const { return world_.size(); }
  double dot(const auto& a, const auto& b) const { return bolt::mpi::glsc2(world_, a, b); }

  /// Sends `plane` to the rank `step` further on, and replaces it by what arrives from the other
  /// side. Returns false if nothing does.
  bool shift(std::vector<double>& plane, int step) const {
    const auto neighbour = [&](int rank) {
      return rank < 0 || rank >= count() ? MPI_PROC_NULL : rank;
    };
    MPI_Sendrecv_replace(plane.data(), static_cast<int>(plane.size()), MPI_DOUBLE,
                         neighbour(own() + step), 0, neighbour(own() - step), 0, MPI_COMM_WORLD,
                         MPI_STATUS_IGNORE);
    return neighbour(own() - step) != MPI_PROC_NULL;
  }

 private:
  struct Lifetime {
    Lifetime() { MPI_Init(nullptr, nullptr); }
    Lifetime(const Lifetime&) = delete;
    Lifetime& operator=(const Lifetime&) = delete;
    // A rank that leaves by an exception must not wait here for the others.
    ~Lifetime() {
      if (std::uncaught_exceptions() == 0) MPI_Finalize();
    }
  } lifetime_;
  bolt::mpi::communicator world_{MPI_COMM_WORLD};
};

#else

struct Ranks {
  static int own() { return 0; }
  static int count() { return 1; }
  static double dot(const auto& a, const auto& b) { return bolt::cl::math::glsc2(a, b); }
  static bool shift(std::vector<double>& /*plane*/, int /*step*/) { return false; }
};

#endif
