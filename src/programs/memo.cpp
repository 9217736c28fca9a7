// The memo in front of the program map.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <mutex>
#include <span>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "bolt/cl/detail/compiler.h"
#include "programs/definitions.h"
#include "programs/program.h"
#include "programs/program_map.h"

namespace bolt::cl::detail {
namespace {

using Word = std::uint64_t;
using Words = std::span<const Word>;

/// Everything that a program depends on, as words.
class Key {
 public:
  template <class T>
    requires std::is_scalar_v<T>
  void add(T value) {
    *append(1) = static_cast<Word>(value);
  }

  void add(std::string_view text) {
    const std::size_t length = (text.size() + sizeof(Word) - 1) / sizeof(Word);
    Word* const words = append(1 + length);
    words[length] = 0;
    words[0] = text.size();
    if (!text.empty()) std::memcpy(words + 1, text.data(), text.size());
  }

  void add_type(const DeviceType* type) {
    // Copies of Bolt in several shared libraries count ids apart, and may pass types around.
    add(reinterpret_cast<std::uintptr_t>(type));
    // Accessors often have the type of their first part.
    if (type == nullptr || std::exchange(last_type_, type) == type) return;
    add(type->id());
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
      term.kind == Term::Kind::accessor ? add(term.form) : add(~static_cast<Word>(term.kind));
      add_type(term.type);
      const DeviceType* iterator = term.range.iterator_type;
      if (iterator != nullptr && iterator->facts().code_may_change) add_type(iterator);
    });
  }

  Words words() const { return {first_, next_}; }

  bool has_raw_text = false;

 private:
  Word* append(std::size_t count) {
    if (std::cmp_greater(count, last_ - next_)) grow(count);
    return std::exchange(next_, next_ + count);
  }

  BOLT_DETAIL_NOINLINE void grow(std::size_t count) {
    const std::size_t size = words().size();
    if (large_room_.empty()) large_room_.assign(first_, next_);
    large_room_.resize(2 * (size + count));
    first_ = large_room_.data();
    next_ = first_ + size;
    last_ = first_ + large_room_.size();
  }

  // A small vector would clear its room. Counts would be read again after each word is stored.
  std::array<Word, 256> usual_room_;
  std::vector<Word> large_room_;
  Word* first_ = usual_room_.data();
  Word* next_ = first_;
  Word* last_ = first_ + usual_room_.size();
  const DeviceType* last_type_ = nullptr;
};

/// The hash and the equality of keys. The standard hash of bytes takes four times as long.
struct ByWords {
  using is_transparent = void;

  std::size_t operator()(Words words) const {
    Word hash = 0;
    for (const Word word : words) hash = std::rotl(hash, 7) + word;
    return hash;
  }
  bool operator()(Words a, Words b) const {
    return std::equal(a.data(), a.data() + a.size(), b.data(), b.data() + b.size());
  }
};

template <class T>
struct Memo : Belonging {
  Remembered<T>& operator[](Words key) {
    const std::scoped_lock lock(mutex);
    const auto known = entries.find(key);
    return known != entries.end() ? known->second : entries[{key.begin(), key.end()}];
  }

  std::mutex mutex;
  std::unordered_map<std::vector<Word>, Remembered<T>, ByWords, ByWords> entries;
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
  for (const Index number : trial.policy) key.add(number);
  key.add(trial.most_local_bytes.value_or(0));
  for (const KernelName& name : names) key.add(name);
  // Raw text finds its names among the blocks of the caller's unit.
  if (key.has_raw_text || !request.cl_code.empty()) key.add(request.unit->id());

  return target.device->belongings.get<Memo<T>>()[key.words()];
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
