#include "programs/sources.h"

#include <algorithm>
#include <iterator>
#include <span>

#include "bolt/cl/detail/error.h"
#include "programs/definitions.h"
#include "programs/host_text.h"
#include "programs/library.h"
#include "programs/missing_code.h"
#include "programs/scopes.h"
#include "programs/source_lines.h"

namespace bolt::cl::detail {
namespace {

/// The declarations of all units that may be what a text with these mentions means by `name`, which
/// is their own name or that of a namespace around them.
std::vector<Declared> providers_of(const std::string& name, const Names& mentions) {
  std::vector<Declared> providers;
  for (const std::string& mention : mentions) {
    for (const Declared& each : declarations_triggered_by(mention)) {
      if (each.declaration->name == name ||
          std::ranges::count(parts_of(each.declaration->scope), name) > 0) {
        providers.push_back(each);
      }
    }
  }
  return providers;
}

void require_sole_definitions(const std::vector<Declared>& providers) {
  for (const auto& [block, own] : providers) {
    for (const auto& [other_block, other] : providers) {
      if (block->code.unit == other_block->code.unit && block->code.is_unmarked) continue;
      if (!own->conflicts_with(*other)) continue;
      throw Error(CL_BUILD_PROGRAM_FAILURE,
                  place_of(block->code) + ": '" + qualified(own->scope, own->name) +
                      "' is defined differently at " + place_of(other_block->code) +
                      ", and text from neither file mentions it");
    }
  }
}

DeviceVersions device_versions_in(const CodeList& code,
                                  const std::vector<frontend::Macro>& macros) {
  DeviceVersions versions;
  for (const frontend::Macro& macro : macros) {
    versions.declarations.push_back({"", macro.name.substr(0, macro.name.find('('))});
  }
  for (const Code& piece : code.pieces) {
    if (is_host_code(piece)) continue;
    std::ranges::move(declarations_in(piece.text, piece.scope),
                      std::back_inserter(versions.declarations));
    versions.are_unknown |= includes_users_file(piece.text);
  }
  return versions;
}

}  // namespace

bool Sources::Piece::declares(const std::string& name) const {
  return std::ranges::any_of(reading.declarations, [&](const Declaration& each) {
    return each.name == name || std::ranges::count(parts_of(each.scope), name) > 0;
  });
}

bool Sources::Piece::uses(const Piece& other) const {
  return std::ranges::any_of(other.reading.declarations, [&](const Declaration& each) {
    return reading.mentions.contains(each.name);
  });
}

Sources::Sources(const CodeList& code, const std::string& requests,
                 const std::vector<frontend::Macro>& macros)
    : code_(code),
      requested_(mentions_in(requests)),
      reach_(code.home, device_versions_in(code, macros)),
      open_units_{code.home} {
  std::vector<Code> listed = code.pieces;
  std::erase_if(listed, [&](const Code& piece) {
    const Block* block = block_of(piece);
    return block != nullptr && reach_.is_replaced(*block);
  });
  for (const Code& piece : listed) {
    if (piece.unit == UnitId::none) continue;
    if (const Block* block = block_of(piece)) {
      asked_for_.insert(&*place_of_block(*block));
    } else {
      Piece loose(piece);
      reach_.follow(loose.reading.mentions, piece.unit);
      insert_in_order(std::move(loose));
    }
  }
  for (const OpaqueEnum& each : code.opaque_enums) reach_.follow_type(each.name);
  for (const FreeOperators& each : code.free_operators) {
    reach_.follow_type(each.type);
    reach_.link_operators(each.type);
  }
  // The type's own unit need not be the one that has its operators.
  for (const std::string& name : requested_) {
    if (std::ranges::any_of(pieces_, [&](const Piece& piece) {
          return std::ranges::count(piece.reading.declarations, name, &Declaration::name) > 0;
        })) {
      reach_.follow_type(name);
    }
  }
  add_reached_blocks();
  place_raw_text(listed);
  complete();
}

/// Bolt 1.x programs rely on the order of the list: each raw text follows the pieces before it.
void Sources::place_raw_text(const std::vector<Code>& listed) {
  std::vector<Place> places;
  for (const Code& code : listed) {
    const Block* block = block_of(code);
    places.push_back(block != nullptr ? place_of_block(*block)
                                      : std::ranges::find(pieces_, code, &Piece::code));
  }
  for (std::size_t i = 0; i < listed.size(); ++i) {
    if (listed[i].unit != UnitId::none) continue;
    Piece raw(listed[i]);
    const auto own = places.begin() + static_cast<std::ptrdiff_t>(i);
    const bool follows_block =
        std::any_of(places.begin(), own, [](Place each) { return !each->is_raw(); });
    auto place = pieces_.begin();
    for (auto each = pieces_.begin(); each != pieces_.end(); ++each) {
      if (std::find(places.begin(), own, each) != own) place = std::next(each);
    }
    // Those blocks' operators may follow them.
    while (follows_block && place != pieces_.end() && !place->uses(raw) &&
           std::find(own, places.end(), place) == places.end()) {
      ++place;
    }
    *own = pieces_.insert(place, std::move(raw));
  }
}

bool Sources::raw_text_sees(const Piece& other) const {
  // A host's using-directive or stand-in must not change what OpenCL's names mean.
  return other.block == nullptr || other.is_raw() || asked_for_.contains(&other) ||
         (open_units_.contains(other.code.unit) && !other.code.is_unmarked);
}

bool Sources::sees(const Piece& user, const Piece& other) const {
  if (other.is_for_host_code) return is_host_code(user.code) || other.code == user.code;
  if (user.is_raw()) return raw_text_sees(other);
  if (other.is_raw() || other.code.unit == user.code.unit) return true;
  const Block* copy = other.block == nullptr ? nullptr : copy_in(user.code.unit, *other.block);
  return copy != nullptr && copy->code.position < user.code.position;
}

void Sources::write_to(frontend::Unit& unit) const {
  const auto indices_unless = [&](const auto& is_seen) {
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; const Piece& piece : pieces_) {
      if (!is_seen(piece)) indices.push_back(index);
      ++index;
    }
    return indices;
  };
  unit.sources.clear();
  for (const Piece& piece : pieces_) {
    unit.sources.push_back(
        {.file = piece.code.label,
         .text = placed_text(piece.code, piece.reading.text),
         .is_host_code = is_host_code(piece.code),
         .is_outside_templates = piece.code.is_outside_templates,
         .packing = piece.code.packing,
         .standard_calls = standard_calls_among(piece.reading.mentions, piece.code.standard_calls),
         .depth = parts_of(piece.code.scope).size(),
         .unseen = indices_unless([&](const Piece& other) { return sees(piece, other); }),
         .declares = piece.code.declares,
         .precedes_math_h = piece.code.precedes_math_h});
  }
  unit.unseen = indices_unless([&](const Piece& piece) { return raw_text_sees(piece); });
}

bool Sources::has_unmarked() const {
  return std::ranges::any_of(pieces_, [](const Piece& piece) { return piece.code.is_unmarked; });
}

bool Sources::supply(const frontend::Error::UnknownName& unknown) {
  const std::string& name = unknown.name;
  const auto user =
      std::next(pieces_.begin(), static_cast<int>(unknown.source.value_or(pieces_.size())));
  bool changed = false;
  if (user == pieces_.end()) {
    changed = supply_opaque_enum(name) || supply_blocks_to_raw_text(name, requested_, user);
  } else if (user->is_raw()) {
    changed = supply_raw_text(name, user) || supply_opaque_enum(name) ||
              supply_blocks_to_raw_text(name, user->reading.mentions, user);
  } else {
    changed = supply_raw_text(name, user) || supply_opaque_enum(name) ||
              supply_linked_function(name, user) || supply_library_name(name, user);
  }
  if (changed) complete();
  return changed;
}

bool Sources::drop_asserts(std::string_view mentioned) {
  bool changed = false;
  for (Piece& piece : pieces_) {
    if (!is_host_code(piece.code)) continue;
    std::string text = without_asserts(piece.reading.text, mentioned);
    changed |= text != piece.reading.text;
    piece.reading.text = std::move(text);
  }
  return changed;
}

void Sources::restore_lines() {
  for (Piece& piece : pieces_) {
    if (piece.code.is_unmarked) continue;
    if (std::optional<Lines> lines = lines_of(piece.code, piece.reading.text)) {
      piece.reading.text = "\n#line " + std::to_string(lines->first) + '\n' + lines->text;
    }
  }
}

void Sources::complete() {
  for (bool changed = true; changed;) {
    changed = add_reached_blocks();
    for (auto user = pieces_.begin(); user != pieces_.end() && !changed; ++user) {
      changed = supply_unasked(user);
    }
  }
  refuse_namesakes();
}

bool Sources::add_reached_blocks() {
  const auto added = std::span(reach_.blocks()).subspan(blocks_placed_);
  for (const Block* block : added) insert_in_order(Piece(*block));
  blocks_placed_ += added.size();
  return !added.empty();
}

Sources::Place Sources::place_of_block(const Block& block) {
  const Block& taken = reach_.add(block);
  add_reached_blocks();
  return std::ranges::find(pieces_, &taken, &Piece::block);
}

/// Right after what the host compiled earlier. Each further unit follows the one before.
void Sources::insert_in_order(Piece piece) {
  const auto order = [&](const Piece& of) {
    return std::pair(reach_.rank(of.code.unit), of.code.position);
  };
  auto place = std::ranges::find_if_not(pieces_, &Piece::is_raw);
  for (auto other = place; other != pieces_.end(); ++other) {
    if (!other->is_raw() && order(*other) <= order(piece)) place = std::next(other);
  }
  pieces_.insert(place, std::move(piece));
}

/// A local class, or one that is private to another file, is not the block's class of that name.
void Sources::refuse_namesakes() const {
  for (const std::string& type : code_.types_without_code) {
    for (const Piece& piece : pieces_) {
      if (piece.block == nullptr || !raw_text_sees(piece)) continue;
      for (const Declaration& each : piece.reading.declarations) {
        const std::string name = without_unnamed_namespaces(qualified(each.scope, each.name));
        if (!each.defines_type() ||
            !(type.substr(0, type.find('<')) + "::").starts_with(name + "::"))
          continue;
        throw Error(CL_BUILD_PROGRAM_FAILURE, advice_on_type(type) + "; the " + name + " at " +
                                                  place_of(piece.code) + " is another type");
      }
    }
  }
}

/// What the front end would not miss. Raw text would take OpenCL's `float2` for the program's own,
/// and its copy of a block, from `ClCode::get`, lacks the user's macros.
bool Sources::supply_unasked(Place user) {
  const Names& mentions = user->reading.mentions;
  return std::ranges::any_of(mentions, [&](const std::string& name) {
    if (!frontend::names_opencl_type(name) && !name.starts_with(guard_prefix)) return false;
    if (!user->is_raw()) return supply_library_name(name, user);
    return !user->is_for_host_code && supply_blocks_to_raw_text(name, {name}, user, false);
  });
}

bool Sources::supply_opaque_enum(const std::string& name) {
  return std::ranges::any_of(code_.opaque_enums, [&](const OpaqueEnum& each) {
    return std::ranges::count(parts_of(each.name), name) > 0 &&
           insert_once(Piece(Code{each.declaration}), pieces_.begin());
  });
}

/// No compiler saw raw text, so it may stand anywhere. That goes for BOLT_OPENCL_C too.
bool Sources::supply_raw_text(const std::string& name, Place user) {
  for (auto later = std::next(user); later != pieces_.end(); ++later) {
    const bool may_declare = later->declares(name) || later->reading.mentions.contains("include");
    if (later->is_raw() && may_declare && move(later, user)) return true;
  }
  if (user->is_raw()) return false;
  std::vector<Declared> providers = providers_of(name, user->reading.mentions);
  const auto is_own = [&](const Declared& each) {
    return each.block->code.unit == user->code.unit;
  };
  std::erase_if(providers, [&](const Declared& each) {
    return is_host_code(each.block->code) || (!is_own(each) && each.declaration->is_private);
  });
  if (std::ranges::any_of(providers, is_own)) std::erase_if(providers, std::not_fn(is_own));
  require_sole_definitions(providers);
  return std::ranges::any_of(providers, [&](const Declared& each) {
    const auto place = place_of_block(*each.block);
    if (place == user || place->is_raw()) return false;
    const bool is_earlier =
        place->code.unit == user->code.unit && place->code.position < user->code.position;
    if (is_earlier) return false;
    place->code.unit = UnitId::none;
    return move(place, user);
  });
}

/// The host saw a declaration, and its linker found the definition: later in the unit, or in
/// another.
bool Sources::supply_linked_function(const std::string& name, Place user) {
  std::vector<Declared> providers = providers_of(name, user->reading.mentions);
  std::erase_if(providers, [&](const Declared& each) {
    const Code& code = each.block->code;
    if (code.is_unmarked && !user->declares(name)) return true;
    if (code.unit != user->code.unit) return !each.declaration->is_linked;
    return each.declaration->prototype.empty() || code.position <= user->code.position;
  });
  const std::size_t before = pieces_.size();
  for (const Declared& each : providers) place_of_block(*each.block);
  if (pieces_.size() != before && user->declares(name)) return true;
  // That declaration may lie outside the macros.
  for (const auto& [block, declaration] : providers) {
    if (declaration->prototype.empty()) continue;
    Code promise = block->code;
    promise.declares.clear();
    promise.text = promise.expanded = declaration->prototype;
    promise.scope = declaration->scope;
    promise.unit = user->code.unit;
    promise.position = user->code.position;
    insert_once(Piece(promise), user);
  }
  return pieces_.size() != before;
}

/// Those of the caller's unit, or failing that of any that does not keep the name to itself.
bool Sources::supply_blocks_to_raw_text(const std::string& name, const Names& mentions, Place user,
                                        bool may_be_unmarked) {
  std::vector<Declared> providers = providers_of(name, mentions);
  std::erase_if(providers, [&](const Declared& each) {
    const Code& code = each.block->code;
    return code.is_unmarked &&
           (!may_be_unmarked || code.unit != code_.home || reach_.is_replaced(*each.block));
  });
  const auto is_home = [&](const Declared& each) { return each.block->code.unit == code_.home; };
  const bool home_defines = std::ranges::any_of(providers, [&](const Declared& each) {
    return is_home(each) && !each.declaration->is_forward;
  });
  const bool names_namespace = std::ranges::none_of(
      providers, [&](const Declared& each) { return each.declaration->name == name; });
  std::erase_if(providers, [&](const Declared& each) {
    if (is_home(each)) return false;
    return (home_defines && !(names_namespace && each.declaration->is_linked)) ||
           (code_.home != UnitId::none && each.declaration->is_private);
  });
  require_sole_definitions(providers);

  bool changed = false;
  std::set<const Piece*> needed;
  for (const Declared& each : providers) {
    const std::size_t before = pieces_.size();
    const auto place = place_of_block(*each.block);
    changed |= pieces_.size() != before;
    if (!place->is_raw()) changed |= open_units_.insert(place->code.unit).second;
    if (place->code.is_unmarked) changed |= asked_for_.insert(&*place).second;
    needed.insert(&*place);
  }
  auto place = user;
  for (auto later = user; later != pieces_.end(); ++later) {
    if (later != user && needed.contains(&*later)) place = std::next(later);
  }
  if (place == user) return changed;
  // As late as may be, since operators and overloads follow their types.
  while (place != pieces_.end() && !place->is_raw() && !place->uses(*user)) ++place;
  return move(user, place) || changed;
}

bool Sources::supply_library_name(const std::string& name, Place user) {
  if (!is_host_code(user->code) || !needs_no_qualifier(name)) return false;
  Piece import(Code{"using bolt::cl::" + name + ";"});
  import.is_for_host_code = true;
  // Ahead of all that the host compiled, whose own declaration of the name then hides it.
  return insert_once(std::move(import), pieces_.begin());
}

bool Sources::insert_once(Piece piece, Place before) {
  if (std::ranges::count(pieces_, piece.code, &Piece::code) > 0) return false;
  pieces_.insert(before, std::move(piece));
  return true;
}

bool Sources::move(Place piece, Place before) {
  // Texts that need each other would change places for ever.
  if (!moves_.emplace(&*piece, before == pieces_.end() ? nullptr : &*before).second) return false;
  pieces_.splice(before, pieces_, piece);
  return true;
}

}  // namespace bolt::cl::detail
