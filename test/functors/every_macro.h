// Every macro that may stand in a header, once with a trailing `;` and once without. Two
// translation units include this.
#pragma once

#include <string>

#include "bolt/cl/clcode.h"
#include "bolt/cl/device_vector.h"
#include "bolt/cl/functional.h"
#include "bolt/cl/iterator/constant_iterator.h"
#include "bolt/cl/iterator/permutation_iterator.h"
#include "bolt/cl/iterator/transform_iterator.h"

#define HOST_STEP 3

// clang-format off
// `point` and `square` are also names that a library might want for itself.
BOLT_FUNCTOR(point, struct point { int x, y; };);
BOLT_FUNCTOR(square, struct square { int operator()(int v) const { return v * v + HOST_STEP; } };)
BOLT_FUNCTOR(vec2, struct vec2 { float x, y; };);
BOLT_FUNCTOR(Negated<int>, template <class T> struct Negated { T operator()(T v) const { return -v; } };)

BOLT_TEMPLATE_FUNCTOR1(One, int, template <class T> struct One { T v = 1; };)
BOLT_TEMPLATE_FUNCTOR2(Two, int, float, template <class T> struct Two { T v = 2; };)
BOLT_TEMPLATE_FUNCTOR3(Three, int, float, short, template <class T> struct Three { T v = 3; };)
BOLT_TEMPLATE_FUNCTOR4(Four, int, float, short, cl_long, template <class T> struct Four { T v = 4; };)
BOLT_TEMPLATE_FUNCTOR1(Five, int, template <class T> struct Five { T v = 5; };);
BOLT_TEMPLATE_FUNCTOR2(Six, int, float, template <class T> struct Six { T v = 6; };);
BOLT_TEMPLATE_FUNCTOR3(Seven, int, float, short, template <class T> struct Seven { T v = 7; };);
BOLT_TEMPLATE_FUNCTOR4(Eight, int, float, short, cl_long, template <class T> struct Eight { T v = 8; };);

BOLT_TEMPLATE_REGISTER_NEW_TYPE(One, int, point)
BOLT_TEMPLATE_REGISTER_NEW_TYPE(bolt::cl::plus, int, point);

BOLT_CREATE_TYPENAME(bolt::cl::device_vector<point>::iterator)
BOLT_CREATE_CLCODE(bolt::cl::device_vector<point>::iterator, bolt::cl::deviceVectorIteratorTemplate)
BOLT_CREATE_TYPENAME(bolt::cl::constant_iterator<point>);
BOLT_CREATE_CLCODE(bolt::cl::constant_iterator<point>, bolt::cl::deviceConstantIterator);

BOLT_TEMPLATE_REGISTER_NEW_ITERATOR(bolt::cl::device_vector, int, vec2)
BOLT_TEMPLATE_REGISTER_NEW_ITERATOR(bolt::cl::device_vector, point, square);

BOLT_TEMPLATE_REGISTER_NEW_TRANSFORM_ITERATOR(square, int)
// `square` cannot take a `point`, so the macro must not instantiate the iterator.
BOLT_TEMPLATE_REGISTER_NEW_TRANSFORM_ITERATOR(square, point);

BOLT_TEMPLATE_REGISTER_NEW_PERMUTATION_ITERATOR(bolt::cl::device_vector<point>::iterator, bolt::cl::device_vector<int>::iterator)
BOLT_TEMPLATE_REGISTER_NEW_PERMUTATION_ITERATOR(bolt::cl::device_vector<vec2>::iterator, bolt::cl::device_vector<int>::iterator);

BOLT_CREATE_DEFINE(WidthTag, DEVICE_WIDTH, 40 + 2)
BOLT_CREATE_DEFINE(OtherWidthTag, DEVICE_WIDTH, 7);

BOLT_CREATE_CODE_SNIPPET(TripleTag, inline int triple(int v) { return 3 * v; })
BOLT_CREATE_CODE_SNIPPET(HalveTag, inline int halve(int v) { return v / 2; });

BOLT_FUNCTOR(UsesAll,
  struct UsesAll {
    int operator()(int v) const {
      const point p = {triple(v), halve(v)};
      return Negated<int>()(square()(p.x) + p.y) + One<int>().v + Two<short>().v + Three<int>().v +
             Four<int>().v + Five<int>().v + Six<int>().v + Seven<int>().v + Eight<int>().v;
    }
  };
)
// clang-format on

/// Adds the dependencies of `UsesAll` from the other translation unit, and gives its code there.
std::string prepare_in_second_unit();
