#include <array>
#include <map>
#include <memory>
#include <numeric>
#include <vector>

#include "bolt/cl/math.h"
#include "contenders/bolt_calls.h"

namespace bench {
namespace {

namespace bc = bolt::cl;
namespace math = bolt::cl::math;

using Vector = bc::device_vector<double>;

/// The columns as vectors, each made once, outside the timed calls.
class Vectors {
 public:
  explicit Vectors(Memory& memory) : memory_(&memory) {}

  bc::view<double> out() const { return of(Column::wide_out); }
  bc::view<double> operator[](int k) const { return of(real_column(k)); }

  std::vector<bc::view<double>> batch() const {
    std::vector<bc::view<double>> list(math_batch);
    for (int k = 0; k < math_batch; ++k) list[static_cast<std::size_t>(k)] = (*this)[2 + k];
    return list;
  }

 private:
  Vector& of(Column column) const {
    const cl::Buffer buffer(static_cast<cl_mem>(memory_->handle(column)), true);
    return vectors_->try_emplace(column, buffer).first->second;
  }

  Memory* memory_;
  std::shared_ptr<std::map<Column, Vector>> vectors_ = std::make_shared<std::map<Column, Vector>>();
};

}  // namespace

void add_math_calls(Contender& c, const SharedControl& ctl) {
  const Vectors v(*c.memory);
  static constexpr double s = math_scalar;
  c.add("math_copy", [=] { math::copy(*ctl, v.out(), v[1]); });
  c.add("math_rzero", [=] { math::rzero(*ctl, v.out()); });
  c.add("math_rone", [=] { math::rone(*ctl, v.out()); });
  c.add("math_cfill", [=] { math::cfill(*ctl, v.out(), s); });
  c.add("math_cmult", [=] { math::cmult(*ctl, v.out(), s); });
  c.add("math_cmult2", [=] { math::cmult2(*ctl, v.out(), v[1], s); });
  c.add("math_cadd", [=] { math::cadd(*ctl, v.out(), s); });
  c.add("math_cadd2", [=] { math::cadd2(*ctl, v.out(), v[1], s); });
  c.add("math_add2", [=] { math::add2(*ctl, v.out(), v[1]); });
  c.add("math_add3", [=] { math::add3(*ctl, v.out(), v[1], v[2]); });
  c.add("math_sub2", [=] { math::sub2(*ctl, v.out(), v[1]); });
  c.add("math_sub3", [=] { math::sub3(*ctl, v.out(), v[1], v[2]); });
  c.add("math_add2s1", [=] { math::add2s1(*ctl, v.out(), v[1], s); });
  c.add("math_add2s2", [=] { math::add2s2(*ctl, v.out(), v[1], s); });
  c.add("math_addsqr2s2", [=] { math::addsqr2s2(*ctl, v.out(), v[1], s); });
  c.add("math_add3s2", [=] { math::add3s2(*ctl, v.out(), v[1], v[2], s, -s); });
  c.add("math_invcol1", [=] { math::invcol1(*ctl, v.out()); });
  c.add("math_invcol2", [=] { math::invcol2(*ctl, v.out(), v[1]); });
  c.add("math_col2", [=] { math::col2(*ctl, v.out(), v[1]); });
  c.add("math_col3", [=] { math::col3(*ctl, v.out(), v[1], v[2]); });
  c.add("math_addcol3", [=] { math::addcol3(*ctl, v.out(), v[1], v[2]); });
  c.add("math_subcol3", [=] { math::subcol3(*ctl, v.out(), v[1], v[2]); });
  c.add("math_addcol4", [=] { math::addcol4(*ctl, v.out(), v[1], v[2], v[3]); });
  c.add("math_vdot3", [=] { math::vdot3(*ctl, v.out(), v[1], v[2], v[3], v[4], v[5], v[6]); });
  c.add("math_add2s2_many", [=, alpha = std::vector<double>(math_batch, s)] {
    math::add2s2_many(*ctl, v.out(), v.batch(), alpha);
  });
  c.add("math_glsum", [=] { return math::glsum(*ctl, v[0]); });
  c.add("math_glsc2", [=] { return math::glsc2(*ctl, v[0], v[1]); });
  c.add("math_glsc3", [=] { return math::glsc3(*ctl, v[0], v[1], v[2]); });
  c.add("math_glsc3_many", [=] {
    std::array<double, math_batch> h{};
    math::glsc3_many(*ctl, h, v[0], v.batch(), v[1]);
    return std::reduce(h.begin(), h.end());
  });
}

}  // namespace bench
