#include "bolt/cl/detail/host/scratch.h"

#include "system/system.h"

namespace bolt::cl::detail::on_host {

// A large block asks for huge pages: faulting in small ones takes as long as a pass of a sort.
Scratch::Scratch(Index bytes, std::size_t alignment) : data_(nullptr, {}) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  const auto size = static_cast<std::size_t>(bytes);
  const bool is_large = size >= 2 * huge_page;
  const std::align_val_t aligned{is_large ? huge_page : alignment};
  data_ = {static_cast<std::byte*>(::operator new(size, aligned)), {aligned}};
  if (is_large) os::prefer_huge_pages(data(), size);
}

}  // namespace bolt::cl::detail::on_host
