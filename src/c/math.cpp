#include "bolt/cl/math.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "bolt/c/math.h"

namespace {

namespace bc = bolt::cl;
namespace math = bolt::cl::math;

struct Settings {
  std::mutex mutex;
  /// Each call shares it, so another thread may change the queue meanwhile.
  std::shared_ptr<const bc::control> ctl;
  std::atomic<void (*)(const char*)> on_error = nullptr;
};

Settings& settings() {
  static auto& only = *new Settings;
  return only;
}

/// No exception may reach a caller in C.
template <class Body>
void reporting_errors(const Body& body) noexcept {
  try {
    body();
  } catch (const std::exception& error) {
    if (const auto handler = settings().on_error.load()) return handler(error.what());
    std::fprintf(stderr, "%s\n", error.what());
    std::abort();
  }
}

/// The control and the vectors of one call.
class Arguments {
 public:
  explicit Arguments(std::string_view name) : name_(name) {
    const std::scoped_lock lock(settings().mutex);
    ctl_ = settings().ctl;
    if (!ctl_) refuse("there is no queue: call bolt_math_set_queue first");
  }

  const bc::control& waiting() const { return *ctl_; }
  bc::no_wait enqueuing() const { return bc::no_wait(*ctl_); }

  std::size_t size(int given) const {
    if (given < 0) refuse("a length is negative: " + std::to_string(given));
    return static_cast<std::size_t>(given);
  }

  auto reals(void* handle, std::size_t count) { return first(reals_, handle, count); }
  auto ints(void* handle, std::size_t count) { return first(ints_, handle, count); }

 private:
  [[noreturn]] void refuse(const std::string& problem) const {
    bc::detail::refuse({bc::control::getDefault(), name_, {}}, problem);
  }

  template <class T>
  std::ranges::subrange<typename bc::device_vector<T>::iterator> first(
      std::map<void*, bc::device_vector<T>>& kept, void* handle, std::size_t count) {
    // One vector for each buffer, so that an overlap shows.
    auto& all = kept.try_emplace(handle, ::cl::Buffer(static_cast<cl_mem>(handle), true), *ctl_)
                    .first->second;
    if (all.size() < count) {
      refuse("a buffer has " + std::to_string(all.size()) + " items, and the call needs " +
             std::to_string(count));
    }
    return {all.begin(), all.begin() + static_cast<std::ptrdiff_t>(count)};
  }

  std::string_view name_;
  std::shared_ptr<const bc::control> ctl_;
  std::map<void*, bc::device_vector<bolt_real>> reals_;
  std::map<void*, bc::device_vector<int>> ints_;
};

auto operand(Arguments& call, void* vector, int n) { return call.reals(vector, call.size(n)); }
bolt_real operand(Arguments& /*call*/, const bolt_real* scalar, int /*n*/) { return *scalar; }

/// Calls `body(arguments)` for `operation`.
template <class Body>
void run(const auto& operation, const Body& body) noexcept {
  reporting_errors([&] {
    Arguments call(operation.name);
    body(call);
  });
}

void enqueue(const auto& operation, const int* n, auto*... operands) {
  run(operation,
      [&](Arguments& call) { operation(call.enqueuing(), operand(call, operands, *n)...); });
}

void finish(const auto& operation, const int* n, void* a) {
  run(operation, [&](Arguments& call) { operation(call.waiting(), operand(call, a, *n)); });
}

bolt_real sum(const auto& operation, const int* n, auto*... vectors) {
  bolt_real total = std::numeric_limits<bolt_real>::quiet_NaN();
  run(operation,
      [&](Arguments& call) { total = operation(call.waiting(), operand(call, vectors, *n)...); });
  return total;
}

}  // namespace

void bolt_math_set_queue(cl_command_queue queue) {
  reporting_errors([&] {
    std::shared_ptr<const bc::control> ctl;
    if (queue != nullptr) ctl = std::make_shared<bc::control>(queue);
    const std::scoped_lock lock(settings().mutex);
    settings().ctl.swap(ctl);
  });
}

void bolt_math_set_error_handler(void (*handler)(const char*)) { settings().on_error = handler; }

// NOLINTBEGIN(readability-non-const-parameter): the signatures are Neko's

void opencl_copy(void* a, void* b, int* n) { enqueue(math::copy, n, a, b); }
void opencl_rzero(void* a, int* n) { finish(math::rzero, n, a); }
void opencl_rone(void* a, int* n) { finish(math::rone, n, a); }
void opencl_cfill(void* a, bolt_real* s, int* n) { enqueue(math::cfill, n, a, s); }
void opencl_cmult(void* a, bolt_real* s, int* n) { enqueue(math::cmult, n, a, s); }
void opencl_cmult2(void* a, void* b, bolt_real* s, int* n) { enqueue(math::cmult2, n, a, b, s); }
void opencl_cadd(void* a, bolt_real* s, int* n) { enqueue(math::cadd, n, a, s); }
void opencl_cadd2(void* a, void* b, bolt_real* s, int* n) { enqueue(math::cadd2, n, a, b, s); }
void opencl_add2(void* a, void* b, int* n) { enqueue(math::add2, n, a, b); }
void opencl_add3(void* a, void* b, void* c, int* n) { enqueue(math::add3, n, a, b, c); }
void opencl_sub2(void* a, void* b, int* n) { enqueue(math::sub2, n, a, b); }
void opencl_sub3(void* a, void* b, void* c, int* n) { enqueue(math::sub3, n, a, b, c); }
void opencl_add2s1(void* a, void* b, bolt_real* s, int* n) { enqueue(math::add2s1, n, a, b, s); }
void opencl_add2s2(void* a, void* b, bolt_real* s, int* n) { enqueue(math::add2s2, n, a, b, s); }
void opencl_addsqr2s2(void* a, void* b, bolt_real* s, int* n) {
  enqueue(math::addsqr2s2, n, a, b, s);
}
void opencl_add3s2(void* a, void* b, void* c, bolt_real* s1, bolt_real* s2, int* n) {
  enqueue(math::add3s2, n, a, b, c, s1, s2);
}
void opencl_invcol1(void* a, int* n) { enqueue(math::invcol1, n, a); }
void opencl_invcol2(void* a, void* b, int* n) { enqueue(math::invcol2, n, a, b); }
void opencl_col2(void* a, void* b, int* n) { enqueue(math::col2, n, a, b); }
void opencl_col3(void* a, void* b, void* c, int* n) { enqueue(math::col3, n, a, b, c); }
void opencl_addcol3(void* a, void* b, void* c, int* n) { enqueue(math::addcol3, n, a, b, c); }
void opencl_subcol3(void* a, void* b, void* c, int* n) { enqueue(math::subcol3, n, a, b, c); }
void opencl_addcol4(void* a, void* b, void* c, void* d, int* n) {
  enqueue(math::addcol4, n, a, b, c, d);
}
void opencl_vdot3(void* dot, void* u1, void* u2, void* u3, void* v1, void* v2, void* v3, int* n) {
  enqueue(math::vdot3, n, dot, u1, u2, u3, v1, v2, v3);
}

bolt_real opencl_glsum(void* a, int* n) { return sum(math::glsum, n, a); }
bolt_real opencl_glsc2(void* a, void* b, int* n) { return sum(math::glsc2, n, a, b); }
bolt_real opencl_glsc3(void* a, void* b, void* c, int* n) { return sum(math::glsc3, n, a, b, c); }

void opencl_masked_copy(void* a, void* b, void* mask, int* n, int* m) {
  run(math::masked_copy, [&](Arguments& call) {
    math::masked_copy(call.enqueuing(), operand(call, a, *n), operand(call, b, *n),
                      call.ints(mask, call.size(*m) + 1));
  });
}

void opencl_cfill_mask(void* a, bolt_real* s, int* n, void* mask, int* m) {
  run(math::cfill_mask, [&](Arguments& call) {
    math::cfill_mask(call.enqueuing(), operand(call, a, *n), *s, call.ints(mask, call.size(*m)));
  });
}

void opencl_add2s2_many(void* x, void* p, void* alpha, int* j, int* n) {
  run(math::add2s2_many, [&](Arguments& call) {
    math::add2s2_many(call.enqueuing(), operand(call, x, *n),
                      call.reals(p, call.size(*j) * call.size(*n)), operand(call, alpha, *j));
  });
}

void opencl_glsc3_many(bolt_real* h, void* w, void* v, void* mult, int* j, int* n) {
  run(math::glsc3_many, [&](Arguments& call) {
    math::glsc3_many(call.waiting(), std::span(h, call.size(*j)), operand(call, w, *n),
                     call.reals(v, call.size(*j) * call.size(*n)), operand(call, mult, *n));
  });
}

// NOLINTEND(readability-non-const-parameter)
