#include "bolt/mpi/detail/exchange.h"

#include <array>
#include <numeric>
#include <string>
#include <utility>

#include "bolt/cl/detail/error.h"

namespace bolt::mpi::detail {
namespace {

void all_reduce(const communicator& world, std::span<Index> values, MPI_Op op) {
  check(MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_INT64_T, op,
                      world.get()),
        "combining the ranks' counts");
}

std::vector<int> offsets_of(const std::vector<int>& counts) {
  std::vector<int> offsets(counts.size());
  std::exclusive_scan(counts.begin(), counts.end(), offsets.begin(), 0);
  return offsets;
}

}  // namespace

void check(int status, std::string_view action) {
  if (status == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(status, text.data(), &length);
  throw Error(CL_INVALID_OPERATION, "MPI failed " + std::string(action) + ": " + text.data());
}

void refuse(std::string_view algorithm, std::string_view problem) {
  throw Error(CL_INVALID_VALUE,
              "bolt::mpi::" + std::string(algorithm) + ": " + std::string(problem));
}

void sum_all(const communicator& world, std::span<Index> values) {
  all_reduce(world, values, MPI_SUM);
}

void max_all(const communicator& world, std::span<Index> values) {
  all_reduce(world, values, MPI_MAX);
}

void gather_bytes(const communicator& world, const void* own, std::size_t item_bytes, void* all) {
  const auto bytes = static_cast<int>(item_bytes);
  check(MPI_Allgather(own, bytes, MPI_BYTE, all, bytes, MPI_BYTE, world.get()), "gathering");
}

void deal_bytes(const communicator& world, const void* dealt, std::size_t item_bytes,
                void* received) {
  const auto bytes = static_cast<int>(item_bytes);
  check(MPI_Alltoall(dealt, bytes, MPI_BYTE, received, bytes, MPI_BYTE, world.get()), "dealing");
}

Redistribution::Redistribution(const communicator& world, std::span<const Index> cuts, Index count)
    : world_(world) {
  std::vector<Index> sent(cuts.size());
  for (std::size_t r = 0; r < cuts.size(); ++r)
    sent[r] = (r + 1 < cuts.size() ? cuts[r + 1] : count) - cuts[r];
  const std::vector<Index> received = deal(world, sent);
  const Index total = std::reduce(received.begin(), received.end());
  world.together([&] {
    if (std::in_range<int>(count) && std::in_range<int>(total)) return;
    refuse("sort", "MPI counts in 32 bits, so a rank can hold at most 2147483647 items");
  });
  sent_.assign(sent.begin(), sent.end());
  received_.assign(received.begin(), received.end());
  sent_from_ = offsets_of(sent_);
  received_at_ = offsets_of(received_);
  received_count_ = static_cast<std::size_t>(total);
}

void Redistribution::move(const void* from, void* to, std::size_t item_bytes) const {
  MPI_Datatype item = MPI_DATATYPE_NULL;
  check(MPI_Type_contiguous(static_cast<int>(item_bytes), MPI_BYTE, &item), "making a type");
  MPI_Type_commit(&item);
  const int status = MPI_Alltoallv(from, sent_.data(), sent_from_.data(), item, to,
                                   received_.data(), received_at_.data(), item, world_.get());
  MPI_Type_free(&item);
  check(status, "exchanging items");
}

}  // namespace bolt::mpi::detail
