#include "programs/sources.h"

#include <algorithm>
#include <string_view>

#include "bolt/cl/clcode.h"
#include "programs/declarations.h"
#include "programs/definitions.h"
#include "programs/library.h"
#include "programs/source_lines.h"

namespace bolt::cl::detail {
namespace {

/// BOLT_LOCAL means something else on the device than what the host made of it.
std::string with_device_macros(std::string expanded) {
  constexpr std::string_view on_host = STRINGIFY_CODE(BOLT_LOCAL);
  for (auto at = expanded.find(on_host); at != std::string::npos; at = expanded.find(on_host, at)) {
    expanded.replace(at, on_host.size(), "BOLT_LOCAL");
  }
  return expanded;
}

}  // namespace

/// The guard stays that of the unexpanded text, which other pieces may hold.
std::string Sources::Piece::text() const {
  std::string text = guarded_text(code);
  if (expanded) {
    text.replace(text.rfind(code.text), code.text.size(), with_device_macros(code.expanded));
  }
  return text;
}

bool Sources::Piece::expand_if_macro(const std::string& name) {
  if (expanded || !is_host_code(code)) return false;
  const auto mentions = [&](const std::string& text) {
    return std::ranges::count(frontend::identifiers_in(text), name);
  };
  expanded = mentions(code.expanded) < mentions(code.text);
  return expanded;
}

Sources::Sources(const CodeList& code, std::string requests) : requests_(std::move(requests)) {
  for (const Code& piece : code.pieces) {
    if (block_of(piece) != nullptr) {
      wanted_.push_back(piece);
    } else {
      pieces_.push_back({piece});
    }
  }
  complete();
}

std::vector<frontend::Source> Sources::texts() const {
  std::vector<frontend::Source> sources;
  sources.reserve(pieces_.size());
  for (const Piece& piece : pieces_) {
    sources.push_back({"cl_code", 1, piece.text(), piece.code.expanded});
  }
  return sources;
}

bool Sources::supply(const frontend::Error::UnknownName& unknown) {
  const std::size_t user = unknown.source.value_or(pieces_.size());
  const std::string& name = unknown.name;
  if (user < pieces_.size() && pieces_[user].expand_if_macro(name)) return true;
  const bool changed =
      supply_definition(name, user) || supply_blocks(name, user) || supply_library_name(name, user);
  if (changed) complete();
  return changed;
}

void Sources::restore_lines() {
  for (Piece& piece : pieces_) {
    if (!piece.expanded) detail::restore_lines(piece.code);
  }
}

void Sources::complete() {
  add_reached_blocks();
  for (std::size_t user = 0; user < pieces_.size();) {
    if (supply_opencl_namesakes(user)) {
      add_reached_blocks();
      user = 0;
    } else {
      ++user;
    }
  }
}

void Sources::add_reached_blocks() {
  std::vector<Code> roots = wanted_;
  for (const Piece& piece : pieces_) {
    if (piece.block != nullptr || is_host_code(piece.code)) roots.push_back(piece.code);
  }
  for (const Block* block : blocks_reached(roots)) {
    require_sole_definitions(*block);
    if (std::ranges::count(pieces_, block, &Piece::block) == 0) insert_in_order(*block);
  }
}

/// After the blocks that the host compiled earlier, and after the caller's raw text.
void Sources::insert_in_order(const Block& block) {
  auto place = std::ranges::find_if(pieces_, [](const Piece& piece) {
    return piece.block != nullptr || is_host_code(piece.code);
  });
  for (auto piece = place; piece != pieces_.end(); ++piece) {
    if (piece->block != nullptr && piece->block->order < block.order) place = piece + 1;
  }
  pieces_.insert(place, {block.code, &block});
}

/// A program's own `float2` is never reported as unknown: OpenCL's would silently stand in for it.
bool Sources::supply_opencl_namesakes(std::size_t user) {
  return std::ranges::any_of(mentions_in(both_texts(pieces_[user].code)), [&](const auto& name) {
    return frontend::names_opencl_type(name) &&
           (supply_definition(name, user) || supply_library_name(name, user));
  });
}

bool Sources::supply_definition(const std::string& name, std::size_t user) {
  std::optional<Code> definition = find_definition(name);
  return definition && put_before({std::move(*definition)}, user);
}

bool Sources::supply_blocks(const std::string& name, std::size_t user) {
  const std::string text = user < pieces_.size() ? both_texts(pieces_[user].code) : requests_;
  bool changed = false;
  for (const Block* block : blocks_providing(name, text)) {
    if (!put_before({block->code, block}, user)) continue;
    changed = true;
    ++user;
  }
  return changed;
}

bool Sources::supply_library_name(const std::string& name, std::size_t user) {
  if (user == pieces_.size() || !is_host_code(pieces_[user].code) || !needs_no_qualifier(name)) {
    return false;
  }
  // Ahead of all that the host compiled, whose own declaration of the name then hides it.
  const auto first = std::ranges::find_if(pieces_, is_host_code, &Piece::code);
  return put_before({{"using bolt::cl::" + name + ";"}},
                    static_cast<std::size_t>(first - pieces_.begin()));
}

bool Sources::put_before(Piece piece, std::size_t user) {
  const auto place = pieces_.begin() + static_cast<std::ptrdiff_t>(user);
  const auto present = std::ranges::find_if(
      pieces_, [&](const Piece& other) { return is_same_code(other.code, piece.code); });
  if (present == pieces_.end()) {
    pieces_.insert(place, std::move(piece));
    return true;
  }
  // Definitions that need each other would change places for ever.
  if (present <= place || !moves_.emplace(piece.code.text, place->code.text).second) return false;
  std::rotate(place, present, present + 1);
  return true;
}

}  // namespace bolt::cl::detail
