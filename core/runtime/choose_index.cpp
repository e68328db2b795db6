#include <kith/runtime/choose_index.hpp>
#include <kith/runtime/predict.hpp>
#include <kith/runtime/split.hpp>
#include <kith/runtime/text.hpp>
#include <kith/sdk/random.hpp>

#include <algorithm>
#include <fstream>
#include <numeric>

namespace kith {
namespace {

constexpr double held_out_share = 0.1;
constexpr std::size_t most_nodes_asked = 2000;

// About how many steps it takes to follow every path of this length: one by one, or 16 sources at a time.
double work_of(Graph graph, unsigned steps) {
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
  const double one_by_one = std::accumulate(paths.begin(), paths.end(), nodes);
  return steps <= 2 ? one_by_one
                    : std::min(one_by_one, nodes * (nodes + static_cast<double>(steps * graph.edges()) / 8));
}

struct Record {
  double merit = 0;  // the sum of the precisions at each hit, which rewards early hits and varies less than one cut-off
  double hits = 0;
  double listed = 0;

  void add(std::span<const Prediction> list, Graph test, std::size_t requested) {
    double found = 0;
    for (std::size_t place = 0; place < list.size(); ++place) {
      if (!test.linked(list[place].pair.source, list[place].pair.target)) continue;
      merit += ++found / static_cast<double>(place + 1);
      hits += place < requested ? 1 : 0;
    }
    listed += static_cast<double>(std::min(list.size(), requested));
  }
};

void hold_trial(const Split& split, std::span<const Spec> specs, Request request, std::uint64_t seed,
                const Resources& resources, std::vector<Record>& records) {
  const OwnedGraph test(split.nodes->count(), split.test);
  std::vector<Node> asked;
  for (Node x = 0; x < split.nodes->count(); ++x) {
    if (test.view().degree(x) > 0) asked.push_back(x);
  }
  Random(seed).shuffle(asked);
  asked.resize(std::min(asked.size(), most_nodes_asked));
  for (std::size_t i = 0; i < specs.size(); ++i) {
    const PreparedIndex index(*specs[i].plugin, *split.nodes, split.train.view(), {&specs[i].values, 1}, resources,
                              seed);
    const auto note = [&](std::span<const Prediction> list) { records[i].add(list, test.view(), request.count); };
    if (request.per_node) {
      top_for_each_node(index, asked, request.count, {}, note);
    } else {
      note(top_pairs(index, std::max(request.count, std::min<std::size_t>(split.test.size(), 200))));
    }
  }
}

}  // namespace

std::vector<Contender> default_contenders(Catalogue& catalogue) {
  const std::filesystem::path path = installed_folder() / "auto.txt";
  std::ifstream file(path);
  std::vector<Contender> contenders;
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string_view> fields = words(line, "|");
    if (fields.size() != 3 || line[0] == '#') continue;
    try {
      contenders.push_back({parse_spec(catalogue, Kind::index, fields[0]),
                            static_cast<unsigned>(parse_number(trimmed(fields[1])).value_or(2)),
                            parse_number(trimmed(fields[2])).value_or(1)});
    } catch (const Error&) {
      // One missing plugin must break nothing else.
    }
  }
  if (contenders.empty()) throw invalid(path.string() + " names no index that loads; reinstall Kith, or give --index");
  return contenders;
}

Choice choose_index(const Network& network, std::span<const Contender> contenders, Request request, std::uint64_t seed,
                    const Resources& resources) {
  const OwnedGraph whole(network.nodes->count(), network.edges);
  const Graph graph = whole.view();
  Choice choice;
  std::vector<Spec> specs;
  std::map<unsigned, double> work_by_steps;
  const double share_scanned = request.per_node ? std::min(1.0, 2.0 * most_nodes_asked / graph.nodes()) : 0.5;
  double round_work = 0;
  for (const Contender& contender : contenders) {
    if (network.nodes->bipartite() && contender.steps == 2) continue;  // two steps end on the same side
    if (!work_by_steps.contains(contender.steps)) work_by_steps[contender.steps] = work_of(graph, contender.steps);
    const double work = contender.effort * work_by_steps[contender.steps];
    const bool fits = specs.empty() || (work <= choice_budget && round_work + share_scanned * work <= choice_budget);
    (fits ? choice.tried : choice.too_costly).push_back(contender.spec.plugin->name());
    if (!fits) continue;
    specs.push_back(contender.spec);
    round_work += share_scanned * work;
  }
  if (specs.empty()) throw invalid("none of the indices that `auto` tries suits a bipartite network; give --index");

  // Small networks get several rounds, since one says little there; that must not make them slow.
  const double wanted_rounds = 30'000 / (static_cast<double>(graph.edges()) + 1);
  const auto rounds = static_cast<int>(std::clamp(std::min(wanted_rounds, choice_budget / 10 / round_work), 1.0, 10.0));
  Resources quiet = resources.inner().with_threads(graph.edges() < 3000 ? 1 : resources.threads);
  quiet.team = resources.team;
  std::vector<Record> records(specs.size());
  Random random(derive_seed(seed, "auto"));
  for (int round = 0; round < rounds; ++round) {
    const Split split = holdout_split(network, held_out_share, false, random.next());
    if (split.test.empty()) break;
    choice.held_out += split.test.size();
    hold_trial(split, specs, request, random.next(), quiet, records);
  }
  const auto best = std::ranges::max_element(records, {}, &Record::merit);
  choice.spec = specs[static_cast<std::size_t>(best - records.begin())];
  choice.precision = best->listed == 0 ? 0 : best->hits / best->listed;
  return choice;
}

}  // namespace kith
