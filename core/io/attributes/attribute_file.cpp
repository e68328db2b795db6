#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "attribute_table.hpp"
#include "graph_formats/matrix_market.hpp"
#include "row_builder.hpp"

namespace kith {
namespace {

AttributeTable read_matrix(const Text& text, const Resources& resources) {
  MarketMatrix matrix = read_market_matrix(text, true, resources);
  NamedPairs& listed = matrix.entries.listed;
  require_attributes_fit(text, matrix.columns, static_cast<double>(listed.pairs.size()), resources);
  listed.weights.resize(listed.pairs.size(), 1);
  std::vector<Entry> entries;
  entries.reserve(listed.pairs.size());
  for (std::size_t i = 0; i < listed.pairs.size(); ++i)
    entries.push_back({listed.pairs[i].source - 1, listed.pairs[i].target - 1, listed.weights[i]});
  AttributeTable table;
  table.how = "Matrix Market";
  table.first_number = 1;
  table.rows.width = matrix.columns;
  append_rows(entries, matrix.rows, table.rows, text);
  return table;
}

}  // namespace

void require_attributes_fit(const Text& text, double columns, double values, const Resources& resources) {
  if (columns > max_attribute_columns) {
    throw text.error(fmt::format("has over {}, the limit; keep the commoner ones",
                                 counted(max_attribute_columns, "distinct attribute")));
  }
  require_memory(static_cast<double>(text.bytes.size()) + 36 * values + 50 * columns, resources.memory, text.name);
}

AttributeTable read_attribute_file(const std::filesystem::path& path, const AttributeHints& hints,
                                   const Resources& resources) {
  Source source = open_source(path, "", resources);
  const bool is_npy = source.text().bytes.starts_with("\x93NUMPY");
  if (!is_npy) make_text(source, hints.encoding, resources);
  const Text text = source.text();
  AttributeTable table = is_npy ? read_npy(text, resources)
                         : lower_case(trimmed(text.bytes.substr(0, 100))).starts_with("%%matrixmarket")
                             ? read_matrix(text, resources)
                             : read_attribute_table(text, hints, resources);
  if (table.rows.values.empty())
    throw text.error("holds no attribute; it needs a column of nodes, and values beside it");
  table.file = text.name;
  table.hash = source.hash;
  return table;
}

}  // namespace kith
