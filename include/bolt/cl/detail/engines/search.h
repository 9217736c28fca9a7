// The search engine: it puts a question of bounds.h to a sorted range.
#pragma once

#include <algorithm>
#include <cstddef>

#include "bolt/cl/detail/accessors/order.h"
#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/shared/bounds.h"

namespace bolt::cl::detail::on_device {
void search(const Request& request, Index count, Term& in, Term& value, Term& question, Term& out);
/// `count` may be zero.
void search_each(const Request& request, Index count, Term& in, Index value_count, Term& values,
                 Term& question, Term& out);
}  // namespace bolt::cl::detail::on_device

namespace bolt::cl::detail::engines {

/// The answer for one value, as the call's result.
template <class In, class Value, class Question, class T = typename Question::item_type>
T search(const Request& request, Index count, const In& in, const Value& value, Question question) {
  Result<T> found(request, T());
  if (count == 0) return *found;
  Term in_term = detail::describe(in);
  Term value_term = detail::describe(value);
  Term question_term = detail::describe(question);
  const Path path = dispatch(
      request, Work::searching, count, {&in_term, &value_term, &question_term}, [&](Sizes sized) {
        Term out_term = detail::describe(detail::result_sink(&*found));
        on_device::search(request, sized(count), in_term, value_term, question_term, out_term);
      });
  if (path == Path::device) return *found;

  on_host::Mappings mapped;
  auto items = mapped(in);
  return found.set(question(accessors::Bisection(), count, items, value));
}

/// `out[i]` is the answer for `values[i]`.
template <class In, class Values, class Question, class Out>
void search_each(const Request& request, Index count, const In& in, Index value_count,
                 const Values& values, const Question& question, const Out& out) {
  if (value_count == 0) return;
  Term in_term = detail::describe(in);
  Term value_term = detail::describe(values);
  Term question_term = detail::describe(question);
  Term out_term = detail::describe(out);
  const Path path =
      dispatch(request, Work::streaming_at_once, std::max(count, value_count),
               {&in_term, &value_term, &question_term, &out_term}, [&](Sizes sized) {
                 on_device::search_each(request, sized(count), in_term, sized(value_count),
                                        value_term, question_term, out_term);
               });
  if (path == Path::device) return;
  on_host::Mappings mapped;
  const auto chunks = on_host::Chunks::for_path(path, value_count);
  const auto search_chunk = [&](std::size_t chunk, auto items, auto sought, Question ask,
                                auto answers) {
    for (Index i = chunks.first(chunk), last = chunks.last(chunk); i < last; ++i) {
      answers.store(i, ask(accessors::Bisection(), count, items, sought.load(i)));
    }
  };
  on_host::for_each_chunk(chunks, search_chunk, mapped(in), mapped(values), question, mapped(out));
}

}  // namespace bolt::cl::detail::engines
