// Bolt's names for the standard's iterator traits.
#pragma once

#include <iterator>
#include <type_traits>

#include "bolt/cl/iterator/iterator_categories.h"

namespace bolt::cl {

template <class It>
struct iterator_traits : std::iterator_traits<It> {};

template <class It>
struct iterator_value : std::type_identity<typename iterator_traits<It>::value_type> {};

template <class It>
struct iterator_reference : std::type_identity<typename iterator_traits<It>::reference> {};

template <class It>
struct iterator_pointer : std::type_identity<typename iterator_traits<It>::pointer> {};

template <class It>
struct iterator_difference : std::type_identity<typename iterator_traits<It>::difference_type> {};

template <class It>
struct iterator_category : std::type_identity<typename iterator_traits<It>::iterator_category> {};

/// The category of the iterator that reaches memory, underneath any adaptors.
template <class It>
struct memory_system : iterator_category<It> {};

template <class It>
  requires requires { typename It::memory_system; }
struct memory_system<It> : std::type_identity<typename It::memory_system> {};

}  // namespace bolt::cl
