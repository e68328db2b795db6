// Lists of pairs and of nodes, which refer to a network by its names.
#pragma once

#include <kith/io/read.hpp>
#include <kith/io/table_writer.hpp>

namespace kith {

// A table of pairs, in the file's order.
class PairFile {
 public:
  static constexpr Node unknown = UINT32_MAX;

  // With `scores`, it reads a score for each pair: from that column or, if it is empty, the one that can be meant.
  PairFile(const std::filesystem::path& path, const Resources& resources,
           const std::optional<std::string>& scores = std::nullopt);

  // The file's own names, and its pairs in their numbers.
  const Nodes& names() const { return *names_; }
  const Pairs& pairs() const { return listing_.listed.pairs; }
  const Buffer<double>& scores() const { return listing_.listed.values; }
  const std::string& hash() const { return listing_.hash; }
  const std::string& name() const { return name_; }
  std::string note() const;

  // The pairs in a network's numbers, with `unknown` for a name that it lacks.
  Pairs pairs_in(const Nodes& nodes) const;
  // "file:line: 'a' - 'b' message".
  Error error(std::size_t pair, const std::string& message) const;

 private:
  std::string name_;
  Listing listing_;
  std::shared_ptr<const Nodes> names_;
};

struct ListedNode {
  std::string name;
  std::optional<unsigned> side;  // 0 or 1
};

// One name on each line; or, under the header `node,side`, a name and 1 or 2.
std::vector<ListedNode> read_node_list(const std::filesystem::path& path, const Resources& resources);
// Adds the nodes of such a list to a network's listing.
void declare_nodes(Listing& listing, const std::filesystem::path& path, const Resources& resources);

// What these write, the readers give back unchanged.
void write_edges(const Nodes& nodes, std::span<const Pair> edges, TableFormat format, const Output& output,
                 const Resources& resources = {});
void write_nodes(const Nodes& nodes, const Output& output);

}  // namespace kith
