#include "plan.hpp"

#include <kith/detail/inverse/pattern.hpp>
#include <kith/sdk/past.hpp>
#include <kith/sdk/tiles.hpp>

namespace stack {
namespace {

using kith::Graph;
using kith::Node;

constexpr double example_seconds = 4e-6;  // of learning
constexpr double examples_per_edge = 5;
constexpr double fewest_folds = 10, most_folds = 20;
// A costly feature is worth less than this many held-out edges, and so must leave time for them.
constexpr double enough_edges = 25'000;
constexpr double fewest_held_graphs = 3, most_periods = 8;

// The paths of two steps through nodes of at most this degree.
double paths_through(Graph graph, Node hub) {
  double paths = 0;
  for (Node z = 0; z < graph.nodes(); ++z) paths += graph.degree(z) > hub ? 0 : 1.0 * graph.degree(z) * graph.degree(z);
  return paths;
}

double paths_of_three(Graph graph) {
  double paths = 0;
  for (Node u = 0; u < graph.nodes(); ++u) {
    for (const Node v : graph.neighbours(u)) paths += 1.0 * graph.degree(u) * graph.degree(v);
  }
  return paths;
}

// For some pairs of every node, with a factor of so many entries.
double solve_seconds(double nodes, double entries) {
  return nodes * (2 * kith::costs::sparse_entry * entries + 0.02e-9 * nodes);
}

// For one real matrix: to order it, to factor it, and to solve.
double matrix_seconds(kith::Host host, Graph graph) {
  const kith::inverse::Pattern pattern(host, graph, /*factors=*/0, /*parts=*/1);
  const double tail = pattern.tail_end() - pattern.tail_begin();
  return 0.2e-6 * static_cast<double>(graph.edges()) + 2 * pattern.factor_seconds() +
         solve_seconds(graph.nodes(), static_cast<double>(pattern.entries())) +
         8 * kith::costs::dense_row_entry * (graph.nodes() - tail) * tail;
}

bool varies(std::span<const double> values) {
  return std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
}

}  // namespace

struct Plan::Size {
  explicit Size(Graph graph)
      : nodes(graph.nodes()),
        edges(static_cast<double>(graph.edges())),
        sources(graph.first_side() == 0 ? nodes : graph.first_side()),
        forms(graph.directed() ? 3 : 1),
        paths(paths_through(graph, UINT32_MAX)),
        typical_degree(paths / (2 * edges)),
        // The walks of 16 sources leave the cache on a large graph.
        dense_step(forms * sources / kith::lanes * (edges + nodes) * (has_two_kinds(graph) ? 1 : 2) *
                   (nodes > 20'000 ? 3e-9 : 1e-9)),
        three_steps(std::min(forms * paths_of_three(graph) * 2e-9, 2 * dense_step)) {}

  double nodes, edges, sources;
  double forms;           // a directed graph is also walked without direction, where it has about twice the paths
  double paths;           // of two steps
  double typical_degree;  // at the end of an edge
  double dense_step, three_steps;  // the seconds from all sources: for a step of a long walk, and for whole rows
};

Plan::Plan(kith::Host host, Graph graph, std::optional<double> budget)
    : graph_(graph), budget_(budget.value_or(kith::costs::default_budget(static_cast<double>(graph.edges())))) {
  const Size size(graph);
  scope_.weights = varies(graph.edge_weights());
  scope_.times = varies(graph.edge_times());
  kith::for_earlier_graphs(graph, [&](Graph /*earlier*/) {
    scope_.forecasts = true;
    return false;
  });
  scope_.mean_degree = 2 * size.edges / size.nodes;
  graphs_ = 1 + std::max(scope_.forecasts ? fewest_held_graphs : 1,
                         std::ceil(std::min(1.0, enough_edges / size.edges) * fewest_folds));
  plan_short_paths(size);
  const double least =
      std::min(graphs_, 1 + fewest_held_graphs) * graph_seconds_ + (has_two_kinds(graph) ? size.three_steps : 0);
  if (budget && least > *budget)
    throw kith::undefined("stack needs a budget of " + rounded(1.05 * least) +
                          " s on this network; raise `budget`, or use a plain index");
  if (graph.attributes() != nullptr) plan_attributes(size);
  plan_long_paths(host, size);
  plan_lists(size);
}

void Plan::plan_short_paths(const Size& size) {
  double likeness_of_graph = 0;
  double likeness_of_pair = 0;
  for (scope_.hub = LikenessMeter::greatest_hub;; scope_.hub /= 2) {
    const double paths = size.forms * paths_through(graph_, scope_.hub);
    likeness_of_graph = 4e-9 * paths;
    likeness_of_pair = 8e-9 * paths / (2 * size.edges) * (1 + std::min<double>(size.typical_degree, scope_.hub) / 64);
    const double pairs = examples_per_edge * std::min(size.edges, 2 * enough_edges);
    if (scope_.hub < 100 || graphs_ * likeness_of_graph + pairs * likeness_of_pair < 0.15 * budget_) break;
  }
  const double walks = 2 + (has_two_kinds(graph_) ? 2 : 0) + (scope_.weights ? 1 : 0) + (scope_.times ? 2 : 0);
  graph_seconds_ = 0.1e-3 + size.forms * 0.3e-6 * size.edges + 0.4e-6 * size.nodes +
                   walks * std::min(size.forms * size.paths * 1.5e-9, size.dense_step) + likeness_of_graph;
  pair_seconds_ = size.forms * (1e-6 + walks * 2e-9 * size.typical_degree) + likeness_of_pair;
  row_pair_seconds_ = size.forms * (0.3e-6 + 3e-9 * scope_.mean_degree * (1 + scope_.mean_degree / 64));
  scope_.communities = !has_two_kinds(graph_) && size.typical_degree < 80;
}

void Plan::plan_attributes(const Size& size) {
  const kith_attributes& given = *graph_.attributes();
  const double rows = given.row_count;
  const auto entries = static_cast<double>(given.offsets[given.row_count]);
  const double smoothed =
      std::min(entries * (1 + scope_.mean_degree) * (1 + size.typical_degree), rows * given.column_count);
  // They often say more than all the paths do, so they may take what would be several graphs' time.
  scope_.attributes = take("the attributes", 20e-9 * smoothed, 2);
  if (!scope_.attributes) return;
  scope_.nearest_by_attributes = fits("walks through the attributes", rows * (3e-9 * rows + 0.1e-9 * entries), 0.5);
  if (std::min(given.row_count, given.column_count) <= 2 * Attributes::rank) return;
  scope_.principal_directions = take("the attributes' principal directions",
                                     Attributes::rank * (1e-6 * rows / graphs_ + 30e-9 * (size.edges + rows)), 1);
}

void Plan::plan_long_paths(kith::Host host, const Size& size) {
  scope_.five_steps = take("walks of five steps", 2 * size.dense_step, 0.2);
  const double matrices = (scope_.restarts() ? 11 : 8) * (graph_.directed() ? 2 : 1);  // a complex one counts as four
  // A factor has an entry for each edge at least, and ordering a large matrix takes long itself.
  const double at_least = matrices * solve_seconds(size.nodes, size.edges);
  scope_.solves = take("indices of the whole graph",
                       graphs_ * at_least > budget_ ? at_least : matrices * matrix_seconds(host, graph_), 0.6);
}

void Plan::plan_lists(const Size& size) {
  const double pairs = size.sources * (graph_.first_side() == 0 ? size.sources / 2 : size.nodes - size.sources);
  if (fits("an exact list", pairs * row_pair_seconds_, 0.1)) return;
  proposers_ = proposers_within(scope_, graph_,
                                has_two_kinds(graph_) || fits("candidates three steps apart", size.three_steps, 0.15));
}

bool Plan::fits(const char* what, double seconds, double share) {
  if (seconds <= share * budget_) return true;
  left_out_.emplace_back(seconds / share, what);
  return false;
}

bool Plan::take(const char* what, double seconds, double share) {
  if (!fits(what, graphs_ * seconds, share)) return false;
  graph_seconds_ += seconds;
  return true;
}

Holdouts Plan::holdouts(std::optional<unsigned> folds, std::optional<std::size_t> edges) const {
  const auto all = static_cast<double>(graph_.edges());
  // Once each edge has been held out, further graphs add less, and get less of the budget.
  const double fitting = budget_ / graph_seconds_;
  const double graphs = std::floor(
      std::max({std::min(graphs_ - 1, fewest_held_graphs), std::min(fewest_folds, 0.6 * fitting), 0.45 * fitting}));
  // Lists for each of many users gain from more examples than one list does.
  const double most = (graph_.first_side() == 0 ? 2 : 4) * enough_edges;
  const double affordable =
      std::clamp(0.25 * budget_ / (examples_per_edge * (example_seconds + pair_seconds_)), 2000.0, most);
  const double wanted = edges ? std::min(3 * all, static_cast<double>(*edges))
                              : std::min(std::clamp(10'000.0, 1.5 * all, 3 * all), affordable);
  // Smaller folds leave graphs that are more like the whole one, which is worth more than holding an edge out twice.
  const double parts =
      folds ? *folds : std::clamp(std::floor(graphs * all / std::min(wanted, all)), fewest_folds, most_folds);
  const double held = edges ? wanted : std::min(wanted, std::floor(graphs * all / parts));
  return {static_cast<unsigned>(parts), static_cast<std::size_t>(held),
          static_cast<unsigned>(std::min(graphs, most_periods))};
}

std::string Plan::summary() const {
  std::string text = "paths";
  for (const auto& [is_used, name] : {std::pair(scope_.solves, "indices of the whole graph"),
                                      {graph_.directed(), "direction"},
                                      {scope_.weights, "weights"},
                                      {scope_.times, "times"},
                                      {scope_.attributes, "attributes"}})
    text += is_used ? std::string(", ") + name : "";
  if (left_out_.empty()) return text;
  const auto [budget, what] = std::ranges::min(left_out_, {}, &std::pair<double, const char*>::first);
  return text + "; a budget of " + rounded(1.05 * budget) + " s or more could add " + what;
}

void Plan::announce(kith::Host host, std::span<const Holdouts> of_points, bool with_trees) const {
  const bool has_more = graph_.directed() || scope_.times || scope_.attributes;
  double examples = 0;
  double seconds = 0;
  for (const Holdouts& holdouts : of_points) {
    const auto edges = static_cast<double>(holdouts.edges);
    const double graphs = 1 + std::ceil(edges * holdouts.folds / static_cast<double>(graph_.edges()));
    examples = std::max(examples, (has_more || graph_.edges() < 30'000 ? 1.8 : 1) * examples_per_edge * edges);
    seconds +=
        examples_per_edge * edges * ((with_trees ? 10 : 1) * example_seconds + pair_seconds_) + graphs * graph_seconds_;
  }
  const double row =
      sizeof(float) * ((has_two_kinds(graph_) ? 75 : 100) + (has_more ? 70 : 0));  // there are fewer features
  constexpr double own_share = 1 - Features::memory_share;
  const double nodes = graph_.nodes();
  const double describing = row * examples + 40 * static_cast<double>(graph_.edges()) + 300 * nodes;
  host.announce("the examples of stack",
                {.bytes = std::max(describing / own_share, (with_trees ? 6 : 2) * row * examples),
                 .scratch_bytes = row / 3 * kith::lanes * std::min(nodes, 32'768.0) + 100 * nodes,
                 .seconds = seconds,
                 .row_seconds = row_pair_seconds_ * nodes * nodes / 2,
                 .pair_seconds = pair_seconds_});
}

}  // namespace stack
