#include "programs/translation.h"

#include <algorithm>
#include <cstddef>
#include <set>
#include <utility>

#include "bolt/cl/detail/error.h"
#include "programs/definitions.h"

namespace bolt::cl::detail {
namespace {

class Sources {
 public:
  explicit Sources(const CodeList& code) {
    for (const Code& piece : code.pieces) pieces_.push_back({piece});
    supply_opencl_namesakes();
  }

  std::vector<frontend::Source> texts() const {
    std::vector<frontend::Source> sources;
    sources.reserve(pieces_.size());
    for (const Piece& piece : pieces_) {
      sources.push_back({"cl_code", 1, piece.text(), piece.code.expanded});
    }
    return sources;
  }

  /// Whether something changed that may make `unknown` known.
  bool supply(const frontend::Error::UnknownName& unknown) {
    const std::size_t user = unknown.source.value_or(pieces_.size());
    if (user < pieces_.size() && pieces_[user].expand_if_macro(unknown.name)) return true;
    if (!put_definition_before(unknown.name, user)) return false;
    supply_opencl_namesakes();
    return true;
  }

 private:
  struct Piece {
    Code code;
    bool expanded = false;

    /// The guard stays that of the unexpanded text, which other pieces may hold.
    std::string text() const {
      std::string text = guarded_text(code);
      if (expanded) text.replace(text.rfind(code.text), code.text.size(), code.expanded);
      return text;
    }

    bool expand_if_macro(const std::string& name) {
      if (expanded || code.expanded.empty()) return false;
      const auto mentions = [&](const std::string& text) {
        return std::ranges::count(frontend::identifiers_in(text), name);
      };
      expanded = mentions(code.expanded) < mentions(code.text);
      return expanded;
    }
  };

  /// A program's own `float2` is never reported as unknown: OpenCL's would silently stand in for
  /// it.
  void supply_opencl_namesakes() {
    for (std::size_t user = 0; user < pieces_.size();) {
      const Code& code = pieces_[user].code;
      const bool changed = std::ranges::any_of(
          frontend::identifiers_in(both_texts(code)), [&](const std::string& name) {
            return frontend::names_opencl_type(name) && put_definition_before(name, user);
          });
      if (!changed) ++user;
    }
  }

  bool put_definition_before(const std::string& name, std::size_t user) {
    const std::optional<Code> definition = find_definition(name);
    if (!definition) return false;
    const auto place = pieces_.begin() + static_cast<std::ptrdiff_t>(user);
    // Definitions that need each other would change places for ever.
    if (!moves_.emplace(name, user < pieces_.size() ? place->code.text : "").second) return false;

    const auto present = std::ranges::find_if(
        pieces_, [&](const Piece& piece) { return piece.code.text == definition->text; });
    if (present == pieces_.end()) {
      pieces_.insert(place, {*definition});
      return true;
    }
    if (present <= place) return false;
    std::rotate(place, present, present + 1);
    return true;
  }

  std::vector<Piece> pieces_;
  std::set<std::pair<std::string, std::string>> moves_;
};

}  // namespace

frontend::Translation translate_with(frontend::Unit unit, const CodeList& code) {
  Sources sources(code);
  while (true) {
    unit.sources = sources.texts();
    try {
      return frontend::translate(unit);
    } catch (const frontend::Error& error) {
      const auto& unknown = error.unknown_name();
      if (unknown && sources.supply(*unknown)) continue;
      std::string message = "cannot translate device code: " + std::string(error.what());
      if (unknown && !unknown->source && !code.types_without_code.empty()) {
        message += "\n" + missing_code_advice(code);
      }
      throw Error(CL_BUILD_PROGRAM_FAILURE, message);
    }
  }
}

std::string missing_code_advice(const CodeList& code) {
  return "the type " + code.types_without_code.back() +
         " has no device code: define a struct with BOLT_FUNCTOR or a lambda with BOLT_LAMBDA";
}

}  // namespace bolt::cl::detail
