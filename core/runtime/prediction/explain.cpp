#include <kith/runtime/explain.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace kith {
namespace {

// Counts paths by their inner nodes, and keeps the few through the smallest degrees, which say the most.
class Paths {
 public:
  Paths(const PreparedIndex& index, std::size_t most_shown) : index_(index), most_shown_(most_shown) {}

  void add(std::initializer_list<Node> inner) {
    ++count_;
    double crowd = 1;
    for (const Node z : inner) crowd *= index_.graph().degree(z);
    const auto place = std::ranges::upper_bound(shown_, crowd, {}, &Shown::crowd);
    if (place == shown_.end() && shown_.size() == most_shown_) return;
    shown_.insert(place, {crowd, inner});
    if (shown_.size() > most_shown_) shown_.pop_back();
  }

  void describe(std::string_view one, std::string_view many, std::vector<Reason>& reasons) const {
    if (count_ == 0) return;
    reasons.push_back({counted(count_, one, many), {}, count_ > shown_.size()});
    for (const Shown& path : shown_) reasons.back().paths.push_back(path.inner);
  }

 private:
  struct Shown {
    double crowd;
    std::vector<Node> inner;
  };

  const PreparedIndex& index_;
  std::size_t most_shown_;
  std::uint64_t count_ = 0;
  std::vector<Shown> shown_;
};

Reason shortest_path(const PreparedIndex& index, Pair pair) {
  constexpr std::size_t most_searched = 100'000;
  std::unordered_map<Node, Node> towards_target{{pair.target, pair.target}};
  std::vector<Node> queue{pair.target};
  for (std::size_t next = 0; next < queue.size() && !towards_target.contains(pair.source); ++next) {
    if (queue.size() > most_searched) return {"no short path"};
    for (const Node y : index.graph().neighbours(queue[next])) {
      if (towards_target.emplace(y, queue[next]).second) queue.push_back(y);
    }
  }
  if (!towards_target.contains(pair.source)) return {"no path"};
  std::vector<Node> inner;
  for (Node z = towards_target[pair.source]; z != pair.target; z = towards_target[z]) inner.push_back(z);
  return {fmt::format("{} steps apart", inner.size() + 1), {inner}};
}

void describe_arcs(const PreparedIndex& index, Pair pair, std::vector<Reason>& reasons) {
  const Graph graph = index.graph();
  const Nodes& nodes = index.nodes();
  const auto [x, to_y] = ordered(pair);
  const Node y = nodes.other_role(to_y);
  const Node to_x = nodes.other_role(x);
  if (graph.linked(y, to_x)) reasons.push_back({"the reverse arc exists"});
  Paths onward(index, 5);
  for (const Node z : graph.neighbours(x)) {
    if (graph.linked(nodes.other_role(z), to_y)) onward.add({z});
  }
  onward.describe("node on the way", "nodes on the way", reasons);
  Paths targets(index, 5);
  graph.common_neighbours(x, y, [&](Node z) { targets.add({z}); });
  targets.describe("node that both point to", "nodes that both point to", reasons);
  Paths sources(index, 5);
  graph.common_neighbours(to_x, to_y, [&](Node z) { sources.add({z}); });
  sources.describe("node that points to both", "nodes that point to both", reasons);
}

// Those that the fewest nodes have say the most. One that most nodes have is a measurement, and counts if equal.
void describe_attributes(const Nodes& nodes, Pair pair, std::vector<Reason>& reasons) {
  constexpr std::size_t most_named = 5;
  const SparseRows& rows = *nodes.attributes();
  std::vector<std::pair<Node, Node>> shared;  // how many nodes have it, and its column
  Graph::merge(rows.columns_of(pair.source % nodes.distinct()), rows.columns_of(pair.target % nodes.distinct()),
               [&](const Node* column, const Node* again) {
                 const Node holders = nodes.attribute_holders(*column);
                 const bool is_equal =
                     rows.values[column - rows.columns.data()] == rows.values[again - rows.columns.data()];
                 if (2 * holders <= rows.size() || is_equal) shared.emplace_back(holders, *column);
               });
  if (shared.empty()) return;
  std::ranges::sort(shared);
  std::vector<std::string> names;
  for (const auto& [holders, column] : std::span(shared).first(std::min(shared.size(), most_named)))
    names.push_back(nodes.attribute_names() ? nodes.attribute_names()->at(column)
                                            : fmt::format("column {}", column + 1));
  if (shared.size() > most_named) names.emplace_back("...");
  reasons.push_back({counted(shared.size(), "shared attribute") + ": " + joined(names)});
}

void describe_features(const PreparedIndex& index, Pair pair, std::vector<Reason>& reasons) {
  std::vector<std::string> names;
  for (const Diagnostic& feature : index.raising(0, pair, 3)) names.push_back(feature.name);
  if (!names.empty()) reasons.push_back({"raised by " + joined(names)});
}

std::string route(const Nodes& nodes, std::span<const Node> inner) {
  std::vector<std::string> names;
  for (const Node z : inner) names.push_back(nodes.name(z));
  return joined(names, " > ");
}

}  // namespace

std::vector<Reason> reasons_for(const PreparedIndex& index, Pair pair) {
  const Graph graph = index.graph();
  std::vector<Reason> reasons;
  if (index.reach().distance() != 1) {
    Paths two(index, 5);
    graph.common_neighbours(pair.source, pair.target, [&](Node z) { two.add({z}); });
    two.describe("common neighbour", "common neighbours", reasons);
    if (graph.directed()) describe_arcs(index, pair, reasons);
    if (graph.directed() ? reasons.empty() : index.reach().distance() != 2) {
      Paths three(index, 3);
      for (const Node u : graph.neighbours(pair.source))
        graph.common_neighbours(u, pair.target, [&](Node v) { three.add({u, v}); });
      const std::string way = graph.directed() ? ", the second against its arc" : "";
      three.describe("path of 3 steps" + way, "paths of 3 steps" + way, reasons);
    }
    if (reasons.empty()) reasons.push_back(graph.directed() ? Reason{"no short path"} : shortest_path(index, pair));
  }
  if (index.reach().has_classes())
    reasons.push_back({fmt::format("degrees {} and {}", graph.degree(pair.source), graph.degree(pair.target))});
  if (index.nodes().attributes() != nullptr) describe_attributes(index.nodes(), pair, reasons);
  describe_features(index, pair, reasons);
  return reasons;
}

std::string explain(const PreparedIndex& index, Pair pair) {
  std::vector<std::string> phrases;
  for (const Reason& reason : reasons_for(index, pair)) {
    std::vector<std::string> examples;
    for (const std::vector<Node>& inner : reason.paths) examples.push_back(route(index.nodes(), inner));
    if (reason.has_more) examples.emplace_back("...");
    phrases.push_back(examples.empty() ? reason.claim : reason.claim + ": " + joined(examples));
  }
  return joined(phrases, "; ");
}

}  // namespace kith
