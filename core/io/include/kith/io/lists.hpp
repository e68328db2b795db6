// Lists of pairs and of nodes, which refer to a network by its names.
#pragma once

#include <kith/io/read.hpp>

#include <unordered_map>

namespace kith {

// Finds a network's nodes by their names, or by another spelling of those: 1.0 for 1, or another Unicode form.
class NodeFinder {
 public:
  explicit NodeFinder(const Nodes& nodes) : nodes_(nodes) {}
  std::optional<Node> find(std::string_view name, unsigned side = 0);

 private:
  const Nodes& nodes_;
  std::optional<std::array<std::unordered_map<std::string, Node>, 2>> by_plain_spelling_;
};

struct PairOptions {
  ReadOptions own = {};  // `columns`, `header`, `where`, `na` and `encoding`
  // The network's. They serve where the file names the same columns, or cannot be read without them.
  ReadOptions of_network = {};
  // Whether the network has a node of this name, which is then no header and no mark of a missing node.
  std::function<bool(std::string_view)> is_node = {};
};

// A table of pairs, in the file's order.
class PairFile {
 public:
  static constexpr Node unknown = UINT32_MAX;

  // With `scores`, it reads a score for each pair: from that column or, if it is empty, the one that can be meant.
  // A Question that it throws is about `options.own`.
  PairFile(const std::filesystem::path& path, const Resources& resources,
           const std::optional<std::string>& scores = std::nullopt, const PairOptions& options = {});

  // The file's own names, and its pairs in their numbers.
  const Nodes& names() const { return *names_; }
  const Pairs& pairs() const { return listing_.listed.pairs; }
  const Buffer<double>& scores() const { return listing_.listed.scores; }
  const std::string& hash() const { return listing_.hash; }
  const std::string& name() const { return name_; }
  std::string note() const;

  // The pairs in a network's numbers, with `unknown` for a name that it lacks.
  Pairs pairs_in(const Nodes& nodes) const;
  // Adds its names to a network's listing, as nodes.
  void declare_names(Listing& listing) const;
  // "file:line: 'a' - 'b' message".
  Error error(std::size_t pair, const std::string& message) const;

 private:
  std::string name_;
  Listing listing_;
  std::shared_ptr<const Nodes> names_;
};

// For PairOptions::is_node. The argument must outlive it.
std::function<bool(std::string_view)> is_node_of(const Nodes& nodes);

struct ListedNode {
  std::string name;
  std::optional<unsigned> side;  // 0 or 1
};

// One name on each line; or, under the header `node,side`, a name and 1 or 2. `encoding` is the network's.
std::vector<ListedNode> read_node_list(const std::filesystem::path& path, const Resources& resources,
                                       const std::string& encoding = {});
// Adds the nodes of such a list to a network's listing.
void declare_nodes(Listing& listing, const std::filesystem::path& path, const Resources& resources,
                   const std::string& encoding = {});

}  // namespace kith
