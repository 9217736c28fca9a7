// What the library needs of the operating system, beyond the standard library.
#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace bolt::cl::detail::os {

/// A folder below the one that an environment variable names.
struct Place {
  const char* variable;
  const char* folder;
};

/// Where the system keeps a user's caches. The first whose variable is set counts.
inline constexpr auto cache_places = std::to_array<Place>({
#ifdef _WIN32
    {"LOCALAPPDATA", "bolt"},
#elif defined(__APPLE__)
    {"HOME", "Library/Caches/bolt"},
#else
    {"XDG_CACHE_HOME", "bolt"},
    {"HOME", ".cache/bolt"},
#endif
});

/// The value of an environment variable, in UTF-8 where the system knows its encoding.
std::optional<std::string> variable(const char* name);

void set_variable_unless_set(const char* name, const char* value);

/// Whether the folder is this user's, and nobody else but an administrator can write to it.
bool is_private(const std::filesystem::path& folder);

/// Has `handler` run in the child of each later `fork`.
void on_fork(void (*handler)());

/// Only a wish, and one that most systems cannot grant.
void prefer_huge_pages(void* data, std::size_t bytes);

bool can_load_library(const char* name);

/// Runs `away`, which visits another stack of this thread and comes back without throwing.
void on_other_stack(const std::function<void()>& away);

}  // namespace bolt::cl::detail::os
