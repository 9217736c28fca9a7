// With OWNING, the compiler must say why it refuses the vector.
#include <string>

#include "bolt/cl/device_vector.h"

struct Customer {
  int number;
#ifdef OWNING
  std::string name;
#endif
};

std::size_t count_of(const bolt::cl::device_vector<Customer>& customers) {
  return customers.size();
}
