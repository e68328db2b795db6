#include "labels.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace kith {

using Key = NameTable::Key;

void apply_labels(Listing& listing, const Labels& labels, std::string_view origin) {
  NamedPairs& listed = listing.listed;
  std::unordered_map<Key, Key> renamed;
  listed.for_each_key([&](Key key, unsigned /*side*/) { renamed.try_emplace(key); });
  const auto wanted = [&](Key key) { return labels.contains(key) ? labels.at(key) : listed.names.name(key); };
  std::unordered_map<std::string, std::size_t> claims;
  std::vector<Key> keys;
  for (const auto& [key, unknown] : renamed) {
    ++claims[wanted(key)];
    keys.push_back(key);
  }
  std::ranges::sort(keys, name_before, [&](Key key) { return listed.names.name(key); });

  NameTable names;
  std::size_t labelled = 0;
  std::size_t clashes = 0;
  for (const Key key : keys) {
    std::string name = wanted(key);
    labelled += labels.count(key);
    if (labels.contains(key) && claims[name] > 1) {
      ++clashes;
      do {
        name += fmt::format(" ({})", listed.names.name(key));
      } while (!claims.try_emplace(name, 1).second);
    }
    renamed[key] = names.intern(name);
  }
  if (labelled == 0)
    throw invalid(fmt::format("{} gives a name to none of the nodes; its first column must hold their ids", origin));
  listed.for_each_key([&](Key& key, unsigned /*side*/) { key = renamed[key]; });
  listed.names = std::move(names);
  listing.how.push_back(fmt::format("names from {}", origin));
  if (labelled < keys.size()) listing.how.push_back(counted(keys.size() - labelled, "node") + " left with an id");
  if (clashes > 0) listing.how.push_back(counted(clashes, "node") + " that share a name told apart by id");
}

void DeclaredGraph::add_node(const char* place, std::string_view id, std::string_view label, std::string_view side) {
  if (id.empty()) throw text_.error_at(place, "a node has no id; give it one");
  const Key key = listing_.listed.names.intern(id);
  const std::string said = lower_case(trimmed(side));
  const int known_side = said == "0" || said == "false" ? 0 : said == "1" || said == "true" ? 1 : -1;
  if (!sides_.emplace(key, known_side).second) {
    throw text_.error_at(place, fmt::format("two nodes have the id {}; give each its own", quote(id)));
  }
  listing_.listed.declared[0].push_back(key);
  std::string name(trimmed(label));
  std::ranges::replace_if(
      name, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
  if (!name.empty()) labels_[key] = std::move(name);
}

void DeclaredGraph::add_edge(const char* place, std::string_view source, std::string_view target) {
  if (source.empty() || target.empty())
    throw text_.error_at(place, "an edge lacks its source or its target; give both");
  queue_.add(source, target, listing_.listed);
  edge_places_.push_back(place);
}

void DeclaredGraph::place_on_sides(bool declared_by_file) {
  NamedPairs& listed = listing_.listed;
  for (std::size_t i = 0; i < listed.pairs.size(); ++i) {
    Pair& pair = listed.pairs[i];
    int& source = sides_.try_emplace(pair.source, -1).first->second;
    int& target = sides_.try_emplace(pair.target, -1).first->second;
    if (source < 0) source = 0;
    if (target < 0) target = 1;
    if (source == target || (source == 1 && !declared_by_file)) {
      throw text_.error_at(edge_places_[i],
                           fmt::format("the edge {} - {} does not run from one side of the bipartite network to the "
                                       "other; correct it, or the nodes' `bipartite` attributes",
                                       quote(listed.names.name(pair.source)), quote(listed.names.name(pair.target))));
    }
    if (source == 1) std::swap(pair.source, pair.target);
  }
  for (const Key key : std::exchange(listed.declared[0], {}))
    listed.declared.at(sides_[key] == 1 ? 1 : 0).push_back(key);
  listed.bipartite = true;
}

Listing DeclaredGraph::finish(std::string format, const ReadOptions& options) && {
  NamedPairs& listed = listing_.listed;
  queue_.flush(listed);
  listing_.how.push_back(std::move(format));
  // A file that lists only edges is whole, but one undeclared node among declared ones is a slip.
  for (std::size_t i = 0; i < listed.pairs.size() && !sides_.empty(); ++i) {
    for (const Key key : {listed.pairs[i].source, listed.pairs[i].target}) {
      if (sides_.contains(key)) continue;
      throw text_.error_at(
          edge_places_[i],
          fmt::format("an edge names the node {}, which the file does not declare; add it, or correct the edge",
                      quote(listed.names.name(key))));
    }
  }
  const bool sided = !sides_.empty() && std::ranges::all_of(sides_, [](const auto& node) { return node.second >= 0; });
  if (sided || options.bipartite) place_on_sides(sided);

  std::unordered_set<std::string_view> distinct;
  for (const auto& [key, label] : labels_) distinct.insert(label);
  const bool differ =
      std::ranges::any_of(labels_, [&](const auto& node) { return node.second != listed.names.name(node.first); });
  // Labels that many nodes share are classes, and not names.
  if (differ && options.names.empty() && 4 * distinct.size() >= 3 * sides_.size())
    apply_labels(listing_, labels_, "labels");
  return std::move(listing_);
}

}  // namespace kith
