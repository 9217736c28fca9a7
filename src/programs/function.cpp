#include "bolt/cl/function.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <mutex>
#include <utility>

#include "bolt/cl/detail/error.h"
#include "programs/definitions.h"

namespace bolt::cl::detail {
namespace {

/// An empty functor around the user's function. Each has a namespace to itself, so that two
/// functions of one name can meet in a call.
class FunctionType final : public DeviceType {
 public:
  FunctionType(std::string scope, Code code, const std::vector<const DeviceType*>& signature)
      : DeviceType(1, 1), scope_(std::move(scope)), code_(std::move(code)) {
    for (const DeviceType* type : signature) type->add_code(types_);
  }

  std::string name() const override { return scope_ + "::bolt_functor"; }

  void add_code(CodeList& list) const override {
    for (const Code& piece : types_.pieces) list.add(piece);
    std::ranges::copy(types_.opaque_enums, std::back_inserter(list.opaque_enums));
    list.add(code_);
  }

  Facts facts() const override {
    Facts facts = DeviceType::facts();
    facts.needs = std::max(facts.needs, Needs::device);
    return facts;
  }

 private:
  std::string scope_;
  Code code_;
  CodeList types_;
};

/// Casts between an enumeration that has no device code and the integer that the text takes for it.
std::string converted(const DeviceType& type, const std::string& value,
                      std::string (DeviceType::*target)() const) {
  if (type.name() == type.plain_name()) return value;
  return "static_cast<" + (type.*target)() + ">(" + value + ")";
}

std::string functor_calling(std::string_view name,
                            const std::vector<const DeviceType*>& signature) {
  std::string parameters;
  std::string arguments;
  for (std::size_t i = 1; i < signature.size(); ++i) {
    const std::string separator = i > 1 ? ", " : "";
    const std::string argument = "bolt_argument_" + std::to_string(i);
    parameters.append(separator).append(signature[i]->name()).append(" ").append(argument);
    arguments.append(separator).append(converted(*signature[i], argument, &DeviceType::plain_name));
  }
  return "struct bolt_functor { " + signature[0]->name() + " operator()(" + parameters +
         ") const { return " +
         converted(*signature[0], std::string(name) + "(" + arguments + ")", &DeviceType::name) +
         "; } };";
}

}  // namespace

const DeviceType& function_type(std::string_view name, std::string_view text,
                                const std::vector<const DeviceType*>& signature) {
  const std::string body =
      std::string(without_byte_order_mark(text)) + "\n" + functor_calling(name, signature);

  static auto& mutex = *new std::mutex;
  static auto& types = *new std::map<std::string, FunctionType>;
  const std::scoped_lock lock(mutex);
  if (const auto known = types.find(body); known != types.end()) return known->second;

  const std::string scope = unique_name("bolt_function_", {body});
  Code code{.text = "namespace " + scope + " {\n#line 1\n" + body + "\n}",
            .file = "function " + std::string(name),
            .line = 1};
  return types.try_emplace(body, scope, std::move(code), signature).first->second;
}

void throw_function_needs_device() {
  throw Error(CL_INVALID_OPERATION,
              "a bolt::cl::function exists only as device code, so it cannot run on the host; use "
              "the OpenCL or Automatic run mode");
}

}  // namespace bolt::cl::detail
