// Which of a function's lambdas reach Bolt: as arguments, through variables, or as captures.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "cxx/calls.h"
#include "cxx/lambdas.h"

namespace bolt::cl::detail::cxx {

class Functors {
 public:
  Functors(const Preprocessed& file, Calls& calls, LocalNames& names)
      : file_(file), calls_(calls), names_(names) {}

  /// It is none of the functors yet.
  FoundLambda& add(FoundLambda lambda);
  std::size_t count() const { return lambdas_.size(); }

  /// Null unless `value` is a lambda, or a variable that plainly holds one.
  FoundLambda* lambda_that_is(Range value);
  /// Notes what a name means that `holder` imports.
  void hold(const FoundLambda& holder, const LocalName& held) { held_[&holder].push_back(held); }

  /// Makes a functor of the lambda, and of those that it holds.
  void give_to_bolt(FoundLambda& lambda);
  /// The same for a call's arguments. Gives those that name functions, which have no lambda yet.
  std::vector<Range> give_to_bolt(Range arguments, Calls::Callee callee);

  /// In order.
  std::vector<FoundLambda> take();

 private:
  std::vector<Range> arguments_in(Range list) const;
  Range bare(Range value) const;
  bool names_function(Range argument);

  const Preprocessed& file_;
  Calls& calls_;
  LocalNames& names_;
  std::map<At, FoundLambda> lambdas_;
  std::map<const FoundLambda*, std::vector<LocalName>> held_;
  std::set<const FoundLambda*> functors_;
};

}  // namespace bolt::cl::detail::cxx
