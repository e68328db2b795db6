// Turns a file's ids into the names that people know.
#pragma once

#include <unordered_map>

#include "by_key.hpp"
#include "bytes/source.hpp"
#include "rows/edge_values.hpp"
#include "tables/pair_queue.hpp"

namespace kith {

using Labels = std::unordered_map<NameTable::Key, std::string>;

// Renames the nodes that have a label, and says so in `listing.how`. Nodes never merge: those that would share a name
// become "label (id)".
void apply_labels(Listing& listing, const Labels& of_first_side, const Labels& of_second_side, std::string_view origin);

// A graph whose file declares each node, with an id, and perhaps a label and a side.
class DeclaredGraph {
 public:
  DeclaredGraph(const Text& text, const ReadOptions& options) : text_(text), options_(options) {}

  // `place` is where the file says so. `side` is the value of a `bipartite` attribute, or empty.
  // `labels` are what may be its name, the likeliest first.
  void add_node(const char* place, std::string_view id, std::array<std::string_view, 3> labels, std::string_view side);
  void add_edge(const char* place, std::string_view source, std::string_view target);
  // Something that the file says of the edge that is added next, which may be its weight or its time.
  void describe_edge(std::string_view name, std::string_view value);
  void declare_direction() { listing_.declares_direction = true; }

  // Labels become the names if nearly all nodes have one of their own.
  Listing finish(std::string format) &&;

 private:
  enum class Side : std::uint8_t { undeclared, unknown, first, second };

  void choose_names(std::size_t nodes);
  void place_on_sides(bool declared_by_file);

  void settle_edge_data();

  // The cells of one attribute of the edges: of the one that an option names, or else the first that the file has
  // among some usual names.
  struct EdgeCells {
    std::size_t rank = SIZE_MAX;  // among those names
    std::vector<std::string> cells;

    void offer(std::size_t name_rank, std::size_t edge, std::string_view value);
  };

  const Text& text_;
  const ReadOptions& options_;
  EdgeCells weights_, times_;
  Listing listing_;
  PairQueue queue_;
  ByKey<Side> sides_;
  std::vector<const char*> edge_places_;
  std::array<Labels, 3> labels_;  // of each kind
};

}  // namespace kith
