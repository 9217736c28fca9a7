// A source file as bolt-cxx gives it to the compiler.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cxx/lambdas.h"
#include "cxx/reach.h"

namespace bolt::cl::detail::cxx {

class Rewriting {
 public:
  /// `preprocessed` must outlive it. Throws `frontend::Error` for text beyond its limits.
  Rewriting(std::string_view preprocessed, const std::vector<std::string>& system_folders);

  /// Whether `text()` differs from what was written.
  bool changes_anything() const;
  /// The preprocessed text from `offset` on, with the lambdas rewritten and the declarations
  /// embedded.
  std::string text(std::size_t offset = 0) const;
  /// Where the first change is.
  std::size_t first_offset() const;

  /// Whether these messages of the compiler's point into a lambda that has captures.
  bool may_need_views(std::string_view messages) const;

  /// Rewrites less of the lambdas that `errors` point into, unless `written_errors` do too. Gives
  /// whether there was anything left to give up.
  bool retreat(std::string_view errors, std::string_view written_errors);

  const Outline& outline() const { return outline_; }
  const std::vector<Reached>& reached() const { return reached_; }
  const std::vector<FoundLambda>& lambdas() const { return lambdas_; }

 private:
  /// Each step asks less of the compiler.
  enum class Treatment : std::uint8_t { full, without_guesses, on_host, untouched };

  std::string table() const;
  /// The first line of `messages` that points into the lambda, or nothing.
  std::string_view message_about(const FoundLambda& lambda, std::string_view messages) const;
  void retreat(std::size_t index, std::string_view error);

  Preprocessed file_;
  Outline outline_;
  std::vector<FoundLambda> lambdas_;
  std::vector<Treatment> treatments_;
  std::vector<Reached> reached_;
};

}  // namespace bolt::cl::detail::cxx
