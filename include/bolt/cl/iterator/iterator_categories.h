// The category tags of Bolt's iterators.
#pragma once

#include <iterator>

namespace bolt::cl {

struct device_vector_tag : std::random_access_iterator_tag {};
struct fancy_iterator_tag : std::random_access_iterator_tag {};
struct constant_iterator_tag : fancy_iterator_tag {};
struct counting_iterator_tag : fancy_iterator_tag {};
struct transform_iterator_tag : fancy_iterator_tag {};
struct permutation_iterator_tag : fancy_iterator_tag {};
struct zip_iterator_tag : fancy_iterator_tag {};
struct strided_iterator_tag : fancy_iterator_tag {};
struct discard_iterator_tag : fancy_iterator_tag {};
struct transform_output_iterator_tag : fancy_iterator_tag {};
struct transform_input_output_iterator_tag : fancy_iterator_tag {};
struct tabulate_output_iterator_tag : fancy_iterator_tag {};
struct shuffle_iterator_tag : fancy_iterator_tag {};
struct random_iterator_tag : fancy_iterator_tag {};

}  // namespace bolt::cl
