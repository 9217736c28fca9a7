// The front end behind the disk cache.
#pragma once

#include <filesystem>

#include "frontend/frontend.h"

namespace bolt::cl::detail {

/// `frontend::translate`, unless `folder` holds its outcome for the same unit, included files and
/// front end. An empty `folder` means no cache.
frontend::Translation translate_cached(const frontend::Unit& unit,
                                       const std::filesystem::path& folder);

}  // namespace bolt::cl::detail
