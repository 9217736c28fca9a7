// Comes first in every program. The library moves users' items as bytes: it never runs their
// default constructors or assignment operators, which they need not have.

namespace bolt::cl::detail {
namespace [[bolt::bytewise]] accessors {}
}  // namespace bolt::cl::detail

namespace bolt {
namespace [[bolt::bytewise]] kernels {
namespace accessors = cl::detail::accessors;
using namespace accessors;
}  // namespace kernels
}  // namespace bolt
