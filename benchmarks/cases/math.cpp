#include <string>

#include "cases/cases.h"

namespace bench {
namespace {

using std::size_t;

/// The items at one position: `v[0]` is the old item of the output, or the first of a sum.
struct Items {
  size_t i;
  double operator[](int column) const { return Data::reals(column, i); }
};

constexpr double s = math_scalar;

class MathCases {
 public:
  explicit MathCases(const Group& group) : group_(group), n_(group.size()) {}

  /// Sets the output from `inputs` other vectors.
  void assigns(const char* name, size_t inputs, double (*formula)(Items)) {
    add(name, inputs + 1).writes<double>(Column::wide_out, n_, Equals{formula});
  }

  /// The same, and reads the output too.
  void updates(const char* name, size_t inputs, double (*formula)(Items)) {
    add(name, inputs + 2).writes<double>(Column::wide_out, n_, Equals{formula}, real_column(0));
  }

  void sums(const char* name, size_t inputs, double (*formula)(Items)) {
    add(name, inputs).answers([n = n_, formula](Wide answer) {
      return answer == parallel_sum(n, [=](size_t i) { return static_cast<Wide>(formula({i})); });
    });
  }

 private:
  struct Equals {
    double (*formula)(Items);
    bool operator()(size_t i, double item, double /*previous*/) const {
      return item == formula({i});
    }
  };

  Case& add(const char* name, size_t vectors_moved) {
    return group_.add(std::string("math_") + name)
        .reads(sizeof(double))
        .moves(vectors_moved * sizeof(double));
  }

  const Group& group_;
  size_t n_;
};

double sum_of_batch(Items v) {
  double sum = 0;
  for (int k = 0; k < math_batch; ++k) sum += v[2 + k];
  return sum;
}

}  // namespace

void add_math_cases(const Group& group) {
  MathCases math(group);
  math.assigns("copy", 1, [](Items v) { return v[1]; });
  math.assigns("rzero", 0, [](Items) { return 0.0; });
  math.assigns("rone", 0, [](Items) { return 1.0; });
  math.assigns("cfill", 0, [](Items) { return s; });
  math.updates("cmult", 0, [](Items v) { return s * v[0]; });
  math.assigns("cmult2", 1, [](Items v) { return s * v[1]; });
  math.updates("cadd", 0, [](Items v) { return v[0] + s; });
  math.assigns("cadd2", 1, [](Items v) { return v[1] + s; });
  math.updates("add2", 1, [](Items v) { return v[0] + v[1]; });
  math.assigns("add3", 2, [](Items v) { return v[1] + v[2]; });
  math.updates("sub2", 1, [](Items v) { return v[0] - v[1]; });
  math.assigns("sub3", 2, [](Items v) { return v[1] - v[2]; });
  math.updates("add2s1", 1, [](Items v) { return s * v[0] + v[1]; });
  math.updates("add2s2", 1, [](Items v) { return v[0] + s * v[1]; });
  math.updates("addsqr2s2", 1, [](Items v) { return v[0] + s * v[1] * v[1]; });
  math.assigns("add3s2", 2, [](Items v) { return s * v[1] - s * v[2]; });
  math.updates("invcol1", 0, [](Items v) { return 1 / v[0]; });
  math.updates("invcol2", 1, [](Items v) { return v[0] / v[1]; });
  math.updates("col2", 1, [](Items v) { return v[0] * v[1]; });
  math.assigns("col3", 2, [](Items v) { return v[1] * v[2]; });
  math.updates("addcol3", 2, [](Items v) { return v[0] + v[1] * v[2]; });
  math.updates("subcol3", 2, [](Items v) { return v[0] - v[1] * v[2]; });
  math.updates("addcol4", 3, [](Items v) { return v[0] + v[1] * v[2] * v[3]; });
  math.assigns("vdot3", 6, [](Items v) { return v[1] * v[4] + v[2] * v[5] + v[3] * v[6]; });
  math.updates("add2s2_many", math_batch, [](Items v) { return v[0] + s * sum_of_batch(v); });
  math.sums("glsum", 1, [](Items v) { return v[0]; });
  math.sums("glsc2", 2, [](Items v) { return v[0] * v[1]; });
  math.sums("glsc3", 3, [](Items v) { return v[0] * v[1] * v[2]; });
  // The answer is the total of its sums.
  math.sums("glsc3_many", math_batch + 2, [](Items v) { return v[0] * v[1] * sum_of_batch(v); });
}

}  // namespace bench
