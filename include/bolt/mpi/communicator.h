// The ranks that a distributed call spans. See docs/mpi.md.
#pragma once

#include <mpi.h>

#include <exception>
#include <span>

#include "bolt/cl/control.h"

namespace bolt::mpi {

/// Collective. Gives `ctl` a queue on one of the machine's best devices, which the ranks on that
/// machine take in turn. Call it before making any `device_vector` with `ctl`.
void choose_device(MPI_Comm ranks, bolt::cl::control& ctl = bolt::cl::control::getDefault());

/// Every rank must make the same calls with it in the same order, from one thread at a time. If one
/// throws on any rank, it throws on all, and the communicator can still be used.
class communicator {
 public:
  /// Collective. Local work runs under `ctl`, which must outlive this. Messages go over a duplicate
  /// of `ranks`, so they never meet the program's own.
  explicit communicator(MPI_Comm ranks,
                        const bolt::cl::control& ctl = bolt::cl::control::getDefault());
  communicator(MPI_Comm ranks, const bolt::cl::control&& temporary) = delete;
  communicator(const communicator&) = delete;
  communicator& operator=(const communicator&) = delete;
  ~communicator();

  MPI_Comm get() const { return ranks_; }
  const bolt::cl::control& control() const { return ctl_; }
  int rank() const { return rank_; }
  int size() const { return size_; }

  /// Runs `local()`, which must not communicate. If it throws on any rank, those ranks rethrow and
  /// the others throw a `cl::Error` with the lowest such rank's number and message.
  template <class Local>
  void together(const Local& local) const {
    raise_on_all(attempt(local));
  }

  /// `together`, after which each of `sums` is its total over the ranks. It takes one collective
  /// where those two steps would take two. All ranks must give as many sums.
  template <class Local>
  void sum_together(std::span<double> sums, const Local& local) const {
    sum_or_raise(sums, attempt(local));
  }

 private:
  template <class Local>
  static std::exception_ptr attempt(const Local& local) {
    try {
      local();
    } catch (...) {
      return std::current_exception();
    }
    return nullptr;
  }

  void raise_on_all(const std::exception_ptr& failure) const;
  void sum_or_raise(std::span<double> sums, const std::exception_ptr& failure) const;

  const bolt::cl::control& ctl_;
  MPI_Comm ranks_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 0;
};

}  // namespace bolt::mpi
