// The distances from one vertex of a random sparse graph, a level at a time. Its argument is the
// number of vertices.
#include <bolt/cl/algorithm.h>

#include <chrono>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

namespace {
namespace bc = bolt::cl;
using Ints = bc::device_vector<int>;
using Clock = std::chrono::steady_clock;

constexpr int edges_per_vertex = 8;
constexpr int unreached = -1;

/// Vertex v's edges lead to `targets[offsets[v]]` up to `targets[offsets[v + 1]]`.
struct Graph {
  Ints offsets;
  Ints targets;
};

Graph random_graph(int vertices) {
  const std::size_t edges = static_cast<std::size_t>(vertices) * edges_per_vertex;
  Graph graph{Ints(static_cast<std::size_t>(vertices) + 1), Ints(edges)};
  Ints sources(edges);
  bc::copy_n(bc::make_uniform_iterator(1, 0, vertices - 1), edges, sources.begin());
  bc::copy_n(bc::make_uniform_iterator(2, 0, vertices - 1), edges, graph.targets.begin());
  bc::ranges::sort(sources);
  const bc::counting_iterator<int> numbers(0);
  bc::lower_bound(sources.begin(), sources.end(), numbers, numbers + vertices + 1,
                  graph.offsets.begin());
  return graph;
}

class DeviceSearch {
 public:
  explicit DeviceSearch(const Graph& graph) : graph_(graph) {}

  const Ints& distances_from(int start) {
    bc::ranges::fill(distances_, unreached);
    bc::fill_n(frontier_.begin(), 1, start);
    auto last = frontier_.begin() + 1;
    for (int level = 0; last != frontier_.begin(); ++level) {
      bc::fill(at(distances_.begin(), frontier_.begin()), at(distances_.begin(), last), level);
      const auto reached = follow_edges(last);
      const auto fresh =
          bc::copy_if(neighbours_.begin(), reached, at(distances_.begin(), neighbours_.begin()),
                      edges_.begin(), [](int distance) { return distance == unreached; });
      bc::sort(edges_.begin(), fresh);
      last = bc::unique_copy(edges_.begin(), fresh, frontier_.begin());
    }
    return distances_;
  }

 private:
  template <class Items, class Indices>
  static bc::permutation_iterator<Items, Indices> at(Items items, Indices indices) {
    return {items, indices};
  }

  /// Lists the targets of all the frontier's edges in `neighbours_`, and returns their end.
  Ints::iterator follow_edges(Ints::iterator last) {
    const auto size = last - frontier_.begin();
    const auto edges_end = at(graph_.offsets.begin() + 1, frontier_.begin());
    const auto list_ends = list_ends_.begin();
    bc::transform(edges_end, edges_end + size, at(graph_.offsets.begin(), frontier_.begin()),
                  list_ends, bc::minus<int>());
    bc::inclusive_scan(list_ends, list_ends + size, list_ends);
    const int total = list_ends[size - 1];

    // Each place in the list finds its vertex, and from that its edge.
    const bc::counting_iterator<int> places(0);
    const auto owners = neighbours_.begin();
    bc::upper_bound(list_ends, list_ends + size, places, places + total, owners);
    bc::transform(places, places + total, at(list_ends, owners), at(edges_end, owners),
                  edges_.begin(),
                  [](int place, int list_end, int end) { return end - (list_end - place); });
    bc::gather(edges_.begin(), edges_.begin() + total, graph_.targets.begin(), neighbours_.begin());
    return neighbours_.begin() + total;
  }

  const Graph& graph_;
  Ints distances_ = Ints(graph_.offsets.size() - 1);
  Ints frontier_ = Ints(distances_.size());
  Ints list_ends_ = Ints(distances_.size());
  Ints edges_ = Ints(graph_.targets.size());
  Ints neighbours_ = Ints(graph_.targets.size());
};

std::vector<int> search_on_host(const std::vector<int>& offsets, const std::vector<int>& targets,
                                int start) {
  std::vector<int> distances(offsets.size() - 1, unreached);
  const auto distance = distances.begin();
  std::vector<int> queue{start};
  distance[start] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const int vertex = queue[next];
    for (int edge = offsets.begin()[vertex]; edge < offsets.begin()[vertex + 1]; ++edge) {
      const int target = targets.begin()[edge];
      if (distance[target] != unreached) continue;
      distance[target] = distance[vertex] + 1;
      queue.push_back(target);
    }
  }
  return distances;
}

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

bool run(int vertices) {
  const Graph graph = random_graph(vertices);
  DeviceSearch search(graph);
  // The first search builds the kernels.
  search.distances_from(vertices - 1);
  Clock::time_point start = Clock::now();
  const Ints& distances = search.distances_from(0);
  const double device_time = milliseconds_since(start);

  const std::vector<int> offsets = graph.offsets;
  const std::vector<int> targets = graph.targets;
  start = Clock::now();
  const std::vector<int> expected = search_on_host(offsets, targets, 0);
  const double host_time = milliseconds_since(start);

  const bool agree = distances == expected;
  std::cout << vertices << " vertices and " << targets.size() << " edges; "
            << vertices - bc::ranges::count(expected, unreached) << " vertices are within "
            << *bc::ranges::max_element(expected) << " steps\n"
            << bc::control::getDefault().getDevice().getInfo<CL_DEVICE_NAME>() << ": "
            << device_time << " ms\nOne CPU core: " << host_time << " ms\n"
            << (agree ? "The results agree.\n" : "The results DIFFER.\n");
  return agree;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const std::string vertices = argc > 1 ? argv[1] : "10000000";
    if (vertices.size() > 8 || vertices.find_first_not_of("0123456789") != std::string::npos ||
        vertices.find_first_not_of('0') == std::string::npos) {
      std::cerr << "usage: breadth_first_search [number of vertices, from 1 to 99999999]\n";
      return EXIT_FAILURE;
    }
    return run(std::stoi(vertices)) ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
