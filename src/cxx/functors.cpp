#include "cxx/functors.h"

#include <utility>

namespace bolt::cl::detail::cxx {

FoundLambda& Functors::add(FoundLambda lambda) {
  const At at = lambda.all.begin;
  return lambdas_[at] = std::move(lambda);
}

std::vector<Range> Functors::arguments_in(Range list) const {
  std::vector<Range> arguments;
  for (; !list.empty(); list.begin = arguments.back().end + 1) {
    const auto lambda = lambdas_.find(list.begin);
    const At rest = lambda == lambdas_.end() ? list.begin : lambda->second.all.end;
    arguments.push_back({list.begin, file_.item_end({rest, list.end})});
  }
  return arguments;
}

/// Without the parentheses, braces, `std::move` or `std::forward` around it.
Range Functors::bare(Range value) const {
  while (value.size() > 2) {
    const Path path = path_at(file_, value);
    const At open = is_among(path.name, "move forward") ? path.all.end : value.begin;
    if (!file_.is(open, "( {") || file_.after(open) != value.end) break;
    value = file_.inside(open);
  }
  return value;
}

FoundLambda* Functors::lambda_that_is(Range value) {
  value = bare(value);
  if (const auto found = lambdas_.find(value.begin); found != lambdas_.end()) {
    return found->second.all.end == value.end ? &found->second : nullptr;
  }
  const LocalName* name = value.size() == 1 ? names_.find(value.begin) : nullptr;
  return name != nullptr ? name->lambda : nullptr;
}

void Functors::give_to_bolt(FoundLambda& lambda) {
  const auto level = file_.budget().descend(file_[lambda.all.begin]);
  if (!functors_.insert(&lambda).second) return;
  for (const LocalName& held : held_[&lambda]) {
    calls_.add_forwarder(held.parameter_of);
    if (held.lambda != nullptr) give_to_bolt(*held.lambda);
  }
}

bool Functors::names_function(Range argument) {
  argument.begin += file_.is(argument.begin, "&");
  const Path path = path_at(file_, argument);
  if (path.name.empty() || path.all.end != argument.end) return false;
  const LocalName* local = path.last == argument.begin ? names_.find(path.last) : nullptr;
  return local != nullptr&& local->kind != LocalName::Kind::import
             ? local->kind == LocalName::Kind::static_member&& local->is_callable
             : calls_.names_function(path);
}

std::vector<Range> Functors::give_to_bolt(Range arguments, Calls::Callee callee) {
  std::vector<Range> functions;
  for (Range argument : arguments_in(arguments)) {
    argument = bare(argument);
    if (FoundLambda* lambda = lambda_that_is(argument)) {
      give_to_bolt(*lambda);
    } else if (callee == Calls::Callee::takes_functors && names_function(argument)) {
      functions.push_back(argument);
    } else {
      const bool is_pack = argument.size() > 1 && file_.is(argument.end - 1, "...");
      if (is_pack) argument = bare({argument.begin, argument.end - 1});
      if (const LocalName* name = argument.size() == 1 ? names_.find(argument.begin) : nullptr)
        calls_.add_forwarder(name->parameter_of);
    }
  }
  return functions;
}

std::vector<FoundLambda> Functors::take() {
  std::vector<FoundLambda> found;
  for (auto& [at, lambda] : lambdas_) {
    if (functors_.contains(&lambda)) found.push_back(std::move(lambda));
  }
  return found;
}

}  // namespace bolt::cl::detail::cxx
