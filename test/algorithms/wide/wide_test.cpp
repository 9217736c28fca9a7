// Built once for each WIDE_KIND: a suite's name, its backends, its longest range, an item type and
// a container.
#include "algorithms/wide/every_property.h"
#include "algorithms/wide/kinds.h"

#define TEST_KIND(...) TEST_EVERY_PROPERTY(__VA_ARGS__)

namespace support {
namespace {

TEST_KIND(WIDE_KIND)

}  // namespace
}  // namespace support
