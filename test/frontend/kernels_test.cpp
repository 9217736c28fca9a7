// Which kernels a unit gives, and how their arguments travel.
#include "translating.h"

namespace bolt::cl::detail::frontend {
namespace {

/// Such as `k(buffer, value 4)`.
std::string signatures_of(const Unit& unit) {
  std::string text;
  for (const Kernel& kernel : translate(unit).kernels) {
    text += kernel.name + '(';
    for (const Parameter& parameter : kernel.parameters) {
      if (!text.ends_with('(')) text += ", ";
      switch (parameter.kind) {
        case Parameter::Kind::value:
          text += "value " + std::to_string(parameter.size);
          break;
        case Parameter::Kind::value_in_buffer:
          text += "indirect " + std::to_string(parameter.size);
          break;
        case Parameter::Kind::buffer:
          text += "buffer";
          break;
        case Parameter::Kind::local_memory:
          text += "local";
          break;
      }
    }
    text += ')';
  }
  return text;
}

TEST(Kernels, TakeScalarsStructsAndPointers) {
  EXPECT_EQ(
      signatures_of(unit_of(R"(
      struct Edge { char bytes[128]; }; struct Large { char bytes[129]; }; struct Empty {};
      __kernel void k(bool, long long, float3, Empty, Edge, Large, global int*, constant int*, __local int*) {})")),
      "k(value 1, value 8, value 16, value 1, value 128, indirect 129, buffer, buffer, local)");
}

TEST(Kernels, ReportTheLocalMemoryThatTheyUse) {
  const Translation translation = translate(unit_of(R"(
      kernel void none() {}
      kernel void some() {
        local char bytes[3]; local int unused[100]; local long words[10];
        words[0] = bytes[0];
      })"));
  EXPECT_EQ(translation.kernels.at(0).local_bytes, 0U);
  EXPECT_EQ(translation.kernels.at(1).local_bytes, 88U);
}

TEST(Kernels, TakeSpreadClassesMemberByMember) {
  Unit unit = unit_of(R"(
      struct Functor {};
      struct [[bolt::spread]] None {};
      template <class T> struct [[bolt::spread]] Array { global T* data; ulong offset; };
      template <class A, class F> struct [[bolt::spread]] View { None none; A base; F f; };
      template <class V> kernel void k(V, int) {})");
  unit.entries = {{"first", "k<View<Array<int>, Functor>>"}, {"second", "k<None>"}};
  EXPECT_EQ(signatures_of(unit), "first(buffer, value 8, value 1, value 4)second(value 4)");
}

TEST(Kernels, RefuseHiddenPointers) {
  EXPECT_TRUE(contains(error_of("struct S { global int* p; }; kernel void k(S s) {}"),
                       "a pointer inside the kernel argument 'S'"));
  EXPECT_TRUE(contains(error_of("struct S { int* p; }; kernel void k(global S* s) {}"),
                       "a pointer inside"));
  EXPECT_TRUE(contains(error_of("kernel void k(int& x) {}"), "the kernel argument 'int&'"));
}

TEST(Kernels, AreInstantiatedAsBoltSpelledIt) {
  EXPECT_EQ(signatures_of(unit_of(R"(
      template <class T, class F> kernel void f(global T* data, local T* scratch, F op) {}
      template __attribute__((mangled_name(aInstantiated))) kernel void f<int, char>(global int*, local int*, char);
      template __attribute__((mangled_name(bInstantiated))) kernel void f(global float* x, local float* y, long op);)")),
            "aInstantiated(buffer, local, value 1)bInstantiated(buffer, local, value 8)");
}

TEST(Kernels, HaveAttributesWithConstantArguments) {
  Unit unit = unit_of(
      "template <int N> kernel __attribute__((reqd_work_group_size(2 * N, 1, 1))) void f() {}");
  unit.entries = {{"g", "f<32>"}};
  EXPECT_TRUE(contains(translate(unit).opencl_c,
                       "__attribute__((reqd_work_group_size(64, 1, 1))) void g(void)"));
  unit.entries.push_back({"g", "f<1>"});
  EXPECT_TRUE(contains(error_of(unit), "two kernels are named 'g'"));
  unit.entries = {{"g", "f<int>"}};
  EXPECT_TRUE(contains(error_of(unit), "no kernel 'f' takes these template arguments"));
}

TEST(Library, DoesNotSeeTheProgramsNames) {
  Unit unit = unit_of("struct uint2 {}; int min(int, int); namespace library { int helper(int); }");
  unit.library = {{"library.cl", 1, R"(namespace library {
      int helper(long) { return 1; }
      template <class T> kernel void k(global T* out) { uint2 v = 0; *out = min(*out, 1) + helper(*out) + v.x; } })"}};
  unit.entries = {{"k", "library::k<int>"}};
  EXPECT_EQ(error_of(unit), "");
}

TEST(Library, MovesBytesInABytewiseNamespace) {
  const std::string awkward =
      "struct A { const int a; A(int); A(const A&) = delete; void operator=(int); };";
  const std::string uses =
      "struct Pair { A a; }; A same(const A& a) { return a; } kernel void k(global A* p) { A x, "
      "y[2]; Pair z; x = p[0]; p[1] = same(x); }";
  EXPECT_EQ(
      error_of(awkward + "namespace [[bolt::bytewise]] n {} namespace n::inner {" + uses + "}"),
      "");
  EXPECT_TRUE(contains(error_of(awkward + uses), "no match for 'A' with ()"));
}

}  // namespace
}  // namespace bolt::cl::detail::frontend
