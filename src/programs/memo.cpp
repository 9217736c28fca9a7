// The memo in front of the program map.
#include <mutex>
#include <type_traits>
#include <unordered_map>
#include <utility>

#include "programs/definitions.h"
#include "programs/program.h"
#include "programs/program_map.h"

namespace bolt::cl::detail {
namespace {

/// Everything that a program depends on, as bytes.
class Key {
 public:
  Key() { bytes_.reserve(512); }

  template <class T>
    requires std::is_scalar_v<T>
  void add(T value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }

  void add(std::string_view text) {
    add(text.size());
    bytes_ += text;
  }

  void add_type(const DeviceType* type) {
    // Copies of Bolt in several shared libraries count ids apart, and may pass types around.
    add(reinterpret_cast<std::uintptr_t>(type));
    add(type == nullptr ? 0U : type->id());
    if (type == nullptr) return;
    const DeviceType::Facts facts = type->facts();
    has_raw_text |= facts.code_may_change || facts.needs != DeviceType::Needs::nothing;
    // Only text that the user computes at run time has no cheaper identity.
    if (facts.code_may_change) {
      CodeList code;
      type->add_code(code);
      for (const Code& piece : code.pieces) add(piece.text);
    }
  }

  void add(const KernelName& name) {
    add(name.function);
    for (const TemplateArgument& argument : name.arguments) {
      if (const auto* text = std::get_if<std::string_view>(&argument)) add(*text);
    }
    for_each_term(name, [this](const Term& term) {
      add(term.kind);
      add(term.form);
      add_type(term.type);
      const DeviceType* iterator = term.range.iterator_type;
      if (iterator != nullptr && iterator->facts().code_may_change) add_type(iterator);
    });
  }

  const std::string& bytes() const { return bytes_; }

  bool has_raw_text = false;

 private:
  std::string bytes_;
};

template <class T>
struct Memo : Belonging {
  Remembered<T>& operator[](const std::string& key) {
    const std::scoped_lock lock(mutex);
    return entries[key];
  }

  std::mutex mutex;
  std::unordered_map<std::string, Remembered<T>> entries;
};

template <class T>
Remembered<T>& memo_entry(const Request& request, const Target& target,
                          std::initializer_list<KernelName> names, const Trial& trial) {
  Key key;
  key.add(target.strategy);
  key.add(target.subgroups.kind);
  key.add(target.subgroups.width);
  key.add(target.limits.has_fp64);
  key.add(request.char_is_signed);
  key.add(request.ctl.getDebugMode());
  key.add(request.ctl.getCompileOptions());
  key.add(request.cl_code);
  key.add(trial.policy);
  key.add(trial.most_local_bytes.value_or(0));
  for (const KernelName& name : names) key.add(name);
  // Raw text finds its names among the blocks of the caller's unit.
  if (key.has_raw_text || !request.cl_code.empty()) key.add(request.unit->id());

  return target.device->belongings.get<Memo<T>>()[key.bytes()];
}

}  // namespace

std::shared_ptr<const Program> find_program(const Request& request, const Target& target,
                                            std::initializer_list<KernelName> names,
                                            const Trial& trial) {
  Remembered<Program>& known = memo_entry<Program>(request, target, names, trial);
  return known.get([&] { return make_program(request, target, names, trial); });
}

std::shared_ptr<const frontend::SortKey> find_sort_key(const Request& request, const Target& target,
                                                       const KernelName& probe) {
  auto& known = memo_entry<frontend::SortKey>(request, target, {probe}, {});
  return known.get([&] { return prove_sort_key(request, target, probe); });
}

}  // namespace bolt::cl::detail
