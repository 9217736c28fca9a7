# Compiles misuse_test.cpp with COMMAND, and holds the compiler's errors against the calls in it.
set(problems
  an_output_is_read_only
  an_output_iterator_cannot_bound_a_range
  the_arguments_fit_no_form
  first_and_last_must_have_one_type
  an_output_is_read_only
  the_functor_does_not_take_these_items
  the_arguments_fit_no_form_or_the_items_lack_an_operator)

execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C ${COMMAND} ERROR_VARIABLE errors)
# Clang names the result of the last overload in a line of its own.
string(REGEX REPLACE "error: (calling '[a-z]+' with incomplete return type)" "\\1" errors "${errors}")
list(TRANSFORM problems PREPEND "misuse::")
# Clang 22 does not name that result at all.
if(errors MATCHES "call to deleted function")
  list(TRANSFORM problems REPLACE "misuse::the_arguments_fit_no_form$" "explicitly deleted")
endif()
list(JOIN problems ".*error: .*" expected)
string(REGEX MATCHALL "error: " found "${errors}")
list(LENGTH found found_count)
list(LENGTH problems count)
if(NOT found_count EQUAL count OR NOT errors MATCHES "${expected}")
  message(FATAL_ERROR "Expected one error for each of ${count} calls, but got:\n${errors}")
endif()
