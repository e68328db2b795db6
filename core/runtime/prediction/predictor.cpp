#include <kith/runtime/errors.hpp>
#include <kith/runtime/explain.hpp>
#include <kith/runtime/pair_scoring.hpp>
#include <kith/runtime/past.hpp>
#include <kith/runtime/predictor.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "reranker.hpp"
#include "support/current_call.hpp"

namespace kith {
namespace {

Predictor predictor_for(const Network& network, std::string_view text, const Setup& setup) {
  if (lower_case(trimmed(text)) == "auto") return Predictor::best_for(network, {}, setup);
  Catalogue plugins = setup.plugins;
  return {network, parse_spec(plugins, Kind::index, text), setup};
}

std::string describe_choice(const Choice& choice) {
  const std::string budget = fmt::format("a budget of {:.3g} s", choice.budget);
  if (choice.learns) return fmt::format("index: {}, within {}", choice.spec.plugin->name(), budget);
  std::string note = fmt::format("index: chose {}", quote(text_of(choice.spec)));
  note += choice.held_out == 0 ? " untested, as the network is too small to hold edges out"
                               : fmt::format(" of {}, with {} held out", joined(choice.tried),
                                             choice.is_forecast ? "the newest edges" : "random edges");
  if (!choice.too_costly.empty()) {
    note += fmt::format("; past {}, and not tried: {} (the cheapest needs {:.3g} s)", budget, joined(choice.too_costly),
                        1.01 * choice.budget_for_more);
  }
  return choice.why_not_learning.empty() ? note : note + "; " + choice.why_not_learning;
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
        const Setup& setup, const kith_past* past = nullptr)
      : plugins(setup.plugins),
        nodes(std::move(named)),
        graph(std::move(linked)),
        index(*chosen.plugin, *nodes, graph->view().with_past(past), {&chosen.values, 1}, setup.resources, setup.seed),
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
    : Predictor(predictor_for(network, spec, setup)) {}

Predictor::Predictor(const Network& network, const Spec& spec, const Setup& setup)
    : Predictor(network, spec, setup, usual_missing_share) {}

Predictor::Predictor(const Network& network, const Spec& spec, const Setup& setup, double period)
    : state_(std::make_shared<const State>(
          network.nodes,
          std::make_shared<const OwnedGraph>(graph_of(network.nodes->count(), network.edges, setup.resources)), spec,
          setup, Past(network, period).abi())),
      resources_(setup.resources) {}

Predictor Predictor::best_for(const Network& network, const Request& request, const Setup& setup) {
  Catalogue plugins = setup.plugins;
  std::vector<Contender> contenders = default_contenders(plugins);
  Choice choice = choose_index(network, contenders, request, setup.seed, setup.resources);
  std::optional<Predictor> best;
  const auto prepare = [&] { best = Predictor(network, choice.spec, setup, request.period()); };
  if (const std::optional<Error> error = error_from(prepare)) {
    if (!choice.learns || (error->status() != KITH_UNDEFINED && error->status() != KITH_NO_MEMORY)) throw Error(*error);
    std::erase_if(contenders, [](const Contender& one) { return one.work == Contender::Work::learning; });
    choice = choose_index(network, contenders, request, setup.seed, setup.resources);
    choice.why_not_learning = words(error->what(), ";").at(0);  // the cause, without the remedy
    prepare();
  }
  best.value().choice_ = std::make_shared<const Choice>(std::move(choice));
  return best.value();
}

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

std::vector<std::string> Predictor::notes() const {
  std::vector<std::string> notes;
  if (choice_) notes.push_back(describe_choice(*choice_));
  if (const std::string learnt = index().summary(0); !learnt.empty())
    notes.push_back(index().plugin().name() + " " + learnt);
  if (const std::string note = note_on_direction(index().plugin(), nodes()); !note.empty()) notes.push_back(note);
  if (choice_) notes.push_back(caveat().empty() ? "the list is exact" : caveat());
  return notes;
}

std::vector<Prediction> Predictor::shown(std::vector<Prediction> list) const {
  for (Prediction& prediction : list) prediction.score = shown(prediction.score);
  return list;
}

Buffer<double> Predictor::score(std::span<const Pair> pairs) const {
  parallel_pieces(resources_, pairs.size(), 16'384, [&](std::uint64_t begin, std::uint64_t end, unsigned /*worker*/) {
    const std::span<const Pair> piece = pairs.subspan(begin, end - begin);
    for (const Pair pair : piece) require_node(nodes(), ordered(pair).target);
    for (std::size_t i = 0; i < piece.size(); ++i) {
      index().graph().prefetch_ahead(piece, i);
      require_non_edge(index(), piece[i]);
    }
  });
  Buffer<double> scores = kith::score(index(), pairs, resources_);
  if (choice_) std::ranges::transform(scores, scores.begin(), [this](double raw) { return shown(raw); });
  return scores;
}

double Predictor::score(Pair pair) const {
  require_non_edge(index(), pair);
  double result = 0;
  const CurrentCall call(resources_);
  score_here(index(), {&pair, 1}, &result);
  return shown(result);
}

std::string Predictor::explain(Pair pair) const {
  require_non_edge(index(), pair);
  return kith::explain(index(), pair);
}

std::vector<Prediction> Predictor::top_for(Node x, std::size_t count) const {
  require_node(nodes(), x);
  resources_.stop_if_cancelled();
  const CurrentCall call(resources_);
  return shown(state_->reranker ? state_->reranker->top_for(x, count, resources_)
                                : state_->search.best_for(x, count, resources_));
}

std::vector<Prediction> Predictor::top(std::size_t count, std::span<const Pair> excluded) const {
  const EdgeList edges = edges_from(excluded, index().nodes(), resources_);
  const CurrentCall call(resources_);
  const auto best = [&](const PreparedIndex& by, std::size_t most) { return top_pairs(by, most, edges, resources_); };
  return shown(state_->reranker ? state_->reranker->top(count, best, resources_) : best(index(), count));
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
  return shown(state_->reranker ? state_->reranker->top(count, best, resources_) : best(index(), count));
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
  const Take with_probabilities = [&](std::span<const Prediction> list) { take(shown({list.begin(), list.end()})); };
  const Take& pass_on = choice_ ? with_probabilities : take;
  if (state_->reranker) return state_->reranker->top_for_each(nodes, count, edges, resources_, pass_on);
  top_for_each_node(index(), nodes, count, edges, resources_, pass_on);
}

std::string Predictor::answer(const Request& request, const Take& take) const {
  std::uint64_t rows = 0;
  double sum = 0;
  const auto count = [&](std::span<const Prediction> list) {
    rows += list.size();
    for (const Prediction& prediction : list) sum += prediction.score;
    take(list);
  };
  if (request.per_node) {
    top_for_each(request.nodes, request.count, count, request.excluded);
  } else {
    count(request.nodes.empty() ? top(request.count, request.excluded)
                                : top_of(request.nodes, request.count, request.excluded));
  }
  if (rows > 0) return choice_ ? expectation(*choice_, sum, rows) : "";
  const bool needs_one_side = nodes().bipartite() && index().reach().distance() == 2;
  return fmt::format("no pair scores anything by {}{}", index().plugin().name(),
                     needs_one_side ? "; the two sides share no neighbours, so leave --index out" : "");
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
