#include <kith/runtime/choose_index.hpp>
#include <kith/runtime/explain.hpp>
#include <kith/runtime/pair_scoring.hpp>
#include <kith/runtime/predictor.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "reranker.hpp"
#include "support/current_call.hpp"

namespace kith {
namespace {

Spec resolve(const Network& network, std::string_view text, const Setup& setup) {
  Catalogue plugins = setup.plugins;
  if (lower_case(trimmed(text)) != "auto") return parse_spec(plugins, Kind::index, text);
  return choose_index(network, default_contenders(plugins), {.count = 100, .per_node = false}, setup.seed,
                      setup.resources)
      .spec;
}

void require_node(const Nodes& nodes, Node x) {
  if (x < nodes.count()) return;
  throw invalid(fmt::format("there is no node number {} among {}; Nodes::at gives the number for a name", x,
                            counted(nodes.count(), "node")));
}

void require_non_edge(const PreparedIndex& index, Pair pair) {
  require_node(index.nodes(), ordered(pair).target);
  if (const char* const reason = why_no_score(index.nodes(), index.graph(), pair))
    throw invalid(index.nodes().describe(pair) + " " + reason);
}

EdgeList edges_from(std::span<const Pair> listed, const Nodes& nodes, const Resources& resources) {
  for (const Pair pair : listed) require_node(nodes, ordered(pair).target);
  return {Pairs(listed.begin(), listed.end()), resources};
}

}  // namespace

struct Predictor::State {
  State(std::shared_ptr<const Nodes> named, std::shared_ptr<const OwnedGraph> linked, const Spec& chosen,
        const Setup& setup)
      : plugins(setup.plugins),
        nodes(std::move(named)),
        graph(std::move(linked)),
        index(*chosen.plugin, *nodes, graph->view(), {&chosen.values, 1}, setup.resources, setup.seed),
        spec(text_of(chosen)) {
    const std::vector<std::string> proposers = index.proposers();
    if (!proposers.empty()) caveat = reranker.emplace(index, proposers, setup.resources, setup.seed).caveat();
  }

  Catalogue plugins;
  std::shared_ptr<const Nodes> nodes;
  std::shared_ptr<const OwnedGraph> graph;
  PreparedIndex index;
  NodeSearch search{index};
  std::optional<Reranker> reranker;
  std::string spec, caveat;
};

Predictor::Predictor(const Network& network, std::string_view spec, const Setup& setup)
    : Predictor(network, resolve(network, spec, setup), setup) {}

Predictor::Predictor(const Network& network, const Spec& spec, const Setup& setup)
    : Predictor(network.nodes,
                std::make_shared<const OwnedGraph>(graph_of(network.nodes->count(), network.edges, setup.resources)),
                spec, setup) {}

Predictor::Predictor(std::shared_ptr<const Nodes> nodes, std::shared_ptr<const OwnedGraph> graph, const Spec& spec,
                     const Setup& setup)
    : state_(std::make_shared<const State>(std::move(nodes), std::move(graph), spec, setup)),
      resources_(setup.resources) {}

Predictor Predictor::with(Resources resources) const {
  Predictor copy = *this;
  copy.resources_ = std::move(resources);
  return copy;
}

const PreparedIndex& Predictor::index() const { return state_->index; }
const std::string& Predictor::spec() const { return state_->spec; }
const std::string& Predictor::caveat() const { return state_->caveat; }

Buffer<double> Predictor::score(std::span<const Pair> pairs) const {
  parallel_pieces(resources_, pairs.size(), 16'384, [&](std::uint64_t begin, std::uint64_t end, unsigned /*worker*/) {
    const std::span<const Pair> piece = pairs.subspan(begin, end - begin);
    for (const Pair pair : piece) require_node(nodes(), ordered(pair).target);
    for (std::size_t i = 0; i < piece.size(); ++i) {
      index().graph().prefetch_ahead(piece, i);
      require_non_edge(index(), piece[i]);
    }
  });
  return kith::score(index(), pairs, resources_);
}

double Predictor::score(Pair pair) const {
  require_non_edge(index(), pair);
  double result = 0;
  const CurrentCall call(resources_);
  score_here(index(), {&pair, 1}, &result);
  return result;
}

std::string Predictor::explain(Pair pair) const {
  require_non_edge(index(), pair);
  return kith::explain(index(), pair);
}

std::vector<Prediction> Predictor::top_for(Node x, std::size_t count) const {
  require_node(nodes(), x);
  resources_.stop_if_cancelled();
  const CurrentCall call(resources_);
  return state_->reranker ? state_->reranker->top_for(x, count, resources_)
                          : state_->search.best_for(x, count, resources_);
}

std::vector<Prediction> Predictor::top(std::size_t count, std::span<const Pair> excluded) const {
  const EdgeList edges = edges_from(excluded, index().nodes(), resources_);
  const CurrentCall call(resources_);
  const auto best = [&](const PreparedIndex& by, std::size_t most) { return top_pairs(by, most, edges, resources_); };
  return state_->reranker ? state_->reranker->top(count, best, resources_) : best(index(), count);
}

std::vector<Prediction> Predictor::top_of(std::span<const Node> nodes, std::size_t count,
                                          std::span<const Pair> excluded) const {
  const std::set<Node> distinct(nodes.begin(), nodes.end());
  const std::vector<Node> sources(distinct.begin(), distinct.end());
  if (!sources.empty()) require_node(this->nodes(), sources.back());
  const EdgeList edges = edges_from(excluded, index().nodes(), resources_);
  const CurrentCall call(resources_);
  const auto best = [&](const PreparedIndex& by, std::size_t most) {
    return top_pairs_of(by, sources, most, edges, resources_);
  };
  return state_->reranker ? state_->reranker->top(count, best, resources_) : best(index(), count);
}

void Predictor::top_for_each(std::span<const Node> nodes, std::size_t count, const Take& take,
                             std::span<const Pair> excluded) const {
  std::vector<bool> seen(this->nodes().count());
  for (const Node x : nodes) {
    require_node(this->nodes(), x);
    if (seen[x]) throw invalid(fmt::format("the node {} is listed twice; keep one", quote(this->nodes().name(x))));
    seen[x] = true;
  }
  const EdgeList edges = edges_from(excluded, index().nodes(), resources_);
  const CurrentCall call(resources_);
  if (state_->reranker) return state_->reranker->top_for_each(nodes, count, edges, resources_, take);
  top_for_each_node(index(), nodes, count, edges, resources_, take);
}

const char* why_no_score(const Nodes& nodes, Graph graph, Pair pair) {
  if (nodes.other_role(pair.source) == pair.target || pair.source == pair.target)
    return "pairs a node with itself; leave it out";
  if (!nodes.may_link(pair) && nodes.directed())
    return "is no sender and receiver; take the target by Nodes::at(name, 1)";
  if (!nodes.may_link(pair)) return "are on one side of a bipartite network; leave them out";
  if (graph.degree(pair.source) < graph.degree(pair.target) ? graph.linked(pair.source, pair.target)
                                                            : graph.linked(pair.target, pair.source))
    return "is an edge, so its score would give the label away; hold it out first with `kith split`";
  return nullptr;
}

}  // namespace kith
