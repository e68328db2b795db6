#include "matrix_market.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "graph_formats.hpp"
#include "numbered.hpp"

namespace kith {
namespace {

// A stored zero is no edge. A complex number counts by its size.
void add_entry(const Lines& lines, Pair entry, std::size_t first_value, Listing& listing) {
  double value = lines.words().size() <= first_value ? 1 : lines.number(first_value);
  for (std::size_t i = first_value + 1; i < lines.words().size(); ++i) value = std::hypot(value, lines.number(i));
  if (value != 0) listing.add(entry, value);
}

void read_coordinates(Lines& lines, Node rows, Node columns, Listing& listing) {
  const std::uint64_t promised = lines.count(2, "the number of entries");
  const Lines size_line = lines;
  std::uint64_t entries = 0;
  for (; lines.next(); ++entries) {
    const Pair entry{lines.node(0, rows), lines.node(1, columns)};
    add_entry(lines, entry, 2, listing);
  }
  if (entries != promised) {
    throw size_line.error(fmt::format("promises {}, and the file has {}; it may be cut short",
                                      counted(promised, "entry", "entries"), entries));
  }
  if (const std::uint64_t zeros = entries - listing.listed.pairs.size()) {
    listing.how.push_back(counted(zeros, "stored zero") + " left out");
  }
}

// Column by column; a symmetric matrix gives only its lower triangle.
void read_array(Lines& lines, Node rows, Node columns, std::string_view symmetry, Listing& listing) {
  for (Node column = 1; column <= columns && rows > 0; ++column) {
    const Node first_row = symmetry == "general" ? 1 : symmetry == "skew-symmetric" ? column + 1 : column;
    for (Node row = first_row; row <= rows; ++row) {
      if (!lines.next()) throw lines.error("the matrix ends early; the file may be cut short");
      add_entry(lines, {row, column}, 0, listing);
    }
  }
  if (lines.next()) throw lines.error("the matrix has more values than its size says; correct the size");
}

}  // namespace

MarketMatrix read_market_matrix(const Text& text, bool mirrored, const Resources& resources) {
  const std::string_view start = trimmed(text.bytes.substr(0, 1000));
  const std::string banner = start.starts_with('%') ? lower_case(start.substr(0, start.find('\n'))) : "";
  const auto says = [&](std::string_view word) { return banner.find(word) != std::string::npos; };
  const std::string_view symmetry = says("skew")                             ? "skew-symmetric"
                                    : says("symmetric") || says("hermitian") ? "symmetric"
                                                                             : "general";
  Lines lines(text, resources);
  if (!lines.next()) throw text.error("has no line with the matrix's size; the file may be cut short");
  const Node rows = lines.node_count(0);
  const Node columns = lines.node_count(1);
  if (symmetry != "general" && rows != columns) throw lines.error("a symmetric matrix is square; correct the banner");
  Listing listing{.listed = {}, .how = {"Matrix Market"}, .hash = {}};
  if (says(" array")) {
    read_array(lines, rows, columns, symmetry, listing);
  } else {
    read_coordinates(lines, rows, columns, listing);
  }
  NamedPairs& listed = listing.listed;
  const std::size_t given = listed.pairs.size();
  for (std::size_t i = 0; mirrored && symmetry != "general" && i < given; ++i) {
    const auto [row, column] = listed.pairs[i];
    const double value = i < listed.weights.size() ? listed.weights[i] : 1;
    if (row != column) listing.add({column, row}, symmetry == "symmetric" ? value : -value);
  }
  return {rows, columns, symmetry, std::move(listing)};
}

Listing read_matrix_market(const Text& text, const ReadOptions& options, const Resources& resources) {
  MarketMatrix matrix = read_market_matrix(text, options.directed, resources);
  if (matrix.symmetry != "general" && options.bipartite)
    throw text.error("a symmetric matrix is not bipartite; correct the banner, or drop `bipartite`");
  declare_matrix(matrix.entries.listed, matrix.rows, matrix.columns, options.bipartite);
  return std::move(matrix.entries);
}

}  // namespace kith
