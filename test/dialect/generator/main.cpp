// functor_generator SEED COUNT: prints the cases of COUNT seeds, starting from SEED.
#include <iostream>
#include <sstream>

#include "dialect/generator/generator.h"

int main(int argc, char** argv) {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  if (argc != 3 || !(std::istringstream(argv[1]) >> first) ||
      !(std::istringstream(argv[2]) >> count)) {
    std::cerr << "usage: functor_generator SEED COUNT\n";
    return 2;
  }
  std::cout << "// Random cases, each named after its seed.\n";
  for (std::uint64_t seed = first; seed < first + count; ++seed)
    std::cout << "\nnamespace seed_" << seed << ' '
              << generator::braced(generator::Generator(seed).whole_case()) << '\n';
}
