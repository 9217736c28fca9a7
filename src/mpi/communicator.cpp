#include "bolt/mpi/communicator.h"

#include <algorithm>
#include <array>
#include <boost/container/small_vector.hpp>
#include <string>
#include <vector>

#include "bolt/cl/detail/error.h"
#include "bolt/mpi/detail/exchange.h"
#include "runtime/discovery.h"
#include "runtime/environment.h"

namespace bolt::mpi {
namespace {

using detail::check;

std::string message_of(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "an exception that is no std::exception";
  }
}

int rank_on_its_machine(const communicator& world) {
  MPI_Comm machine = MPI_COMM_NULL;
  check(MPI_Comm_split_type(world.get(), MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine),
        "finding the ranks of this machine");
  int rank = 0;
  MPI_Comm_rank(machine, &rank);
  MPI_Comm_free(&machine);
  return rank;
}

}  // namespace

void choose_device(MPI_Comm ranks, bolt::cl::control& ctl) {
  namespace runtime = bolt::cl::detail;
  const communicator world(ranks, ctl);
  const auto turn = static_cast<std::size_t>(rank_on_its_machine(world));
  world.together([&] {
    const std::vector<runtime::Candidate> equals =
        runtime::best_devices(runtime::list_candidates(), runtime::environment().device);
    if (!equals.empty()) ctl.setCommandQueue(runtime::make_queue(equals[turn % equals.size()].id));
  });
}

communicator::communicator(MPI_Comm ranks, const bolt::cl::control& ctl) : ctl_(ctl) {
  int is_initialized = 0;
  MPI_Initialized(&is_initialized);
  if (is_initialized == 0) detail::refuse("communicator", "MPI_Init has not been called");
  if (ranks == MPI_COMM_NULL) detail::refuse("communicator", "it was given MPI_COMM_NULL");
  check(MPI_Comm_dup(ranks, &ranks_), "duplicating the communicator");
  MPI_Comm_rank(ranks_, &rank_);
  MPI_Comm_size(ranks_, &size_);
}

communicator::~communicator() {
  // A communicator in `main` outlives that function's call of MPI_Finalize.
  int is_finalized = 0;
  MPI_Finalized(&is_finalized);
  if (is_finalized == 0) MPI_Comm_free(&ranks_);
}

void communicator::raise_on_all(const std::exception_ptr& failure) const {
  int first_failed = failure ? rank_ : size_;
  check(MPI_Allreduce(MPI_IN_PLACE, &first_failed, 1, MPI_INT, MPI_MIN, ranks_), "sharing errors");
  if (first_failed == size_) return;

  std::array<char, 4096> message{};
  if (rank_ == first_failed) message_of(failure).copy(message.data(), message.size() - 1);
  check(MPI_Bcast(message.data(), message.size(), MPI_CHAR, first_failed, ranks_),
        "sharing errors");
  if (failure) std::rethrow_exception(failure);
  throw bolt::cl::detail::Error(CL_INVALID_OPERATION,
                                "on rank " + std::to_string(first_failed) + ": " + message.data());
}

void communicator::sum_or_raise(std::span<double> sums, const std::exception_ptr& failure) const {
  boost::container::small_vector<double, 16> sent(sums.begin(), sums.end());
  sent.push_back(failure ? 1 : 0);
  check(MPI_Allreduce(MPI_IN_PLACE, sent.data(), static_cast<int>(sent.size()), MPI_DOUBLE, MPI_SUM,
                      ranks_),
        "adding up the ranks' sums");
  if (sent.back() != 0) raise_on_all(failure);
  std::copy_n(sent.begin(), sums.size(), sums.begin());
}

}  // namespace bolt::mpi
