// How the stages fail, and the budgets that keep hostile input from exhausting stack or time.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "frontend/frontend.h"
#include "frontend/support/token.h"

namespace bolt::cl::detail::frontend {

/// The code breaks a rule of C++. Template substitution may recover from this, but from no other
/// `Error`: passing over an overload that the host accepts would change the program's meaning.
class IllFormed : public Error {
 public:
  using Error::Error;
};

std::string in_quotes(std::string_view text);
/// `file:line`.
std::string place_of(const Token& at);
/// The full message: place, `problem`, and an excerpt with a caret.
std::string describe(const Token& at, std::string_view problem);

[[noreturn]] void ill_formed(const Token& at, std::string_view problem);
[[noreturn]] void fail(const Token& at, std::string_view problem);
/// For valid C++ outside the dialect.
[[noreturn]] void refuse(const Token& at, std::string_view construct);

/// `first` is the first component of the name.
Error::UnknownName unknown_name(const Token& first);
[[noreturn]] void undeclared(const Token& first, std::string_view name);

/// The errors in declarations that may be meant for the host alone, which wait for a use.
class Unreadable {
 public:
  /// Gives false if the declaration at `first` is not of that kind.
  bool put_off(const Token& first, const Error& error);
  /// Throws the error of `scope::name`, if there is one.
  void check(std::string_view scope, std::string_view name) const;

 private:
  std::vector<std::pair<std::string_view, Error>> errors_;
};

/// Bounds one stage's recursion and its total work.
class Budget {
 public:
  /// One level of recursion.
  class [[nodiscard]] Level {
   public:
    explicit Level(std::size_t& depth) : depth_(++depth) {}
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --depth_; }

   private:
    std::size_t& depth_;
  };

  Budget(std::string_view activity, std::size_t max_depth, std::size_t max_steps)
      : activity_(activity), max_depth_(max_depth), max_steps_(max_steps) {}

  Level descend(const Token& at);
  void spend(const Token& at, std::size_t steps = 1);

 private:
  std::string_view activity_;
  std::size_t max_depth_;
  std::size_t max_steps_;
  std::size_t depth_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace bolt::cl::detail::frontend
