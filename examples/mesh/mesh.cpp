// A mesh in one buffer of 1,288 bytes, filled on the host and changed by a kernel.
#include <bolt/cl/algorithm.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <random>
#include <vector>

struct Point {
  int x, y, z;
};
struct Edge {
  int from, to;
  bool operator==(const Edge&) const = default;
};

// clang-format off
BOLT_SCHEMA(Mesh,
  length(int, points),
  array(Point, point, points),
  length(int, vertices),
  array(Edge, vertex, vertices))

BOLT_KERNEL(line_up, (Mesh::view mesh) {
  const size_t i = get_global_id(0);
  mesh.point()[i] = {static_cast<int>(i), 0, 0};
})
// clang-format on

namespace {

void fill_randomly(Mesh::view mesh) {
  std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): repeatable
  const auto below = [&](int limit) { return std::uniform_int_distribution(0, limit - 1)(random); };
  for (Point& point : mesh.point()) point = {below(100), below(100), below(100)};
  for (Edge& edge : mesh.vertex()) edge = {below(mesh.points()), below(mesh.points())};
}

bool is_lined_up(Mesh::const_view mesh) {
  int x = 0;
  return std::ranges::all_of(mesh.point(), [&](Point p) { return p.x == x++ && !p.y && !p.z; });
}

bool report(const char* claim, bool holds) {
  std::cout << claim << ": " << (holds ? "yes" : "NO") << '\n';
  return holds;
}

}  // namespace

int main(int argc, char** argv) try {
  bolt::cl::apply_command_line(argc, argv);
  bolt::cl::schema_buffer<Mesh> mesh(100, 10);
  const bolt::cl::schema_buffer<Mesh> from_layout(bolt::cl::layout_of<Mesh>(100, 10));
  std::cout << bolt::cl::schema_text<Mesh> << '\n' << mesh.layout();

  fill_randomly(mesh);
  const Mesh::const_view seen = mesh;
  const std::vector<Edge> edges(seen.vertex().begin(), seen.vertex().end());

  bolt::cl::compute_context context;
  context.launch(line_up, mesh->points(), mesh);

  // An array of the buffer is a range for the algorithms.
  const int sum_of_x = bolt::cl::transform_reduce(
      seen.point().begin(), seen.point().end(), [](Point p) { return p.x; }, 0, std::plus<>());

  bool ok = report("it takes 1,288 bytes", mesh.layout().bytes() == 1288);
  ok &= report("both routes give one layout", mesh.layout() == from_layout.layout());
  ok &= report("point i is (i, 0, 0)", is_lined_up(seen) && sum_of_x == 4950);
  ok &= report("the edges are unchanged", std::ranges::equal(seen.vertex(), edges));
  std::cout << "copies: " << mesh.copies().to_device << " to the device, " << mesh.copies().to_host
            << " to the host\n";
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << "mesh: " << error.what() << '\n';
  return EXIT_FAILURE;
}
