#include "given_split.hpp"

#include <kith/io/node_attributes.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace kith {
namespace {

struct Part {
  const DataFile* file;
  EdgeList edges = {};
};

void refuse_overlap(const Nodes& nodes, const Part& a, const Part& b, const Resources& resources) {
  parallel_pieces(resources, b.edges.size(), 32'768, [&](std::uint64_t first, std::uint64_t last, unsigned /*worker*/) {
    const Pair* const end = a.edges.data() + a.edges.size();
    const Pair* other = std::lower_bound(a.edges.data(), end, b.edges[first]);
    for (const Pair pair : std::span(b.edges).subspan(first, last - first)) {
      // Long strides first, and then a search with no branch.
      while (end - other >= 32 && other[31] < pair) other += 32;
      if (end - other >= 32) {
        for (const int half : {16, 8, 4, 2, 1}) other += half * static_cast<int>(other[half - 1] < pair);
      }
      while (other != end && *other < pair) ++other;
      if (other == end || !(*other == pair)) continue;
      throw invalid(fmt::format("{}: the pair {} is in both {} and {}; remove it from one", b.file->place,
                                nodes.describe(pair), shown_path(a.file->path), shown_path(b.file->path)));
    }
  });
}

void refuse_strangers(const Split& split, const GivenSplit& files) {
  const Graph train = split.train.view();
  const auto is_known = [&](Pair edge) { return train.degree(edge.source) + train.degree(edge.target) > 0; };
  if (split.test.size() < 3 || train.edges() == 0 || std::ranges::any_of(split.test, is_known)) return;
  throw invalid(fmt::format("{}: no node of {}, as in {}, has an edge in {}; spell the names alike in both",
                            files.test.place, shown_path(files.test.path), split.nodes->describe(split.test[0]),
                            shown_path(files.train.path)));
}

// `listed` holds the negatives, and then as many edges that they are for.
EdgeNegatives negatives_of(const Part& edges, std::span<const Pair> listed, const DataFile& file, const Split& split) {
  const auto refusal = [&](const std::string& cause) {
    return invalid(fmt::format("{}: {} {}", file.place, shown_path(file.path), cause));
  };
  const std::size_t count = listed.size() / 2;
  std::vector<std::size_t> owners;
  // starts[edge + 1] is the edge's cursor, and ends up at the end of its negatives.
  EdgeNegatives negatives{Pairs(count), Buffer<std::uint64_t>(edges.edges.size() + 2, 0)};
  for (std::size_t row = 0; row < count; ++row) {
    const auto [x, y] = listed[row];
    if (x == y || split.train.view().linked(x, y)) {
      throw refusal(fmt::format("has the negative {}, which is {}; remove its row", split.nodes->describe(listed[row]),
                                x == y ? "a loop" : "a training edge"));
    }
    const Pair owner = ordered(listed[count + row]);
    if (!edges.edges.contains(owner)) {
      throw refusal(fmt::format("has negatives for {}, which is not in {}; give each file its own negatives",
                                split.nodes->describe(owner), shown_path(edges.file->path)));
    }
    owners.push_back(static_cast<std::size_t>(std::lower_bound(edges.edges.begin(), edges.edges.end(), owner) -
                                              edges.edges.begin()));
    ++negatives.starts[owners.back() + 2];
  }
  for (std::size_t edge = 0; edge < edges.edges.size(); ++edge) {
    if (negatives.starts[edge + 2] == 0)
      throw refusal(
          fmt::format("has no negative for {}; give each edge some", split.nodes->describe(edges.edges[edge])));
  }
  std::partial_sum(negatives.starts.begin(), negatives.starts.end(), negatives.starts.begin());
  for (std::size_t row = 0; row < count; ++row) negatives.pairs[negatives.starts[owners[row] + 1]++] = listed[row];
  negatives.starts.pop_back();
  return negatives;
}

}  // namespace

Split assemble_split(SplitListing read, const GivenSplit& files, std::string& note, const Resources& resources) {
  Listing& all = read.listing;
  const auto& parts = read.parts;
  const std::shared_ptr<Nodes> nodes = number_nodes(all.listed, resources);
  attach_attributes(all, *nodes);
  const Pairs further(all.listed.pairs.begin() + static_cast<std::ptrdiff_t>(parts.train.size), all.listed.pairs.end());
  const auto pairs_of = [&](SplitListing::Part part, std::size_t times = 1) {
    return std::span(further).subspan(part.first - parts.train.size, times * part.size);
  };
  all.listed.pairs.resize(parts.train.size);
  Dropped dropped;
  Part train{&files.train, listed_edges(all, dropped, resources)};
  const std::string direction = describe_direction(all, dropped, train.edges.size());
  note =
      fmt::format("{}: {}; {}{}, {}", shown_path(files.train.path), joined(all.how), counted(nodes->distinct(), "node"),
                  nodes->directed()    ? " with direction"
                  : nodes->bipartite() ? " of two kinds"
                                       : "",
                  counted(train.edges.size(), "training edge"));

  // Negatives may be rows of the file of their edges.
  const auto take = [&](SplitListing::Part listed, const DataFile& file, const DataFile& otherwise,
                        std::string_view role) {
    Part part{file.path.empty() ? &otherwise : &file};
    if (!listed.exists) return part;
    Dropped lost;
    part.edges = EdgeList(Pairs(pairs_of(listed).begin(), pairs_of(listed).end()), resources, &lost);
    dropped = {dropped.loops + lost.loops, dropped.repeats + lost.repeats};
    note += ", " + counted(part.edges.size(), role);
    refuse_overlap(*nodes, train, part, resources);
    return part;
  };
  Part test = take(parts.test, files.test, files.test, "test edge");
  Part negatives = take(parts.negatives, files.negatives, files.test, "negative");
  Part validation = take(parts.validation, files.validation, files.validation, "validation edge");
  Part for_tuning =
      take(parts.validation_negatives, files.validation_negatives, files.validation, "validation negative");
  for (const Part* const other : {&negatives, &validation}) refuse_overlap(*nodes, test, *other, resources);
  for (const Part* const other : {&negatives, &for_tuning}) refuse_overlap(*nodes, validation, *other, resources);

  Split split{nodes, {}, {}};
  split.train_on(std::move(train.edges), resources);
  if (parts.edge_negatives.exists) {
    split.edge_negatives = negatives_of(test, pairs_of(parts.edge_negatives, 2), files.edge_negatives, split);
    note += ", " + counted(parts.edge_negatives.size, "negative") + " of single edges";
  }
  if (parts.validation_edge_negatives.exists) {
    split.validation_edge_negatives =
        negatives_of(validation, pairs_of(parts.validation_edge_negatives, 2), files.validation_edge_negatives, split);
  }
  split.test = std::move(test.edges);
  split.validation = std::move(validation.edges);
  if (parts.negatives.exists) split.negatives = std::move(negatives.edges);
  if (parts.validation_negatives.exists) split.validation_negatives = std::move(for_tuning.edges);
  refuse_strangers(split, files);
  note += describe(dropped) + direction;
  return split;
}

}  // namespace kith
