#include "trial_plan.hpp"

#include <kith/detail/hubs.hpp>
#include <kith/runtime/text.hpp>

#include <algorithm>
#include <numeric>

#include "reranker.hpp"

namespace kith {
namespace {

// About how many steps it takes to follow every path of this length from some nodes, or from all if there are none: one
// by one, or 16 sources at a time. Paths through `skipped` are not followed.
double work_of(Graph graph, unsigned steps, std::span<const Node> sources, std::span<const Node> skipped) {
  std::vector<double> paths(graph.nodes(), 1);
  std::vector<double> longer(graph.nodes());
  for (unsigned step = 0; step < steps; ++step) {
    for (const Node hub : skipped.first(step == 0 ? 0 : skipped.size())) paths[hub] = 1;
    for (Node x = 0; x < graph.nodes(); ++x) {
      longer[x] = 0;
      for (const Node y : graph.neighbours(x)) longer[x] += paths[y];
    }
    paths.swap(longer);
  }
  const double nodes = graph.nodes();
  double one_by_one = sources.empty() ? std::accumulate(paths.begin(), paths.end(), nodes) : nodes;
  for (const Node x : sources) one_by_one += paths[x % graph.nodes()];
  const double rows = sources.empty() ? nodes : static_cast<double>(sources.size());
  return steps <= 2 ? one_by_one
                    : std::min(one_by_one, rows * costs::dense_paths(nodes, static_cast<double>(graph.edges()), steps));
}

// Without direction, since most indices follow an arc either way. A receiver is there its number modulo the nodes.
OwnedGraph paths_of(const Network& network, const Resources& resources) {
  const Node nodes = network.nodes->distinct();
  return network.nodes->directed() ? graph_of(nodes, without_direction(network, resources).edges, resources)
                                   : graph_of(nodes, network.edges, resources);
}

bool suits(const Contender& contender, const Network& network) {
  const Nodes& nodes = *network.nodes;
  if (contender.work == Contender::Work::learning) return false;
  const bool has_two_kinds = nodes.bipartite() && !nodes.directed();
  if (has_two_kinds && contender.work == Contender::Work::paths && contender.steps == 2)
    return false;  // two steps end on the same side
  return contender.needs.empty() || (contender.needs == "directed" && nodes.directed()) ||
         (contender.needs == "weights" && !network.edges.weights().empty()) ||
         (contender.needs == "times" && !network.edges.times().empty()) ||
         (contender.needs == "attributes" && nodes.attributes() != nullptr);
}

// In steps along a path.
class WorkCounter {
 public:
  WorkCounter(Graph graph, std::span<const Node> sources) : graph_(graph), sources_(sources) {}

  double of(const Contender& contender) {
    const double nodes = graph_.nodes();
    if (contender.work == Contender::Work::solve) return contender.effort * nodes * nodes * nodes;
    if (contender.work == Contender::Work::all_pairs)
      return contender.effort * nodes * (sources_.empty() ? nodes : static_cast<double>(sources_.size()));
    // Weights and direction may leave the hubs no classes.
    const bool skips_hubs = contender.steps == 2 && contender.needs.empty();
    const auto [work, is_new] = known_.try_emplace({contender.steps, skips_hubs});
    if (is_new)
      work->second =
          work_of(graph_, contender.steps, sources_, (skips_hubs ? Hubs(Hubs::End{graph_, graph_}) : Hubs()).nodes());
    return contender.effort * work->second;
  }

 private:
  Graph graph_;
  std::span<const Node> sources_;
  std::map<std::pair<unsigned, bool>, double> known_;
};

}  // namespace

TrialPlan plan_trial(const Network& network, std::span<const Contender> contenders, const Request& request,
                     Choice& choice, const Resources& resources) {
  const OwnedGraph paths = paths_of(network, resources);
  const Graph graph = paths.view();
  TrialPlan plan;
  const std::size_t nodes = request.nodes.empty() ? graph.nodes() : request.nodes.size();
  plan.nodes_asked = std::min(nodes, std::clamp<std::size_t>(500'000 / request.count, 50, 5000));
  const double share_asked = request.per_node ? static_cast<double>(plan.nodes_asked) / static_cast<double>(nodes) : 1;
  // Among all nodes, each pair is scored from one end only.
  const double share_scanned =
      !request.per_node && request.nodes.empty() ? (network.nodes->directed() ? 1 : 0.5) : share_asked;
  // Half of the budget is for the trial, and half for the prediction.
  const double allowed = choice.budget / 2 / costs::path_step;
  WorkCounter counter(graph, request.nodes);
  double round_work = 0;
  for (const Contender& contender : contenders) {
    const bool is_last_resort =
        contender.work == Contender::Work::paths && contender.steps == 0 && contender.needs.empty();
    if (!suits(contender, network) || (is_last_resort && !plan.specs.empty())) continue;
    const double work = counter.of(contender);
    const double in_trial = (contender.work == Contender::Work::solve ? 1 : share_scanned) * work;
    const double needed = plan.specs.empty() ? work / 2 : std::max(work, round_work + in_trial);
    const bool fits = is_last_resort || needed <= allowed;
    std::vector<std::string>& names = fits ? choice.tried : choice.too_costly;
    const std::string name = contender.needs.empty() ? contender.spec.plugin->name() : text_of(contender.spec);
    if (std::ranges::count(choice.tried, name) + std::ranges::count(names, name) == 0) names.push_back(name);
    if (!fits) {
      const double budget = choice.budget * needed / allowed;
      choice.budget_for_more = choice.budget_for_more == 0 ? budget : std::min(choice.budget_for_more, budget);
      continue;
    }
    plan.specs.push_back(contender.spec);
    round_work += in_trial + costs::trial_preparation(static_cast<double>(graph.edges()));
  }
  if (plan.specs.empty()) throw invalid("none of the indices that `auto` tries suits this network; give --index");

  // One round says little where the question is about few edges. More must not make it slow.
  double ends = request.nodes.empty() ? 2 * static_cast<double>(graph.edges()) : 0;
  for (const Node x : request.nodes) ends += graph.degree(x % graph.nodes());
  const double wanted_rounds = 200'000 / (share_asked * ends + 1);
  plan.rounds =
      static_cast<unsigned>(std::clamp<double>(std::min(wanted_rounds, allowed / 2 / round_work), 1, trial_folds));
  return plan;
}

double seconds_to_rerank(const Network& network, const Request& request) {
  const double lists = request.nodes.empty() ? network.nodes->first_side() : static_cast<double>(request.nodes.size());
  const double pairs = request.per_node ? lists * static_cast<double>(Reranker::depth_for_node(request.count))
                                        : static_cast<double>(Reranker::depth_overall(request.count));
  return costs::reranked_pair * std::min(pairs, 2 * static_cast<double>(network.nodes->pair_count()));
}

}  // namespace kith
