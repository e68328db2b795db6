// PyTorch Geometric's edge_index, saved as a table: the sources in one row, and the targets in the next.
#include "rows/sample.hpp"
#include "table_formats.hpp"
#include "tables/spellings.hpp"

namespace kith {

Listing read_edge_index(const Text& text, const ReadOptions& options, const Resources& /*resources*/) {
  const Sample sample = take_sample(text);
  const std::span<const Sample::Row> rows = sample.rows;
  // pandas writes the columns' numbers above, and perhaps the rows' numbers in front.
  const bool has_header = rows.size() == 3;
  if (rows.size() != (has_header ? 3 : 2) || rows.back().fields.size() != rows[rows.size() - 2].fields.size())
    throw text.error("an edge_index has two rows of one length, and this has not; choose another `format`");
  Listing listing{
      .listed = {}, .how = {separator_name(sample.dialect) + " rows of sources and of targets"}, .hash = {}};
  for (std::size_t column = rows[0].field(0).empty() ? 1 : 0; column < rows.back().fields.size(); ++column)
    listing.listed.add(rows[rows.size() - 2].fields[column], rows.back().fields[column]);
  listing.listed.bipartite = options.bipartite;
  settle_spellings(listing, text, options);
  return listing;
}

}  // namespace kith
