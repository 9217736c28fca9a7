#include "launchers/tuned_shapes.h"

#include <locale>
#include <sstream>

#include "bolt/cl/detail/error.h"
#include "launchers/tuning.h"
#include "programs/disk_cache.h"
#include "runtime/environment.h"

namespace bolt::cl::detail {
namespace {

std::string line_for(std::size_t number, const TileShape& shape) {
  return std::to_string(number) + ' ' + std::to_string(shape.threads) + ' ' +
         std::to_string(shape.bytes) + ' ' + std::to_string(shape.groups_per_unit) + '\n';
}

/// It holds the table, since another one numbers its rows differently and may serve other kernels.
std::string key_of_shapes(const Target& target) {
  std::string key = "Bolt " BOLT_VERSION " tile shapes\n" + target.device->identity +
                    strategy_name(target.strategy) + '\n';
  for (const TableRow& row : table_rows(*target.device))
    key += line_for(static_cast<std::size_t>(row.tiling), row.measured);
  return key;
}

TileShapes stored_shapes(const Target& target) {
  const std::filesystem::path& folder = environment().cache_folder;
  if (folder.empty()) return {};
  std::istringstream lines(DiskCache(folder).load(key_of_shapes(target)).value_or(""));
  lines.imbue(std::locale::classic());
  TileShapes shapes;
  std::size_t number = 0;
  for (TileShape shape; lines >> number >> shape.threads >> shape.bytes >> shape.groups_per_unit;)
    shapes[number] = shape;
  return shapes;
}

}  // namespace

const TileShapes& tuned_shapes(const Target& target) {
  if (target.tile_shapes != nullptr) return *target.tile_shapes;
  Device::Tuned& tuned = target.device->tuned.at(static_cast<std::size_t>(target.strategy));
  std::call_once(tuned.is_loaded, [&] { tuned.shapes = stored_shapes(target); });
  return tuned.shapes;
}

void store_tuned_shapes(const Target& target, const TileShapes& shapes) {
  const std::filesystem::path& folder = environment().cache_folder;
  if (folder.empty())
    throw Error(CL_INVALID_OPERATION,
                "tile shapes are kept in the disk cache, which is turned off");
  std::string lines;
  for (const auto& [number, shape] : shapes) lines += line_for(number, shape);
  const DiskCache cache(folder);
  const std::string key = key_of_shapes(target);
  cache.store(key, lines);
  if (cache.load(key) == lines) return;
  throw Error(CL_INVALID_OPERATION,
              "cannot keep tile shapes in " + folder.string() +
                  ", which must be a folder that you own and nobody else may write to");
}

}  // namespace bolt::cl::detail
