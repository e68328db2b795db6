#pragma once

#include <kith/runtime/named_pairs.hpp>

#include <unordered_map>
#include <utility>

namespace kith {

struct AttributeTable;

// What a file lists, before its nodes are numbered.
struct Listing {
  NamedPairs listed;
  std::vector<std::string> how;          // how the file was read, in phrases
  std::string hash;                      // XXH3-128 of the file, as `xxh128sum` prints it
  std::vector<std::string> doubts = {};  // what was read as written, and may not have been meant

  std::vector<std::string> node_columns = {};  // what a table's header calls the two
  bool merges_spellings = false;               // 1 and 1.0 are one node
  bool is_signed = false;                      // a further column gives each edge a sign
  bool sides_inferred = false;                 // it is bipartite, and neither the file nor an option said so
  // If a further column holds two truth values, the conditions that keep its true rows and its false ones.
  std::vector<std::string> truth_conditions = {};
  std::vector<std::string> sign_conditions = {};  // the same for a column of 1 and -1, or positive and negative

  bool has_weights = false;  // even if they are not kept
  bool declares_direction = false;
  bool counts_repeats = true;
  std::shared_ptr<const AttributeTable> attributes = {};
  std::array<std::unordered_map<std::string, std::string>, 2> names_of_ids =
      {};  // for each side, if labels replaced ids

  // Adds a pair. The list gets weights only once one differs from 1, so fill them up with ones at the end.
  void add(Pair pair, double weight) {
    if (weight != 1) {
      listed.weights.resize(listed.pairs.size(), 1);
      listed.weights.push_back(weight);
    }
    listed.pairs.push_back(pair);
  }

  // Takes the nodes for one kind again, if Kith itself took them for two.
  void forget_inferred_sides() {
    if (std::exchange(sides_inferred, false)) listed.bipartite = false;
  }
};

// Whether a name that is no number is a node. The listing must outlive the function.
inline std::function<bool(std::string_view)> is_node_of(const Listing& listing) {
  return [&listing](std::string_view name) { return listing.listed.names.find(name) >= NameTable::first_text; };
}

}  // namespace kith
