#include "labels.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace kith {

using Key = NameTable::Key;

void apply_labels(Listing& listing, const Labels& of_first_side, const Labels& of_second_side,
                  std::string_view origin) {
  NamedPairs& listed = listing.listed;
  const auto side_of = [&](unsigned end) { return listed.bipartite ? end : 0; };
  struct Renamed {
    bool is_node = false;
    Key key = 0;
  };
  struct Named {
    std::string id;
    const std::string* label;
    Key key;
    unsigned side;
  };
  std::array<ByKey<Renamed>, 2> renamed;
  std::vector<Named> nodes;
  std::unordered_map<std::string, std::size_t> claims;
  listed.for_each_key([&](Key key, unsigned end) {
    const unsigned side = side_of(end);
    if (std::exchange(renamed.at(side)[key].is_node, true)) return;
    const Labels& labels = side == 0 ? of_first_side : of_second_side;
    const Named& node =
        nodes.emplace_back(Named{listed.names.name(key), labels.contains(key) ? &labels.at(key) : nullptr, key, side});
    ++claims[node.label == nullptr ? node.id : *node.label];
  });
  std::ranges::sort(
      nodes, [](const Named& a, const Named& b) { return a.key == b.key ? a.side < b.side : name_before(a.id, b.id); });

  NameTable names;
  std::size_t labelled = 0;
  std::size_t clashes = 0;
  for (const Named& node : nodes) {
    std::string name = node.label == nullptr ? node.id : *node.label;
    labelled += node.label == nullptr ? 0 : 1;
    if (node.label != nullptr && claims[name] > 1) {
      ++clashes;
      do {
        name += fmt::format(" ({})", node.id);
      } while (!claims.try_emplace(name, 1).second);
    }
    renamed.at(node.side)[node.key].key = names.intern(name);
    listing.names_of_ids.at(node.side).emplace(node.id, std::move(name));
  }
  if (labelled == 0)
    throw invalid(fmt::format("{} gives a name to none of the nodes; its first column must hold their ids", origin));
  std::erase_if(listed.filtered, [&](Pair pair) {
    return !renamed[0][pair.source].is_node || !renamed.at(side_of(1))[pair.target].is_node;
  });
  listed.change_keys([&](Key key, unsigned end) { return renamed.at(side_of(end))[key].key; });
  listed.names = std::move(names);
  listing.how.push_back(fmt::format("names from {}", origin));
  if (labelled < nodes.size()) listing.how.push_back(counted(nodes.size() - labelled, "node") + " left with an id");
  if (clashes > 0) listing.how.push_back(counted(clashes, "node") + " that share a name told apart by id");
}

void DeclaredGraph::add_node(const char* place, std::string_view id, std::array<std::string_view, 3> labels,
                             std::string_view side) {
  if (id.empty()) throw text_.error_at(place, "a node has no id; give it one");
  const Key key = listing_.listed.names.intern(id);
  const std::string said = lower_case(trimmed(side));
  const Side known_side = said == "0" || said == "false"  ? Side::first
                          : said == "1" || said == "true" ? Side::second
                                                          : Side::unknown;
  if (std::exchange(sides_[key], known_side) != Side::undeclared) {
    throw text_.error_at(place, fmt::format("two nodes have the id {}; give each its own", quote(id)));
  }
  listing_.listed.declared[0].push_back(key);
  for (std::size_t kind = 0; kind < labels.size(); ++kind) {
    std::string name(trimmed(labels.at(kind)));
    std::ranges::replace_if(name, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    if (!name.empty()) labels_.at(kind)[key] = std::move(name);
  }
}

void DeclaredGraph::add_edge(const char* place, std::string_view source, std::string_view target) {
  if (source.empty() || target.empty())
    throw text_.error_at(place, "an edge lacks its source or its target; give both");
  queue_.add(source, target, listing_.listed);
  edge_places_.push_back(place);
}

void DeclaredGraph::EdgeCells::offer(std::size_t name_rank, std::size_t edge, std::string_view value) {
  if (name_rank > rank) return;
  if (std::exchange(rank, name_rank) > name_rank) cells.clear();
  cells.resize(edge + 1);
  cells[edge] = trimmed(value);
}

void DeclaredGraph::describe_edge(std::string_view name, std::string_view value) {
  const std::string plain = lower_case(name);
  const auto offer = [&](EdgeCells& to, const std::string& chosen, std::initializer_list<std::string_view> usual) {
    const auto rank = static_cast<std::size_t>(std::ranges::find(usual, plain) - usual.begin());
    if (chosen.empty() ? rank < usual.size() : lower_case(chosen) == plain)
      to.offer(chosen.empty() ? rank : 0, edge_places_.size(), value);
  };
  if (options_.weight != "none") offer(weights_, options_.weight, {"weight", "value"});
  if (reads_times(options_)) offer(times_, options_.time, {"time", "timestamp", "datetime", "date", "year", "start"});
}

void DeclaredGraph::settle_edge_data() {
  const std::size_t edges = edge_places_.size();
  if (weights_.cells.empty() && !options_.weight.empty() && options_.weight != "none")
    throw text_.error(fmt::format("no edge has the attribute {}; correct `weight`", quote(options_.weight)));
  if (times_.cells.empty() && insists_on_times(options_))
    throw text_.error("no edge has a time; name the edges' attribute that holds it with `time`");
  if (!weights_.cells.empty()) {
    WeightCells weights;
    weights_.cells.resize(edges);
    for (std::size_t i = 0; i < edges; ++i)
      listing_.listed.weights.push_back(weights.read(weights_.cells[i], edge_places_[i]));
    weights.settle(listing_, text_, options_);
  }
  if (times_.cells.empty()) return;
  times_.cells.resize(edges);
  TimeCells times;
  try {
    const DayOrder order = day_order_of(times_.cells);
    for (std::size_t i = 0; i < edges; ++i) times.read(times_.cells[i], order, edge_places_[i]);
    listing_.listed.times = times.finish(text_);
    listing_.how.emplace_back("with times");
  } catch (const Error& thrown) {
    const Error error = times.size() < edges ? text_.error_at(edge_places_[times.size()], thrown.what()) : thrown;
    if (insists_on_times(options_)) throw Error(error);
    listing_.how.push_back(fmt::format("times ignored ({})", error.what()));
  }
}

// Labels that many nodes share are classes, and not names. A node that lacks one kind of label may have a later one.
void DeclaredGraph::choose_names(std::size_t nodes) {
  for (std::size_t first = 0; first < labels_.size(); ++first) {
    Labels labels;
    for (const Labels& of_kind : std::span(labels_).subspan(first)) labels.insert(of_kind.begin(), of_kind.end());
    std::unordered_set<std::string_view> distinct;
    for (const auto& [key, label] : labels) distinct.insert(label);
    if (4 * distinct.size() < 3 * nodes) continue;
    const auto differs = [&](const auto& node) { return node.second != listing_.listed.names.name(node.first); };
    if (std::ranges::any_of(labels, differs)) apply_labels(listing_, labels, labels, "labels");
    return;
  }
}

void DeclaredGraph::place_on_sides(bool declared_by_file) {
  NamedPairs& listed = listing_.listed;
  for (std::size_t i = 0; i < listed.pairs.size(); ++i) {
    Pair& pair = listed.pairs[i];
    const auto side_of = [&](Key key, Side if_unknown) {
      Side& side = sides_[key];
      return side = side < Side::first ? if_unknown : side;
    };
    const Side source = side_of(pair.source, Side::first);
    if (source == side_of(pair.target, Side::second) || (source == Side::second && !declared_by_file)) {
      throw text_.error_at(edge_places_[i],
                           fmt::format("the edge {} - {} does not run from one side of the bipartite network to the "
                                       "other; correct it, or the nodes' `bipartite` attributes",
                                       quote(listed.names.name(pair.source)), quote(listed.names.name(pair.target))));
    }
    if (source == Side::second) std::swap(pair.source, pair.target);
  }
  for (const Key key : std::exchange(listed.declared[0], {}))
    listed.declared.at(sides_[key] == Side::second ? 1 : 0).push_back(key);
  listed.bipartite = true;
}

Listing DeclaredGraph::finish(std::string format) && {
  NamedPairs& listed = listing_.listed;
  queue_.flush(listed);
  listing_.how.push_back(std::move(format));
  settle_edge_data();
  const std::size_t nodes = listed.declared[0].size();
  // A file that lists only edges is whole, but one undeclared node among declared ones is a slip.
  for (std::size_t i = 0; i < listed.pairs.size() && nodes > 0; ++i) {
    for (const Key key : {listed.pairs[i].source, listed.pairs[i].target}) {
      if (sides_[key] != Side::undeclared) continue;
      throw text_.error_at(
          edge_places_[i],
          fmt::format("an edge names the node {}, which the file does not declare; add it, or correct the edge",
                      quote(listed.names.name(key))));
    }
  }
  const bool sided =
      nodes > 0 && std::ranges::all_of(listed.declared[0], [&](Key key) { return sides_[key] >= Side::first; });
  if (sided || options_.bipartite) place_on_sides(sided);
  if (options_.names.empty()) choose_names(nodes);
  return std::move(listing_);
}

}  // namespace kith
