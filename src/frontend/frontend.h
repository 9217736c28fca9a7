// Device C++ in, OpenCL C 1.2 out. docs/dialect.md describes the language.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/host.h"
#include "frontend/logging.h"
#include "frontend/sort_key.h"

namespace bolt::cl::detail::frontend {

/// A piece of device C++ whose first line is line `line` of `file`.
struct Source {
  std::string file;
  int line = 1;
  std::string text;
  /// The host compiled it too, so it cannot mean a function or a vector that only OpenCL has.
  bool is_host_code = false;
  /// It is a lambda outside any template, so the host may instantiate what it calls right there.
  bool is_outside_templates = false;
  /// What `#pragma pack` limited alignments to around it on the host, or 0.
  std::size_t packing = 0;
  /// The plain calls, such as `max(float)`, that the host binds to `std::` just outside the text.
  std::vector<std::string> standard_calls{};
  /// How many namespaces around that place the text opens first.
  std::size_t depth = 0;
  /// The sources whose declarations it does not see, as indices into `Unit::sources`.
  std::vector<std::size_t> unseen{};
  /// Set for one declaration that may be meant for the host alone: its names, parted by spaces,
  /// each as `namespace::name` with only the innermost namespace or class. If it cannot be read,
  /// only a use of one of them is an error.
  std::string declares{};
  /// The host had only C's global `sqrt(double)`, `abs(int)` and so on, without their overloads.
  bool precedes_math_h = false;
};

/// Starts the name of a template parameter that stands for a type which the host has worked out.
inline constexpr std::string_view stand_in_prefix = "bolt_type_of_";

/// It has `std::__own_exp` to take the place of the driver's `exp`, and so on.
inline constexpr std::string_view own_math_file = "kernels/arch/own_math.cl";
inline constexpr std::string_view own_math_prefix = "__own_";

/// `#define name value`; the name may carry a parameter list.
struct Macro {
  std::string name;
  std::string value;
};

/// Asks for the kernel `function`, such as `ns::copy<int, 4>`, under the OpenCL name `name`.
struct Entry {
  std::string name;
  std::string function;
};

/// What the host compiler makes of a type. A device layout that differs is an error.
struct HostLayout {
  std::string type;
  std::size_t size = 0;
  std::size_t alignment = 0;
  /// Zero for each byte of padding, at any depth. Empty if that is not known.
  std::string data_bytes{};
};

/// The free operators that the host has for a type. Applying one that the program lacks is an
/// error.
struct HostOperators {
  std::string type;
  /// Parted by spaces. Each follows a mark for its operands: none for two of the type, `u` for one,
  /// and `l` or `r` if the type stands on the left or the right of a number.
  std::string symbols;
};

enum class DoubleSupport : std::uint8_t { native, refused, demoted };

struct Target {
  bool char_is_signed = true;
  DoubleSupport doubles = DoubleSupport::native;
  bool contract_floating_point = false;
  /// Whether BOLT_ASSERT and BOLT_PRINT act. If not, they leave nothing.
  bool logs = false;
  /// Whether `assert` and `std::array::at` log their failures. If not, they print them.
  bool checks = false;
  unsigned address_bits = 64;
  /// A by-value kernel argument larger than this travels in a buffer.
  std::size_t max_value_argument_bytes = 128;
  /// The device's OpenCL extensions. Each is a predefined macro.
  std::vector<std::string> extensions;
  /// Floats are then compared and widened by their bits, so that they order as on the host.
  bool flushes_denormal_floats = false;
  /// For a compiler that cannot be trusted with a copy of a whole struct.
  bool copies_structs_by_members = false;
  /// For one that may load from an address that all work-items share, in a branch that none takes.
  bool varies_addresses = false;
  /// For one that takes a `float` that was rounded to `half` and widened again for the first.
  bool widens_halves_by_bits = false;
  /// For one that gets a division wrong if it knows that either operand is zero.
  bool guards_divisions = false;
  /// For one whose math functions crash or are wrong. The unit's library must have `own_math_file`.
  bool uses_own_math = false;
  Host host{};
};

/// One program. `library` comes first and has its own macros, so that no user's macro can reach it.
struct Unit {
  std::vector<Source> library;
  std::vector<Macro> library_macros;
  std::vector<Source> sources;
  std::vector<Macro> macros;
  std::vector<std::string> include_directories;
  /// Kernels to emit besides the non-template and the explicitly instantiated ones.
  std::vector<Entry> entries;
  std::vector<HostLayout> layouts;
  Target target;
  std::vector<HostOperators> operators;
  /// As `Source::unseen`, for the names in entries, layouts and operators.
  std::vector<std::size_t> unseen;
};

/// One argument of an emitted kernel.
struct Parameter {
  enum class Kind : std::uint8_t { value, value_in_buffer, buffer, local_memory };
  /// Who supplies it. Only a buffer may be other than the caller's.
  enum class Source : std::uint8_t {
    caller,
    /// It stands for the pointer at byte `offset` of the caller's last argument before it.
    held,
    /// The log of asserts and prints, laid out as in log_layout.h.
    log,
  };

  Kind kind = Kind::value;
  /// Bytes of the value, or of what the pointer points to; 0 for `void`.
  std::size_t size = 0;
  /// The same type by name: OpenCL's for a scalar or vector, else as in C++.
  std::string type{};
  /// Whether the pointer points to `const`.
  bool is_const = false;
  Source source = Source::caller;
  std::size_t offset = 0;
  /// As `HostLayout::data_bytes`, if the type is one of the program's own classes.
  std::string data_bytes{};
};

struct Kernel {
  std::string name;
  std::vector<Parameter> parameters;
  /// Empty unless it takes a log.
  std::vector<LogSite> log_sites{};
  /// The capacity of the smallest `group_scratch` that it uses.
  std::optional<std::size_t> group_capacity{};
  /// What the variables that it uses in local memory take, laid out in their order.
  std::size_t local_bytes = 0;
};

struct Translation {
  std::string opencl_c;
  std::vector<Kernel> kernels;
  /// Declares the functions of OpenCL C that it calls, for a Clang that is to skip its own header.
  /// Empty if one cannot be declared.
  std::string built_ins{};
  /// Of the comparator that the kernels pass to `visit_key`.
  SortKey sort_key{};
};

/// A refusal. `what()` names the construct, file and line, and quotes an excerpt.
class Error : public std::runtime_error {
 public:
  /// An undeclared name, which the caller may cure by supplying more source.
  struct UnknownName {
    std::string name;
    /// Index into `Unit::sources`; absent when an entry or a layout holds the name.
    std::optional<std::size_t> source;
  };

  explicit Error(const std::string& message, std::optional<UnknownName> unknown = std::nullopt)
      : std::runtime_error(message), unknown_name_(std::move(unknown)) {}

  const std::optional<UnknownName>& unknown_name() const noexcept { return unknown_name_; }

 private:
  std::optional<UnknownName> unknown_name_;
};

/// A path at which an included file was looked for, and what was there.
struct FileSeen {
  std::string path;
  std::optional<std::string> text;
};

/// Nothing unless `path` is a regular file that can be read.
std::optional<std::string> text_of_file(const std::string& path);

/// Throws `Error` for what it cannot translate. Safe to call from several threads, however small
/// their stacks. Besides `unit`, the outcome depends only on what is added to `files`.
Translation translate(const Unit& unit, std::vector<FileSeen>* files = nullptr);

/// The identifiers in `text`, outside comments and literals, in order. Never throws `Error`.
std::vector<std::string> identifiers_in(std::string_view text);

/// The first byte that holds data on the host and padding on the device, of two `data_bytes`.
std::optional<std::size_t> first_lost_byte(std::string_view host, std::string_view device);

/// Whether OpenCL has a type of this name, such as `float2`. In text that only the device sees,
/// such a name is never unknown, so a program's own definition of it must be supplied unasked.
bool names_opencl_type(std::string_view name);

}  // namespace bolt::cl::detail::frontend
