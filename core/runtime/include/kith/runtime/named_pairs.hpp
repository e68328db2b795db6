#pragma once

#include <kith/runtime/names.hpp>
#include <kith/runtime/pair_list.hpp>
#include <kith/runtime/resources.hpp>

#include <array>
#include <memory>

namespace kith {

// Pairs of names as a file or a program lists them. The pairs are keys of `names`, until they are numbered.
struct NamedPairs : PairList {
  NameTable names;
  std::array<Buffer<NameTable::Key>, 2> declared;  // for each side, nodes that exist even without an edge
  bool bipartite = false;                          // sources are on one side, and targets on the other
  bool directed = false;                           // each pair is an arc from its source to its target
  Pairs filtered;                                  // keys too, of pairs that are no edges and make no nodes

  void add(std::string_view source, std::string_view target) {
    pairs.push_back({names.intern(source), names.intern(target)});
  }
  void declare(std::string_view node, unsigned side = 0) { declared.at(side).push_back(names.intern(node)); }
  void append(NamedPairs&& more, const Resources& resources);

  // Calls visit(key, side) for every mention of a node; it may change the key.
  template <class Visit>
  void for_each_key(Visit&& visit) {
    for (Pair& pair : pairs) {
      visit(pair.source, 0U);
      visit(pair.target, 1U);
    }
    for (const unsigned side : {0, 1}) {
      for (NameTable::Key& key : declared.at(side)) visit(key, side);
    }
  }
  // The same, for `filtered` too: key = change(key, side).
  template <class Change>
  void change_keys(Change&& change) {
    for_each_key([&](NameTable::Key& key, unsigned side) { key = change(key, side); });
    for (Pair& pair : filtered) pair = {change(pair.source, 0U), change(pair.target, 1U)};
  }
};

// Numbers the nodes by name, and rewrites `listed.pairs` in those numbers. A loop has one number at both ends, also in
// a directed network.
std::shared_ptr<Nodes> number_nodes(NamedPairs& listed, const Resources& resources);

}  // namespace kith
