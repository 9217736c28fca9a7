// The blocks of BOLT_DEVICE_CODE and BOLT_OPENCL_C, found by the names that they declare.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bolt/cl/detail/code.h"

namespace bolt::cl::detail {

/// Lives for ever and never changes.
struct Block {
  Code code;
  /// Blocks of one translation unit are numbered in the order in which the host compiled them.
  std::size_t order;
};

/// The block that `code` is, or null.
const Block* block_of(const Code& code);

/// The block that defines the type that the host spells `name`, or null.
const Block* block_defining(std::string_view name);

/// The blocks that declare `name`, or that declare within a namespace `name` something that `user`
/// mentions.
std::vector<const Block*> blocks_providing(std::string_view name, std::string_view user);

/// The blocks that `roots` are or mention, directly or through other blocks, in order. Where a name
/// has several, those that the host's compiler could see are preferred.
std::vector<const Block*> blocks_reached(std::span<const Code> roots);

/// Throws if another block defines one of the names of `block` differently.
void require_sole_definitions(const Block& block);

/// The longest start of `scope`, such as `a::b::Class`, that is a namespace with a block in it.
std::string known_namespace(std::string scope);

}  // namespace bolt::cl::detail
