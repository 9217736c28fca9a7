#include "cxx/lambda_shapes.h"

#include <algorithm>
#include <vector>

namespace bolt::cl::detail::cxx {
namespace {

/// From after the captures. Gives the range's end if there is none.
At opening_brace(const Preprocessed& file, Range rest) {
  At at = file.after_angles(rest.begin, rest.end).value_or(rest.begin);
  for (; at < rest.end && !file.is(at, "{");
       at = file.after_angles(at, rest.end).value_or(file.after(at))) {
    if (file.is(at, "; , =")) return rest.end;
    // The braces of a requires-expression.
    if (file.is(at, "requires") && file.is(at - 1, "requires && ||"))
      at = file.find({at, rest.end}, "{");
  }
  return std::min(at, rest.end);
}

LambdaShape with_signature(const Preprocessed& file, LambdaShape lambda, At brace) {
  At at = lambda.body.begin;
  lambda.head = {at + 1, file.after_angles(at, brace).value_or(at + 1) - 1};
  at = file.find({lambda.head.empty() ? at : lambda.head.end + 1, brace}, "( mutable noexcept ->");
  if (file.is(at, "(")) lambda.parameters = file.inside(at);
  lambda.suffix = {file.is(at, "(") ? file.after(at) : at, brace};
  return lambda;
}

// `make_lambda([] { return LambdaText{"", __PRETTY_FUNCTION__, CODE}; },
//              [](...) { return [&] BODY; }, CAPTURES)`
std::optional<LambdaShape> marked_lambda(const Preprocessed& file, Range range) {
  const At open = range.begin + 8;
  const At end = file.after(open);
  const std::vector<Range> parts = file.items(file.inside(open));
  if (parts.size() < 2 || end > range.end) return std::nullopt;
  const std::vector<Range> fields =
      file.items(file.inside(file.find(file.inside(file.find(parts[0], "{")), "{")));
  const Range bind = file.inside(file.find(parts[1], "{"));
  const Range body{bind.begin + 4, bind.end - 1};
  if (fields.size() != 3 || bind.size() < 7 || bind.end > range.end) return std::nullopt;
  const At brace = opening_brace(file, body);
  if (brace == body.end) return std::nullopt;
  return with_signature(file,
                        {.all = {range.begin, end},
                         .captures = {parts[1].end + 1, end - 1},
                         .body = body,
                         .code = fields[2]},
                        brace);
}

}  // namespace

std::optional<LambdaShape> lambda_at(const Preprocessed& file, Range range, bool is_first) {
  const At at = range.begin;
  if (file.is(at, "::") && file.is(at + 7, "make_lambda") && file.is(at + 1, "bolt"))
    return marked_lambda(file, range);
  const bool follows_operand = !is_first && (file[at - 1].kind == Token::Kind::punctuator
                                                 ? file.is(at - 1, ") ] } > >>")
                                                 : !file.is(at - 1, "return co_return co_yield"));
  if (!file.is(at, "[") || file.is(at + 1, "[") || follows_operand) return std::nullopt;
  const At brace = opening_brace(file, {file.after(at), range.end});
  if (brace == range.end) return std::nullopt;
  const At end = file.after(brace);
  return with_signature(file, {{at, end}, file.inside(at), {file.after(at), end}}, brace);
}

}  // namespace bolt::cl::detail::cxx
