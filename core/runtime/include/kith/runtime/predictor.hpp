#pragma once

#include <kith/runtime/choose_index.hpp>
#include <kith/runtime/setup.hpp>
#include <kith/runtime/top_lists.hpp>

namespace kith {

// One index, prepared once on one network. It keeps all that it needs, so the network and the Setup may go. Copies
// share it, and any number of threads may call it at once. Lists are best first, and never end in pairs that score 0.
class Predictor {
 public:
  using Take = std::function<void(std::span<const Prediction>)>;

  // 'ra', 'hem alpha=0.5 k=2', or 'auto' for the default with the default Request.
  Predictor(const Network& network, std::string_view spec, const Setup& setup = {});
  // The default: the best index for this request that fits its budget. Its scores are probabilities.
  static Predictor best_for(const Network& network, const Request& request, const Setup& setup = {});
  // `spec` is from setup.plugins.
  Predictor(const Network& network, const Spec& spec, const Setup& setup);
  // On a graph that is built already, and that several may share.
  Predictor(std::shared_ptr<const Nodes> nodes, std::shared_ptr<const OwnedGraph> graph, const Spec& spec,
            const Setup& setup);

  // A copy whose calls have their own cancel flag, callbacks and executor, and no more than these threads.
  Predictor with(Resources resources) const;

  const Nodes& nodes() const { return index().nodes(); }
  const PreparedIndex& index() const;
  // The index, with the value of each parameter.
  const std::string& spec() const;
  // Null if the index was named.
  const Choice* choice() const { return choice_.get(); }
  // For the user: what was chosen and why, what it has learnt from, and whether the lists are exact.
  std::vector<std::string> notes() const;
  // Empty if the lists are exact. Otherwise it says which candidates the index reranks.
  const std::string& caveat() const;

  // These two refuse an edge, whose score would give the label away. See also no_score.
  Buffer<double> score(std::span<const Pair> pairs) const;
  double score(Pair pair) const;
  // The paths behind a non-edge's score, in the nodes' names.
  std::string explain(Pair pair) const;

  // One node's best candidates. It runs on the calling thread, and costs only that node's row.
  std::vector<Prediction> top_for(Node x, std::size_t count) const;

  // These three use all threads, and never list a pair that is in `excluded`.
  std::vector<Prediction> top(std::size_t count, std::span<const Pair> excluded = {}) const;
  // The best pairs that touch one of `nodes`.
  std::vector<Prediction> top_of(std::span<const Node> nodes, std::size_t count,
                                 std::span<const Pair> excluded = {}) const;
  // Calls take(list) for each of `nodes` in turn, on the calling thread.
  void top_for_each(std::span<const Node> nodes, std::size_t count, const Take& take,
                    std::span<const Pair> excluded = {}) const;
  // Whichever of those three the request asks for. Returns a note on the rows, or nothing: how many are expected to be
  // links, or why there are none.
  std::string answer(const Request& request, const Take& take) const;

 private:
  struct State;

  Predictor(const Network& network, const Spec& spec, const Setup& setup, double period);
  double shown(double score) const { return choice_ ? choice_->probability(score) : score; }
  std::vector<Prediction> shown(std::vector<Prediction> list) const;

  std::shared_ptr<const State> state_;
  std::shared_ptr<const Choice> choice_;
  Resources resources_;
};

// Null for a non-edge that may link. Otherwise the reason and the remedy, to follow the pair's names.
const char* why_no_score(const Nodes& nodes, Graph graph, Pair pair);

}  // namespace kith
