// Schemas: layouts, access on both sides, copies, and arrays as ranges.
#include "bolt/cl/schema.h"

#include <cstring>
#include <sstream>

#include "bolt/cl/gather.h"
#include "bolt/cl/lambda.h"
#include "bolt/cl/sort.h"
#include "kernels/support.h"

// clang-format off
// NOLINTBEGIN(modernize-avoid-c-arrays): device code
#define LENGTH 3  // NOLINT(modernize-macro-to-enum): a macro that BOLT_SCHEMA must not trip over
namespace namesake {
BOLT_DEVICE_CODE(struct point { char x; }; struct edge { char from; };)
BOLT_SCHEMA(mesh, length(int, points), array(point, point, points), length(int, vertices), array(edge, vertex, vertices))
}  // namespace namesake

namespace schemas {
BOLT_DEVICE_CODE(
  struct point { int x, y, z; bool operator==(const point&) const = default; };
  struct edge { int from, to; };
  union either { int whole; float real; };
)
BOLT_SCHEMA(mesh, length(int, points), array(point, point, points), length(int, vertices), array(edge, vertex, vertices))

BOLT_SCHEMA(grid,
  length(unsigned char, width), length(std::int64_t, height), value(char, tag), padding(2), value(float[3], origin),
  array(short, cell, width, height, LENGTH), value(either, extra), value(std::int64_t, visits))

BOLT_KERNEL(link, (mesh::view m) {
  const size_t k = get_global_id(0);
  m.vertex()[k] = {m.point()[k].x, m.points() + m.vertices()};
})

BOLT_DEVICE_CODE(inline int last_to(mesh::const_view m) { return m.vertex()[m.vertex().size() - 1].to; })
BOLT_KERNEL(inspect, (mesh::const_view m, bolt::cl::view<int> out) { out[0] = last_to(m); })

BOLT_KERNEL(visit, (grid::view g) {
  const grid::const_view seen = g;
  g.cell()[get_global_id(0)] = static_cast<short>(seen.width() + seen.tag() + seen.extra().whole + static_cast<int>(seen.origin()[2]));
  if (get_global_id(0) == 0) g.visits() += g.height() * static_cast<std::int64_t>(get_global_size(0));
})
}  // namespace schemas
// NOLINTEND(modernize-avoid-c-arrays)
// clang-format on

namespace kernels_test {
namespace {

using bolt::cl::copy_counts, bolt::cl::layout_of, bolt::cl::schema_buffer;
using schemas::grid, schemas::mesh, schemas::point;

TEST(Layout, IsPrintedAndCompared) {
  const bolt::cl::schema_layout layout = layout_of<mesh>(100, 10);
  EXPECT_EQ((std::ostringstream() << layout).str(),
            "mesh: 1288 bytes\n"
            "  offset   bytes  field\n"
            "       0       4  int points = 100\n"
            "       4    1200  point point[100]\n"
            "    1204       4  int vertices = 10\n"
            "    1208      80  edge vertex[10]\n");
  EXPECT_EQ(layout, schema_buffer<mesh>(100, 10).layout());
  EXPECT_NE(layout, layout_of<mesh>(102, 7));
  EXPECT_TRUE(bolt::cl::schema_text<mesh>.starts_with("mesh(length(int, points), array(point,"));
}

TEST(Layout, AlignsAndMultiplies) {
  std::vector<std::size_t> offsets;
  const bolt::cl::schema_layout layout = layout_of<grid>(3, 5);
  for (const auto& field : layout.fields()) offsets.push_back(field.offset);
  EXPECT_EQ(offsets, (std::vector<std::size_t>{0, 8, 16, 17, 20, 32, 124, 128}));
  EXPECT_EQ(layout["cell"].count, 45U);
  EXPECT_EQ(layout_of<grid>(0, 1LL << 62).bytes(), 48U);
}

TEST(Layout, RefusesWhatDoesNotFit) {
  EXPECT_REFUSED(layout_of<mesh>(-1, 0), "'points', of type int, cannot be -1");
  EXPECT_REFUSED(layout_of<grid>(256, 1), "cannot be 256");
  EXPECT_REFUSED(layout_of<grid>(4, 1LL << 62), "'cell' overflows");
  EXPECT_REFUSED(layout_of<grid>(1, 1)["absent"], "no field 'absent'");
  EXPECT_REFUSED(schema_buffer<grid>(255, 1LL << 50), "not enough memory");
  EXPECT_REFUSED(schema_buffer<mesh>(layout_of<grid>(1, 1)), "the layout of schemas::grid");
  EXPECT_REFUSED(schema_buffer<mesh>(layout_of<namesake::mesh>(1, 1)), "namesake::mesh");
}

TEST(SchemaBuffer, HoldsItsLengthsOnEveryRoute) {
  const schema_buffer<mesh> direct(1, 2);
  for (const auto& buffer : {direct, schema_buffer<mesh>(layout_of<mesh>(1, 2))}) {
    Ints words(9);
    ASSERT_EQ(buffer.bytes().size(), 36U);
    std::memcpy(words.data(), buffer.bytes().data(), 36);
    EXPECT_EQ(words, (Ints{1, 0, 0, 0, 2, 0, 0, 0, 0}));
  }
}

MODE_SUITE(Schema);

TEST_P(Schema, ServesAllLengthsWithOneKernel) {
  std::size_t programs = 0;
  for (const int points : {3, 4, 50}) {
    schema_buffer<mesh> m(points, 3);
    m->point()[2].x = 17;
    launch(ctl, schemas::link, 3, m);
    EXPECT_EQ(m->vertex()[2].from, 17);
    EXPECT_EQ(m->vertex()[2].to, points + 3);
    if (programs == 0) programs = bolt::cl::programMap.size();
    EXPECT_EQ(bolt::cl::programMap.size(), programs);
  }
}

TEST_P(Schema, HasEveryKindOfFieldOnBothSides) {
  schema_buffer<grid> g(3, 5);
  g->tag() = 10;
  g->origin()[2] = 200;
  g->extra().whole = 4000;
  launch(ctl, schemas::visit, 45, g);
  EXPECT_EQ(std::ranges::count(g->cell(), 4213), 45);
  EXPECT_EQ(g->visits(), 225);
}

TEST_P(Schema, ArraysAreRanges) {
  schema_buffer<mesh> m(300, 1);
  m->vertex()[0] = {7, 8};
  const auto points = m->point();
  const mesh::const_view seen = m;
  const Ints numbers = iota(300);
  bolt::cl::transform(ctl, numbers.begin(), numbers.end(), points.begin(),
                      BOLT_LAMBDA((seen), (int i) {
                        return schemas::point{i * 7 % 300, i, schemas::last_to(seen)};
                      }));
  bolt::cl::sort(ctl, points.begin(), points.end(),
                 BOLT_LAMBDA((), (schemas::point a, schemas::point b) { return a.x < b.x; }));
  std::vector<point> picked(2);
  const Ints places{7, 299};
  bolt::cl::gather(ctl, places.begin(), places.end(), seen.point().begin(), picked.begin());
  EXPECT_EQ(picked, (std::vector<point>{{7, 1, 8}, {299, 257, 8}}));
  EXPECT_EQ(seen.vertex()[0].from, 7);
  EXPECT_EQ(m.bytes()[m.layout()["vertices"].offset], 1);
}

TEST(SchemaBuffer, ArraysBoundAGathersIndices) {
  control ctl = in_mode(control::SerialCpu);
  ctl.setDebugMode(control::debug::Assert);
  const schema_buffer<mesh> m(3, 10);
  std::vector<point> picked(1);
  const auto pick = [&](const Ints& place) {
    bolt::cl::gather(ctl, place.begin(), place.end(), m->point().begin() + 1, picked.begin());
  };
  for (const int place : {-1, 1}) EXPECT_NO_THROW(pick({place}));
  for (const int place : {-2, 2}) EXPECT_THROW(pick({place}), bolt::cl::assertion_error);
}

TEST(SchemaBuffer, IsCopiedOnlyWhenTheOtherSideNeedsIt) {
  schema_buffer<mesh> m(4, 4);
  const mesh::const_view seen = m;
  device_vector<int> out(1);
  bolt::cl::compute_context context(device());
  m->point()[0].x = 1;
  EXPECT_EQ(m.copies(), (copy_counts{0, 0}));

  context.launch(schemas::inspect, 1, m, out);
  EXPECT_EQ(seen.point()[0].x, 1);
  EXPECT_EQ(m.copies(), (copy_counts{1, 0}));

  for (int round = 0; round < 3; ++round) context.launch(schemas::link, 4, m);
  EXPECT_EQ(m->points(), 4);
  EXPECT_EQ(m.copies(), (copy_counts{1, 0}));

  EXPECT_EQ(seen.vertex()[0].from, 1);
  context.launch(schemas::inspect, 1, m, out);
  EXPECT_EQ(out[0], 8);
  EXPECT_EQ(m.copies(), (copy_counts{1, 1}));

  m->vertex()[3].to = 5;
  context.launch(schemas::inspect, 1, m, out);
  EXPECT_EQ(out[0], 5);
  EXPECT_EQ(m.copies(), (copy_counts{2, 1}));
}

}  // namespace
}  // namespace kernels_test
