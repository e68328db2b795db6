// Turns a file's ids into the names that people know.
#pragma once

#include <unordered_map>

#include "bytes/source.hpp"
#include "tables/pair_queue.hpp"

namespace kith {

using Labels = std::unordered_map<NameTable::Key, std::string>;

// Renames the nodes that have a label, and says so in `listing.how`. Nodes never merge: those that would share a name
// become "label (id)".
void apply_labels(Listing& listing, const Labels& of_first_side, const Labels& of_second_side, std::string_view origin);

// A graph whose file declares each node, with an id, and perhaps a label and a side.
class DeclaredGraph {
 public:
  explicit DeclaredGraph(const Text& text) : text_(text) {}

  // `place` is where the file says so. `side` is the value of a `bipartite` attribute, or empty.
  // `labels` are what may be its name, the likeliest first.
  void add_node(const char* place, std::string_view id, std::array<std::string_view, 3> labels, std::string_view side);
  void add_edge(const char* place, std::string_view source, std::string_view target);

  // Labels become the names if nearly all nodes have one of their own.
  Listing finish(std::string format, const ReadOptions& options) &&;

 private:
  void choose_names();
  void place_on_sides(bool declared_by_file);

  const Text& text_;
  Listing listing_;
  PairQueue queue_;
  std::unordered_map<NameTable::Key, int> sides_;  // of every declared node; -1 if unknown
  std::vector<const char*> edge_places_;
  std::array<Labels, 3> labels_;  // of each kind
};

}  // namespace kith
