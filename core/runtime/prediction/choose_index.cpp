#include <kith/detail/costs.hpp>
#include <kith/runtime/choose_index.hpp>
#include <kith/runtime/text.hpp>
#include <kith/sdk/random.hpp>

#include <algorithm>
#include <fstream>
#include <numeric>

#include "trial.hpp"

namespace kith {
namespace {

constexpr unsigned folds = 10;
constexpr unsigned most_forecasts = 3;  // earlier ones would say less about the present

// About how many steps it takes to follow every path of this length from some nodes, or from all if there are none: one
// by one, or 16 sources at a time.
double work_of(Graph graph, unsigned steps, std::span<const Node> sources) {
  std::vector<double> paths(graph.nodes(), 1);
  std::vector<double> longer(graph.nodes());
  for (unsigned step = 0; step < steps; ++step) {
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

// What the trial does, within the budget.
struct TrialPlan {
  std::vector<Spec> specs;
  std::size_t nodes_asked = 0;  // in each round, for lists of each node
  unsigned rounds = 1;
};

TrialPlan plan_trial(const Network& network, Graph graph, std::span<const Contender> contenders, const Request& request,
                     Choice& choice) {
  TrialPlan plan;
  const std::size_t nodes = request.nodes.empty() ? graph.nodes() : request.nodes.size();
  plan.nodes_asked = std::min(nodes, std::clamp<std::size_t>(500'000 / request.count, 50, 5000));
  const double share_asked = request.per_node ? static_cast<double>(plan.nodes_asked) / static_cast<double>(nodes) : 1;
  // Among all nodes, each pair is scored from one end only.
  const double share_scanned =
      !request.per_node && request.nodes.empty() ? (network.nodes->directed() ? 1 : 0.5) : share_asked;
  std::map<unsigned, double> work_by_steps;
  double round_work = 0;
  for (const Contender& contender : contenders) {
    const bool is_directed = network.nodes->directed();
    if (contender.needs_direction && !is_directed) continue;
    if (network.nodes->bipartite() && !is_directed && contender.steps == 2) continue;  // two steps end on the same side
    if (contender.steps == 0 && !plan.specs.empty()) continue;
    if (!work_by_steps.contains(contender.steps))
      work_by_steps[contender.steps] = work_of(graph, contender.steps, request.nodes);
    const double work = contender.effort * work_by_steps[contender.steps];
    const bool fits = plan.specs.empty() ? work <= 5 * choice_budget
                                         : work <= choice_budget && round_work + share_scanned * work <= choice_budget;
    (fits ? choice.tried : choice.too_costly)
        .push_back(contender.needs_direction ? text_of(contender.spec) : contender.spec.plugin->name());
    if (!fits) continue;
    plan.specs.push_back(contender.spec);
    round_work += share_scanned * work + costs::trial_preparation(static_cast<double>(graph.edges()));
  }
  if (plan.specs.empty()) throw invalid("none of the indices that `auto` tries suits this network; give --index");

  // One round says little where the question is about few edges. More must not make it slow.
  double ends = request.nodes.empty() ? 2 * static_cast<double>(graph.edges()) : 0;
  for (const Node x : request.nodes) ends += graph.degree(x % graph.nodes());
  const double wanted_rounds = 200'000 / (share_asked * ends + 1);
  plan.rounds =
      static_cast<unsigned>(std::clamp<double>(std::min(wanted_rounds, choice_budget / 8 / round_work), 1, folds));
  return plan;
}

std::vector<Node> sample_of_nodes(const Network& network, const Request& request, std::size_t count, Random& random) {
  std::vector<Node> nodes(request.nodes.begin(), request.nodes.end());
  if (nodes.empty()) {
    nodes.resize(network.nodes->distinct());
    std::iota(nodes.begin(), nodes.end(), 0);
  }
  random.shuffle(nodes);
  nodes.resize(count);
  return nodes;
}

// Each holds out the newest tenth of what the one before trains on. Times that fall into a few large groups cannot tell
// it.
std::vector<Split> forecast_splits(Network network, unsigned most) {
  std::vector<Split> splits;
  while (splits.size() < most &&
         std::ranges::adjacent_find(network.edges.times(), std::not_equal_to()) != network.edges.times().end()) {
    Split split = newest_edges_split(network, missing_share);
    if (2 * split.test.size() > network.edges.size()) break;
    network = split.training_network();
    splits.push_back(std::move(split));
  }
  return splits;
}

bool lists_anything(const Network& network, const Spec& spec, const Request& request, const Setup& setup) {
  const Predictor predictor(network, spec, setup);
  return !(request.nodes.empty() ? predictor.top(1, request.excluded)
                                 : predictor.top_of(request.nodes, 1, request.excluded))
              .empty();
}

}  // namespace

std::vector<Contender> default_contenders(Catalogue& catalogue) {
  const std::filesystem::path path = installed_folder() / "auto.txt";
  std::ifstream file(path);
  std::vector<Contender> contenders;
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string_view> fields = words(line, "|");
    if (fields.size() < 3 || line[0] == '#') continue;
    try {
      contenders.push_back({parse_spec(catalogue, Kind::index, fields[0]),
                            static_cast<unsigned>(parse_number(trimmed(fields[1])).value_or(2)),
                            parse_number(trimmed(fields[2])).value_or(1), fields.size() > 3});
    } catch (const Error&) {
      // One missing plugin must break nothing else.
    }
  }
  if (contenders.empty()) throw invalid(path.string() + " names no index that loads; reinstall Kith, or give --index");
  return contenders;
}

Choice choose_index(const Network& network, std::span<const Contender> contenders, Request request, std::uint64_t seed,
                    const Resources& resources) {
  Choice choice;
  const TrialPlan plan = plan_trial(network, paths_of(network, resources).view(), contenders, request, choice);
  Resources trial_resources =
      resources.with_threads(network.edges.size() < costs::trial_thread_edges ? 1 : resources.threads);
  trial_resources.progress = nullptr;
  if (resources.forecast)
    trial_resources.forecast = [&](const std::string& line) { resources.forecast("in the trial, " + line); };

  constexpr std::size_t fewest_edges = 5;
  std::vector<Split> forecasts = network.edges.times().empty()
                                     ? std::vector<Split>()
                                     : forecast_splits(network, std::min(plan.rounds, most_forecasts));
  choice.is_forecast = !forecasts.empty();
  const std::size_t rounds = network.edges.size() < fewest_edges ? 0
                             : choice.is_forecast                ? forecasts.size()
                                                                 : plan.rounds;
  std::vector<TrialRecord> records(plan.specs.size());
  Random random(derive_seed(seed, "auto"));
  const std::uint64_t shuffle = random.next();
  for (unsigned round = 0; round < rounds; ++round) {
    Split split = choice.is_forecast ? std::move(forecasts[round]) : kfold_split(network, round, folds, shuffle);
    if (split.test.empty()) continue;
    choice.held_out += split.test.size();
    const std::vector<Node> sample =
        request.per_node ? sample_of_nodes(network, request, plan.nodes_asked, random) : std::vector<Node>();
    Request asked = request;
    if (request.per_node) asked.nodes = sample;
    const TrialRound trial(std::move(split), choice.is_forecast, asked, trial_resources);
    for (std::size_t i = 0; i < records.size(); ++i) {
      records[i] += trial.measure(plan.specs[i], seed);
      if (resources.progress)
        resources.progress(static_cast<double>(round * records.size() + i + 1) /
                           static_cast<double>(rounds * records.size()));
    }
  }

  // An index that lists pairs with edges held out lists some with all of them too.
  auto best = std::ranges::max_element(
      records, {}, [](const TrialRecord& record) { return std::pair(record.rows > 0, record.merit); });
  for (std::size_t i = records.size(); best->rows == 0 && i-- > 0;) {
    if (lists_anything(network, plan.specs[i], request, {plan.specs[i].plugin->catalogue(), trial_resources, seed}))
      best = records.begin() + static_cast<std::ptrdiff_t>(i);
  }
  choice.spec = plan.specs[static_cast<std::size_t>(best - records.begin())];
  choice.precision = best->rows == 0 ? 0 : std::min(1.0, best->links / best->rows);
  return choice;
}

}  // namespace kith
