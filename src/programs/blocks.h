// The texts that the macros and bolt-cxx have registered, found by the names that they declare.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bolt/cl/detail/source/code.h"
#include "programs/declarations.h"

namespace bolt::cl::detail {

/// What a text holds. The copies of a header's block share one.
struct Reading {
  explicit Reading(const Code& code);

  /// As the device is given it.
  std::string text;
  std::vector<Declaration> declarations;
  Names mentions;
};

/// One use of a macro, or one declaration that bolt-cxx found, in one translation unit.
/// Lives for ever and never changes.
struct Block {
  Code code;
  const Reading* reading = nullptr;
};

struct Declared {
  const Block* block;
  const Declaration* declaration;
};

/// Those of all units that a mention of `name` may call for.
std::vector<Declared> declarations_triggered_by(std::string_view name);

/// The block that `code` is, or null.
const Block* block_of(const Code& code);

/// The block that `unit` has from the same header, or null.
const Block* copy_in(UnitId unit, const Block& block);

/// The block of `unit` that defines the type that the host spells `name`, or null.
const Block* block_defining(std::string_view name, UnitId unit);

/// The longest start of `scope`, such as `a::b::Class`, that is a namespace with a block in it.
std::string known_namespace(std::string scope);

}  // namespace bolt::cl::detail
