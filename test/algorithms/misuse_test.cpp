// With MISUSE, each call must give one error that names its problem. Without it, the file must
// compile: a program can still ask whether a call is valid.
#include <iterator>
#include <list>
#include <vector>

#include "bolt/cl/copy.h"
#include "bolt/cl/sort.h"
#include "bolt/cl/transform.h"

struct Unordered {
  int value;
};

template <class It>
constexpr bool sorts = requires(It it) { bolt::cl::sort(it, it); };
static_assert(sorts<int*> && !sorts<const int*> && !sorts<Unordered*> &&
              !sorts<std::list<int>::const_iterator>);

// A program's own functions stay in reach, although their arguments need converting.
int sort(const float* items, std::size_t count);
int copy(bolt::cl::control& ctl, const bolt::cl::device_vector<int>& items, double share);

int calls_its_own(float* items, bolt::cl::control& ctl, bolt::cl::device_vector<int>& vector) {
  using namespace bolt::cl;
  return sort(items, 3) + copy(ctl, vector, 1);
}

#ifdef MISUSE
void misuse(std::vector<int>& v, std::list<int>& list, std::vector<Unordered>& unordered) {
  bolt::cl::sort(list.cbegin(), list.cend());
  bolt::cl::copy(std::back_inserter(v), std::back_inserter(v), v.begin());
  bolt::cl::sort(v.begin());
  bolt::cl::sort(v.begin(), v.cend());
  bolt::cl::sort(bolt::cl::control::getDefault(), v.cbegin(), v.cend());
  bolt::cl::transform(v.begin(), v.end(), v.begin(), [](Unordered u) { return u.value; });
  bolt::cl::sort(unordered.begin(), unordered.end());
}
#endif
