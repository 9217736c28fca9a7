// What the files of CUB's and Thrust's calls share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cuda/std/functional>
#include <memory>

#include "contenders/cuda_cache.h"
#include "harness/contender.h"
#include "harness/cuda_support.h"

namespace bench {

using C = Column;
using Add = cuda::std::plus<>;

struct Square {
  __host__ __device__ Word operator()(Word a) const { return a * a; }
};
struct Before {
  __host__ __device__ bool operator()(Word a, Word b) const { return a < b; }
};
struct IsLarge {
  __host__ __device__ bool operator()(Word a) const { return a >> 31 != 0; }
};
struct IsOdd {
  __host__ __device__ bool operator()(Word a) const { return a % 2 == 1; }
};

/// CUB's scratch, grown by each case's first call, and the place for its answers. That is pinned
/// host memory, the quickest way for a result to reach the host.
class CubWorkspace {
 public:
  struct Answer {
    Word value;
    std::int64_t position;
  };

  Answer* answer() const { return static_cast<Answer*>(answer_.get()); }

  /// `algorithm(scratch, bytes)` follows CUB's protocol. `bytes` is 0 until it is known.
  template <class Algorithm>
  void run(const Algorithm& algorithm, std::size_t& bytes) {
    if (bytes == 0) check(algorithm(nullptr, bytes));
    if (bytes > scratch_bytes_) {
      scratch_ = allocate_on_device(bytes);
      scratch_bytes_ = bytes;
    }
    *answer() = {};
    check(algorithm(scratch_.get(), bytes));
    check(cudaDeviceSynchronize());
  }

 private:
  std::shared_ptr<void> answer_ = allocate_pinned(sizeof(Answer));
  std::shared_ptr<void> scratch_;
  std::size_t scratch_bytes_ = 0;
};

/// Gives a contender calls that follow CUB's protocol, with one workspace for them all.
class CubCalls {
 public:
  explicit CubCalls(Contender& contender) : contender_(&contender) {}

  Word* value() const { return &workspace_->answer()->value; }
  std::int64_t* position() const { return &workspace_->answer()->position; }

  /// The case's answer is what `algorithm` leaves in `value()`.
  template <class Algorithm>
  void operator()(const char* name, Algorithm algorithm) const {
    add(name, value(), algorithm);
  }

  template <class Algorithm>
  void with_position(const char* name, Algorithm algorithm) const {
    add(name, position(), algorithm);
  }

 private:
  template <class Answer, class Algorithm>
  void add(const char* name, const Answer* answer, Algorithm algorithm) const {
    contender_->add(name, [=, workspace = workspace_, bytes = std::size_t{0}]() mutable {
      workspace->run(algorithm, bytes);
      return *answer;
    });
  }

  Contender* contender_;
  std::shared_ptr<CubWorkspace> workspace_ = std::make_shared<CubWorkspace>();
};

void add_cub_selection_calls(Contender& c);
void add_cub_segment_calls(Contender& c);
void add_cub_segment_work(Contender& c);

// The caller makes these block.
void add_thrust_element_calls(Contender& c);
void add_thrust_query_calls(Contender& c);
void add_thrust_selection_calls(Contender& c);
void add_thrust_sorted_calls(Contender& c);
void add_thrust_segment_work(Contender& c);
void add_thrust_application_passes(Contender& c);
void add_thrust_application_sorts(Contender& c);

}  // namespace bench
