// Runs algorithms before and after `main`. Passes by exiting with status 0.
#include <cstdlib>

extern "C" bool algorithms_work();

namespace {

struct StaticUser {
  StaticUser() { use(); }
  ~StaticUser() { use(); }

  static void use() noexcept {
    if (!algorithms_work()) std::abort();
  }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): a throw fails the test
const StaticUser user;

}  // namespace

int main() {}
