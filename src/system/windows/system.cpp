#include "system/system.h"

// g++ 12 takes the offset in `NtCurrentTeb` for an address near null.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Warray-bounds"
#endif

// clang-format off: the order matters
#include <windows.h>
#include <aclapi.h>
// clang-format on

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>

namespace bolt::cl::detail::os {
namespace {

/// Whether the account is this process's user, or one that can take over any file anyway.
bool is_trusted(PSID account) {
  constexpr std::array rulers{WinLocalSystemSid, WinBuiltinAdministratorsSid, WinCreatorOwnerSid,
                              WinCreatorOwnerRightsSid};
  if (std::ranges::any_of(rulers, [=](auto ruler) { return IsWellKnownSid(account, ruler) != 0; }))
    return true;
  HANDLE token = nullptr;
  if (OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) == 0) return false;
  struct {
    TOKEN_USER is;
    std::array<std::byte, SECURITY_MAX_SID_SIZE> room;
  } user{};
  DWORD bytes = 0;
  const bool is_known = GetTokenInformation(token, TokenUser, &user, sizeof user, &bytes) != 0;
  CloseHandle(token);
  return is_known && EqualSid(user.is.User.Sid, account) != 0;
}

bool lets_strangers_write(PACL rules) {
  constexpr ACCESS_MASK writing = FILE_ADD_FILE | FILE_APPEND_DATA | FILE_DELETE_CHILD | WRITE_DAC |
                                  WRITE_OWNER | GENERIC_WRITE | GENERIC_ALL;
  if (rules == nullptr) return true;
  for (DWORD i = 0; i < rules->AceCount; ++i) {
    void* entry = nullptr;
    if (GetAce(rules, i, &entry) == 0) return true;
    auto& rule = *static_cast<ACCESS_ALLOWED_ACE*>(entry);
    if (rule.Header.AceType == ACCESS_DENIED_ACE_TYPE || (rule.Mask & writing) == 0) continue;
    if (rule.Header.AceType != ACCESS_ALLOWED_ACE_TYPE || !is_trusted(&rule.SidStart)) return true;
  }
  return false;
}

}  // namespace

// `getenv` gives the ANSI code page, which cannot spell every user's folder.
std::optional<std::string> variable(const char* name) {
  const std::filesystem::path wide_name = name;
  const DWORD room = GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0);
  if (room == 0) return std::nullopt;
  std::wstring value(room, L'\0');
  value.resize(GetEnvironmentVariableW(wide_name.c_str(), value.data(), room));
  const std::u8string text = std::filesystem::path(value).u8string();
  return std::string(text.begin(), text.end());
}

void set_variable_unless_set(const char* name, const char* value) {
  if (!variable(name)) _putenv_s(name, value);
}

bool is_private(const std::filesystem::path& folder) {
  PSID owner = nullptr;
  PACL rules = nullptr;
  PSECURITY_DESCRIPTOR descriptor = nullptr;
  if (GetNamedSecurityInfoW(folder.c_str(), SE_FILE_OBJECT,
                            OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION, &owner, nullptr,
                            &rules, nullptr, &descriptor) != ERROR_SUCCESS) {
    return false;
  }
  const std::unique_ptr<void, decltype(&LocalFree)> memory(descriptor, LocalFree);
  return owner != nullptr && is_trusted(owner) && !lets_strangers_write(rules);
}

void on_fork(void (* /*handler*/)()) {}

void prefer_huge_pages(void* /*data*/, std::size_t /*bytes*/) {}

bool can_load_library(const char* name) {
  return LoadLibraryExA(name, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS) != nullptr;
}

// Wine lists handlers where 64-bit Windows has none. It would give them the exceptions of any stack
// at a higher address, before that stack's own `catch`.
void on_other_stack(const std::function<void()>& away) {
  auto& handlers = reinterpret_cast<NT_TIB*>(NtCurrentTeb())->ExceptionList;
  auto* const outer = handlers;
  if (outer != nullptr) handlers = reinterpret_cast<decltype(+outer)>(~std::uintptr_t{0});
  away();
  handlers = outer;
}

}  // namespace bolt::cl::detail::os
