#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "graph_formats.hpp"
#include "numbered.hpp"

namespace kith {
namespace {

// A stored zero is no edge.
bool is_nonzero(const Lines& lines, std::size_t first_value) {
  bool nonzero = lines.words().size() <= first_value;
  for (std::size_t i = first_value; i < lines.words().size(); ++i) nonzero = lines.number(i) != 0 || nonzero;
  return nonzero;
}

void read_coordinates(Lines& lines, Node rows, Node columns, Listing& listing) {
  const std::uint64_t promised = lines.count(2, "the number of entries");
  const Lines size_line = lines;
  std::uint64_t entries = 0;
  for (; lines.next(); ++entries) {
    const Pair entry{lines.node(0, rows), lines.node(1, columns)};
    if (is_nonzero(lines, 2)) listing.listed.pairs.push_back(entry);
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
void read_array(Lines& lines, Node rows, Node columns, std::string_view symmetry, Pairs& pairs) {
  for (Node column = 1; column <= columns && rows > 0; ++column) {
    const Node first_row = symmetry == "general" ? 1 : symmetry == "skew-symmetric" ? column + 1 : column;
    for (Node row = first_row; row <= rows; ++row) {
      if (!lines.next()) throw lines.error("the matrix ends early; the file may be cut short");
      if (is_nonzero(lines, 0)) pairs.push_back({row, column});
    }
  }
  if (lines.next()) throw lines.error("the matrix has more values than its size says; correct the size");
}

}  // namespace

Listing read_matrix_market(const Text& text, const ReadOptions& options, const Resources& resources) {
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
  if (symmetry != "general" && (rows != columns || options.bipartite)) {
    throw lines.error("a symmetric matrix is square, and not bipartite; correct the banner, or drop `bipartite`");
  }
  Listing listing{.listed = {}, .how = {"Matrix Market"}, .hash = {}};
  if (says(" array")) {
    read_array(lines, rows, columns, symmetry, listing.listed.pairs);
  } else {
    read_coordinates(lines, rows, columns, listing);
  }
  declare_matrix(listing.listed, rows, columns, options.bipartite);
  return listing;
}

}  // namespace kith
