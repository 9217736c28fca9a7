// OpenCL's built-in functions. Those that <math.h> has too follow the host's overloads.
#include <algorithm>
#include <array>
#include <unordered_map>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

/// How the general type `T` follows from the arguments.
enum class Family : std::uint8_t {
  /// As in <math.h>: integers count as double.
  standard_math,
  floating,
  integer,
  numeric,
  /// `T` is what the pointer argument points to.
  memory,
};

// A signature is the result, a colon and the parameters:
//   T  the general type     e  its element        i  int, as wide as T   U  T made unsigned
//   W  T, twice the size    b  a truth value      P  pointer to T        Q  pointer to i
//   n  int    u  uint    z  the device's size_t    v  void    x  any argument as it is
struct Group {
  Family family;
  std::string_view signature;
  std::string_view names;
};

constexpr auto groups = std::to_array<Group>({
    {Family::standard_math, "T:T",
     "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 exp10 expm1 fabs floor "
     "lgamma log log2 log10 log1p logb rint nearbyint round sin sinh sqrt tan tanh tgamma trunc"},
    {Family::standard_math, "T:TT",
     "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder"},
    {Family::standard_math, "T:TTT", "fma"},
    {Family::standard_math, "T:Ti", "ldexp scalbn"},
    {Family::standard_math, "i:T", "ilogb"},
    {Family::standard_math, "T:TP", "modf"},
    {Family::standard_math, "T:TQ", "frexp"},
    {Family::standard_math, "T:TTQ", "remquo"},
    {Family::standard_math, "b:T", "isfinite isinf isnan isnormal signbit"},
    {Family::standard_math, "b:TT",
     "isgreater isgreaterequal isless islessequal islessgreater isunordered"},
    {Family::floating, "b:TT", "isequal isnotequal isordered"},
    {Family::floating, "T:T",
     "acospi asinpi atanpi cospi sinpi tanpi rsqrt degrees radians sign normalize fast_normalize "
     "native_cos native_exp native_exp2 native_exp10 native_log native_log2 native_log10 "
     "native_recip native_rsqrt native_sin native_sqrt native_tan half_cos half_exp half_exp2 "
     "half_exp10 half_log half_log2 half_log10 half_recip half_rsqrt half_sin half_sqrt half_tan"},
    {Family::floating, "T:TT",
     "atan2pi maxmag minmag powr step cross native_divide native_powr half_divide half_powr"},
    {Family::floating, "T:TTT", "mad mix smoothstep"},
    {Family::floating, "T:Ti", "pown rootn"},
    {Family::floating, "T:TP", "fract sincos"},
    {Family::floating, "T:TQ", "lgamma_r"},
    {Family::floating, "e:T", "length fast_length"},
    {Family::floating, "e:TT", "dot distance fast_distance"},
    {Family::integer, "T:T", "clz popcount"},
    {Family::integer, "T:TT", "add_sat sub_sat hadd rhadd mul_hi mul24 rotate"},
    {Family::integer, "T:TTT", "mad_hi mad_sat mad24"},
    {Family::integer, "U:TT", "abs_diff"},
    {Family::integer, "W:TU", "upsample"},
    {Family::integer, "n:T", "any all"},
    {Family::numeric, "T:TT", "min max"},
    {Family::numeric, "T:TTT", "clamp bitselect"},
    {Family::numeric, "T:TTx", "select"},
    {Family::numeric, "T:Tu",
     "sub_group_broadcast sub_group_shuffle sub_group_shuffle_xor sub_group_shuffle_up "
     "sub_group_shuffle_down intel_sub_group_shuffle intel_sub_group_shuffle_xor"},
    {Family::numeric, "T:T",
     "sub_group_reduce_add sub_group_reduce_min sub_group_reduce_max sub_group_scan_inclusive_add "
     "sub_group_scan_inclusive_min sub_group_scan_inclusive_max sub_group_scan_exclusive_add "
     "sub_group_scan_exclusive_min sub_group_scan_exclusive_max"},
    {Family::memory, "T:P", "atomic_inc atomic_dec atom_inc atom_dec"},
    {Family::memory, "T:PT",
     "atomic_add atomic_sub atomic_xchg atomic_min atomic_max atomic_and atomic_or atomic_xor "
     "atom_add atom_sub atom_xchg atom_min atom_max atom_and atom_or atom_xor"},
    {Family::memory, "T:PTT", "atomic_cmpxchg atom_cmpxchg"},
    {Family::memory, "v:Pz", "prefetch"},
    {Family::numeric, "v:u", "barrier mem_fence read_mem_fence write_mem_fence sub_group_barrier"},
    {Family::numeric, "z:u",
     "get_global_id get_global_size get_global_offset get_local_id get_local_size get_group_id "
     "get_num_groups"},
    {Family::numeric, "u:",
     "get_work_dim get_sub_group_size get_max_sub_group_size get_num_sub_groups get_sub_group_id "
     "get_sub_group_local_id"},
    {Family::numeric, "n:n", "sub_group_all sub_group_any"},
    // Bolt's own names for OpenCL C 2.0's atomics; see lower/device_scope.h.
    {Family::memory, "T:P", "atomic_device_load"},
    {Family::memory, "v:PT", "atomic_device_store"},
    {Family::memory, "T:PT",
     "atomic_device_fetch_add atomic_device_fetch_and atomic_device_fetch_or "
     "atomic_device_fetch_xor atomic_device_exchange"},
    {Family::memory, "b:PPT", "atomic_device_compare_exchange_strong"},
    {Family::numeric, "v:", "atomic_device_fence_acq_rel atomic_device_fence_seq_cst"},
});

/// What `Target::uses_own_math` replaces, for floats and doubles and then for doubles alone.
constexpr std::string_view own_for_both = "fma ldexp lgamma lgamma_r nextafter scalbn tgamma";
constexpr std::string_view own_for_doubles =
    "acos acosh acospi asin asinh asinpi atan atan2 atan2pi atanh atanpi cbrt cos cosh cospi erf "
    "erfc exp exp10 exp2 expm1 fmod hypot log log10 log1p log2 pow pown powr remainder remquo "
    "rootn sin sincos sinh sinpi tan tanh tanpi";

constexpr std::string_view constants = "CLK_LOCAL_MEM_FENCE CLK_GLOBAL_MEM_FENCE";

const Group* find_group(std::string_view name) {
  // Never destroyed, because a static object's destructor may still translate.
  static const auto& index = *[] {
    auto* groups_by_name = new std::unordered_map<std::string_view, const Group*>;
    for (const Group& group : groups) {
      for (std::size_t begin = 0; begin < group.names.size();) {
        const std::size_t end = std::min(group.names.find(' ', begin), group.names.size());
        groups_by_name->emplace(group.names.substr(begin, end - begin), &group);
        begin = end + 1;
      }
    }
    return groups_by_name;
  }();
  const auto found = index.find(name);
  return found == index.end() ? nullptr : found->second;
}

/// The group of `sqrt` for `sqrtf`.
const Group* find_float_group(std::string_view name) {
  const Group* group = name.ends_with('f') ? find_group(name.substr(0, name.size() - 1)) : nullptr;
  return group != nullptr && group->family == Family::standard_math ? group : nullptr;
}

/// The word between `prefix` and the next underscore, as `float4` in `convert_float4_rte`.
std::optional<std::string_view> word_after(std::string_view prefix, std::string_view name) {
  if (!name.starts_with(prefix)) return std::nullopt;
  name.remove_prefix(prefix.size());
  return name.substr(0, name.find('_'));
}

std::optional<OpenClType> conversion_target(std::string_view name) {
  const auto word = word_after(name.starts_with("as_") ? "as_" : "convert_", name);
  if (!word) return std::nullopt;
  std::string_view modes = name.substr(name.find('_') + 1 + word->size());
  if (modes.starts_with("_sat")) modes.remove_prefix(4);
  return modes.empty() || is_among(modes, "_rte _rtz _rtp _rtn") ? opencl_type(*word)
                                                                 : std::nullopt;
}

/// The width in the name of a vector load or store.
std::optional<std::size_t> transfer_width(std::string_view name) {
  for (const std::string_view prefix :
       {"vload_half", "vloada_half", "vstore_half", "vstorea_half", "vload", "vstore"}) {
    if (const auto word = word_after(prefix, name)) {
      return word->empty() && !prefix.ends_with("half") ? std::nullopt : vector_width(*word);
    }
  }
  return std::nullopt;
}

/// `integer` has at most 32 bits.
Scalar twice_as_wide(Scalar integer) {
  using enum Scalar;
  const std::size_t size = traits(integer).size;
  const Scalar wide =
      std::array{signed_short, signed_int, signed_long}[std::min<std::size_t>(size / 2, 2)];
  return traits(integer).is_signed ? wide : unsigned_of(wide);
}

class BuiltinCall {
 public:
  BuiltinCall(Scope& scope, const Token& at, std::string_view name, const Exprs& arguments)
      : scope_(scope), types_(scope.world.types), at_(at), name_(name) {
    for (const Expr* argument : arguments) arguments_.push_back(&to_scalar(scope, *argument));
  }

  const Expr* resolve() {
    if (const Group* group = find_group(name_)) return by_signature(*group, general_type(*group));
    if (const Group* group = find_float_group(name_)) {
      name_.remove_suffix(1);
      return by_signature(*group, scalar_type(Scalar::single));
    }
    if (arguments_.empty()) return nullptr;
    if (const auto target = conversion_target(name_))
      return conversion(types_.vector(target->scalar, target->width));
    if (const auto width = transfer_width(name_)) return transfer(*width);
    if (name_ == "printf") return print();
    if (name_.starts_with("shuffle")) return shuffle();
    return is_among(name_, "abs labs llabs") && arguments_.size() == 1 ? absolute() : nullptr;
  }

 private:
  Expr& node(Type result) {
    Expr& call = new_expr(scope_, Expr::Kind::builtin, at_, result, arguments_);
    call.text = name_;
    if (name_ == "nearbyint") call.text = "rint";
    if (name_ == "scalbn") call.text = "ldexp";
    call.has_effects |= result.is_void() || std::ranges::any_of(arguments_, [](const Expr* each) {
                          return each->type.is_pointer();
                        });
    return call;
  }

  Type general_type(const Group& group) const {
    const std::string_view parameters = group.signature.substr(2);
    if (arguments_.size() != parameters.size()) return {};
    if (group.family == Family::memory) {
      return arguments_[0]->type.is_pointer() ? arguments_[0]->type.element().plain() : Type();
    }
    Type common;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      Type type = arguments_[i]->type;
      if (parameters[i] != 'T') continue;
      if (type.is_vector()) return type;
      if (!is_promotable(type)) return {};
      if (type.is_enum() || type.is_bool()) type = promoted(type);
      if (group.family == Family::standard_math && !type.is_floating())
        type = types_.scalar(Scalar::native_double);
      common = !common || common == type ? type : common_arithmetic(common, type);
    }
    if (group.family == Family::floating && !common.is_floating())
      return scalar_type(Scalar::single);
    return common ? common : int_type();
  }

  Type type_for(char letter, Type general) const {
    const std::size_t width = general.is_vector() ? general->count : 1;
    switch (letter) {
      case 'T':
        return general;
      case 'e':
        return scalar_type(general->scalar);
      case 'i':
        return types_.vector(Scalar::signed_int, width);
      case 'U':
        return types_.vector(unsigned_of(general->scalar), width);
      case 'W':
        return types_.vector(twice_as_wide(general->scalar), width);
      case 'b':
        return general.is_vector() ? mask_type(scope_, general) : int_type();
      case 'n':
        return int_type();
      case 'u':
        return scalar_type(Scalar::unsigned_int);
      case 'z':
        return scope_.world.target.address_bits == 64 ? size_type()
                                                      : scalar_type(Scalar::unsigned_int);
      default:
        return void_type();
    }
  }

  bool fit(const Expr*& argument, char letter, Type general) const {
    if (letter == 'x') return argument->type.is_number() || argument->type.is_vector();
    if (letter == 'P' || letter == 'Q') {
      return argument->type.is_pointer() &&
             argument->type.element().plain() == type_for(letter == 'P' ? 'T' : 'i', general);
    }
    argument = convert_standard(scope_, *argument, type_for(letter, general));
    return argument != nullptr;
  }

  bool is_own(Scalar scalar) const {
    if (!scope_.world.target.uses_own_math || at_.location.origin->file == own_math_file)
      return false;
    if (scalar == Scalar::native_double && is_among(name_, own_for_doubles)) return true;
    return (scalar == Scalar::native_double || scalar == Scalar::single) &&
           is_among(name_, own_for_both);
  }

  const Expr* by_signature(const Group& group, Type general) {
    const std::string_view parameters = group.signature.substr(2);
    if (arguments_.size() != parameters.size() ||
        (!general.is_arithmetic() && !general.is_vector()))
      return nullptr;
    const bool needs_floating =
        group.family == Family::standard_math || group.family == Family::floating;
    if (is_floating(general->scalar) ? group.family == Family::integer : needs_floating)
      return nullptr;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (!fit(arguments_[i], parameters[i], general)) return nullptr;
    }
    if (name_ == "select" && !general.is_vector()) {
      arguments_[2] = &make_convert(scope_, make_convert(scope_, *arguments_[2], bool_type()),
                                    mask_type(scope_, general));
    }
    // C leaves some of their results to the library, so the prelude gives the host's.
    if (is_among(name_, "ilogb remquo") && !general.is_vector() && !at_.location.origin->is_prelude)
      return &call_standard(scope_, at_, name_ == "ilogb" ? "__ilogb" : "__remquo", arguments_);
    if (is_own(general->scalar)) {
      const auto own = scope_.world.arena.keep(std::string(own_math_prefix).append(name_));
      return &call_standard(scope_, at_, own, arguments_);
    }
    const char result = group.signature[0];
    const Expr& call = node(type_for(result, general));
    if (result == 'z') return &make_convert(scope_, call, size_type());
    return result == 'b' && !general.is_vector() ? &make_convert(scope_, call, bool_type()) : &call;
  }

  /// OpenCL's `abs` gives an unsigned result, and the host's a signed one.
  const Expr* absolute() {
    Type type =
        name_ == "abs"
            ? promoted(arguments_[0]->type)
            : types_.written(name_ == "labs" ? Scalar::signed_long : Scalar::signed_long_long, at_);
    if (!type.is_arithmetic() && !type.is_vector()) return nullptr;
    if (!fit(arguments_[0], 'T', type)) return nullptr;
    name_ = is_floating(type->scalar) ? "fabs" : "abs";
    if (name_ == "fabs") return &node(type);
    const Expr& call = node(type_for('U', type));
    return type.is_vector() ? &call : &make_convert(scope_, call, type);
  }

  const Expr* conversion(Type target) {
    const Type source = arguments_[0]->type;
    if (arguments_.size() != 1 || (!source.is_number() && !source.is_vector())) return nullptr;
    const bool suits = name_.starts_with("as_") ? size_of(source) == size_of(target)
                                                : source->count == target->count;
    if (target->scalar == Scalar::demoted_double)
      refuse(at_, in_quotes(name_) + " with 'double' demoted");
    return suits ? &node(target) : nullptr;
  }

  const Expr* transfer(std::size_t width) {
    const bool loads = name_.starts_with("vload");
    if (arguments_.size() != (loads ? 2 : 3) || !arguments_.back()->type.is_pointer())
      return nullptr;
    const Type element = arguments_.back()->type.element();
    if (!element.is_arithmetic() || !fit(arguments_[loads ? 0 : 1], 'z', element)) return nullptr;
    const bool is_half = name_.find("half") != std::string_view::npos;
    const Type vector = types_.vector(is_half ? Scalar::single : element->scalar, width);
    if (loads) return &node(vector);
    return fit(arguments_[0], 'T', vector) ? &node(void_type()) : nullptr;
  }

  const Expr* shuffle() {
    const auto is_vector = [](const Expr* each) { return each->type.is_vector(); };
    if (arguments_.size() != (name_ == "shuffle" ? 2 : 3) ||
        !std::ranges::all_of(arguments_, is_vector))
      return nullptr;
    return &node(types_.vector(arguments_[0]->type->scalar, arguments_.back()->type->count));
  }

  /// Strings stay literals, as OpenCL requires.
  const Expr* print() {
    for (const Expr*& argument : arguments_) {
      if (argument->type.is_class() || argument->type.is_void()) return nullptr;
      const bool is_string =
          argument->kind == Expr::Kind::decay && argument->operand().kind == Expr::Kind::string;
      argument = is_string ? &argument->operand()
                           : &make_convert(scope_, *argument, promoted(argument->type));
    }
    if (arguments_[0]->kind != Expr::Kind::string)
      refuse(at_, "a printf format that is not a literal");
    Expr& call = node(int_type());
    call.has_effects = true;
    return &call;
  }

  Scope& scope_;
  Types& types_;
  const Token& at_;
  std::string_view name_;
  Exprs arguments_;
};

}  // namespace

bool is_builtin(std::string_view name) {
  return find_group(name) != nullptr || is_standard_math(name) || conversion_target(name) ||
         transfer_width(name) || is_among(name, "printf shuffle shuffle2") ||
         is_among(name, constants);
}

bool may_mean_opencl(const Token& use, std::string_view name) {
  return !use.location.origin->is_host_code || is_standard_math(name) ||
         is_among(name,
                  "printf lgamma_r uchar ushort uint ulong get_global_id get_global_size "
                  "get_global_offset "
                  "get_local_id get_local_size get_group_id get_num_groups get_work_dim");
}

bool is_standard_math(std::string_view name) {
  const Group* group = find_group(name);
  if (group != nullptr) return group->family == Family::standard_math;
  return find_float_group(name) != nullptr || is_among(name, "abs labs llabs");
}

const Expr* call_builtin(Scope& scope, const Token& at, std::string_view name,
                         const Exprs& arguments) {
  const auto is_list = [](const Expr* each) { return !each->type; };
  if (!is_builtin(name) || std::ranges::any_of(arguments, is_list)) return nullptr;
  return BuiltinCall(scope, at, name, arguments).resolve();
}

const Expr& builtin_constant(Scope& scope, const Token& at, std::string_view name) {
  if (!is_among(name, constants)) undeclared(at, name);
  Expr& constant =
      new_expr(scope, Expr::Kind::builtin_constant, at, scalar_type(Scalar::unsigned_int));
  constant.text = name;
  constant.may_be_constant = false;
  return constant;
}

}  // namespace bolt::cl::detail::frontend
