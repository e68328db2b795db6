// Cytoscape's SIF: a node, a relation and any number of targets on each row, or a node alone.
#include "rows/column_names.hpp"
#include "table_formats.hpp"
#include "tables/missing_nodes.hpp"
#include "tables/spellings.hpp"

namespace kith {

Listing read_sif(const Text& text, const ReadOptions& options, const Resources& resources) {
  // One tab anywhere makes spaces part of the names.
  const Dialect dialect{.separator = text.bytes.find('\t') == std::string_view::npos ? ' ' : '\t'};
  Listing listing{.listed = {}, .how = {"SIF"}, .hash = {}};
  MissingNodes missing(options, false);
  Records records(text, text.bytes.data(), text.end(), dialect);
  for (bool is_first = true; records.next(); is_first = false) {
    resources.stop_if_cancelled();
    const std::span<const std::string_view> fields = records.fields();
    // Tables with two columns, or with a header, are given this extension too.
    const std::vector<NamedPair> named =
        is_first ? named_pairs({fields.begin(), fields.end()}) : std::vector<NamedPair>();
    if (is_first && (fields.size() == 2 || options.header.value_or(!named.empty() && named[0].is_unmistakable)))
      return read_edge_list(text, options, resources);
    if (fields.size() == 2) throw text.error_at(records.start(), "the row has a relation and no target; complete it");
    if (missing.is_left_out(records, 0)) continue;
    listing.listed.declare(fields[0]);
    for (std::size_t column = 2; column < fields.size(); ++column) {
      if (!fields[column].empty() && !missing.is_left_out(records, column))
        listing.listed.add(fields[0], fields[column]);
    }
  }
  missing.ask(text);
  listing.listed.bipartite = options.bipartite;
  settle_spellings(listing, text, options);
  return listing;
}

}  // namespace kith
