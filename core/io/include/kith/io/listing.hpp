#pragma once

#include <kith/runtime/named_pairs.hpp>

#include <utility>

namespace kith {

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
