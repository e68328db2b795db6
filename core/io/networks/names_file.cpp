#include "names_file.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "graph_formats/labels.hpp"
#include "rows/sample.hpp"

namespace kith {
namespace {

using Key = NameTable::Key;
using SideLabels = std::array<Labels, 2>;

// A header needs no care here: it only gives a name to an id that no node has.
SideLabels read_labels(const Text& text, const Sample& sample, std::optional<std::size_t> side_column,
                       NameTable& names) {
  SideLabels labels;
  const bool spaced = sample.dialect.spaced() && !side_column;
  for (Records records(text, text.bytes.data(), text.end(), sample.dialect); records.next();) {
    if (records.field(1).empty()) continue;
    // With only spaces between them, all that follows the id is the name.
    const Fields rest(records.fields().begin() + 1, spaced ? records.fields().end() : records.fields().begin() + 2);
    const std::string name(node_name(joined(rest, " ")));
    const unsigned side = side_column && records.field(*side_column) == "2" ? 1 : 0;
    const auto [entry, fresh] = labels.at(side).try_emplace(names.intern(node_name(records.field(0))), name);
    if (!fresh && entry->second != name) {
      throw text.error_at(records.start(), fmt::format("{} is named both {} and {}; keep one", quote(records.field(0)),
                                                       quote(entry->second), quote(name)));
    }
  }
  return labels;
}

// Nothing if the table serves both sides, as it does unless it names an id that both have.
std::optional<unsigned> side_of_table(Listing& listing, const Labels& labels, const Text& text, const Sample& sample) {
  std::array<std::unordered_set<Key>, 2> ids;
  listing.listed.for_each_key([&](Key key, unsigned side) { ids.at(side).insert(key); });
  if (std::ranges::none_of(ids[0], [&](Key key) { return ids[1].contains(key) && labels.contains(key); }))
    return std::nullopt;
  if (const auto named = column_named(listing.node_columns, sample.rows[0].field(0)))
    return static_cast<unsigned>(*named);
  const auto misfit = [&](unsigned side) {
    const auto named = std::ranges::count_if(ids.at(side), [&](Key key) { return labels.contains(key); });
    return std::ssize(ids.at(side)) + std::ssize(labels) - 2 * named;
  };
  std::vector<Remedy> remedies{{{{"names_side", "1"}}, "it names the nodes of the first column"},
                               {{{"names_side", "2"}}, "it names those of the second"}};
  if (misfit(1) <= misfit(0)) std::swap(remedies[0], remedies[1]);
  throw text.question("both sides of the network use its ids", remedies, sample.rows[0].start);
}

// A list of nodes may have the names already, where the edges have ids.
void declare_by_ids(NamedPairs& listed, const SideLabels& labels) {
  for (const unsigned side : {0, 1}) {
    if (listed.declared.at(side).empty()) continue;
    std::unordered_map<std::string_view, Key> ids;
    for (const auto& [key, name] : labels.at(side)) ids.emplace(name, key);
    for (Key& key : listed.declared.at(side)) {
      if (key < NameTable::first_text || labels.at(side).contains(key)) continue;
      if (const auto found = ids.find(listed.names.text(key)); found != ids.end()) key = found->second;
    }
  }
}

}  // namespace

void apply_names_file(Listing& listing, const ReadOptions& options, const Resources& resources) {
  const Source source = open_text(options.names, resources, options.encoding);
  const Text text = source.text();
  const Sample sample = take_sample(text);
  const auto bytes = static_cast<double>(text.bytes.size());
  require_memory(6 * bytes + 200 * static_cast<double>(std::ranges::count(text.bytes, '\n')), resources.memory,
                 text.name);
  const bool bipartite = listing.listed.bipartite;
  if (options.names_side != 0 && !bipartite)
    throw text.error("the network has no sides; give `bipartite`, or drop `names_side`");
  std::optional<std::size_t> side_column;
  if (bipartite && !sample.rows.empty()) side_column = column_named(sample.rows[0].fields, "side");
  if (side_column < 2) side_column.reset();
  SideLabels labels = read_labels(text, sample, side_column, listing.listed.names);
  if (!side_column) {
    std::optional<unsigned> side;
    if (bipartite)
      side = options.names_side != 0 ? options.names_side - 1 : side_of_table(listing, labels[0], text, sample);
    if (side != 0) labels[1] = labels[0];
    if (side == 1) labels[0].clear();
  }
  declare_by_ids(listing.listed, labels);
  apply_labels(listing, labels[0], labels[1], text.name);
  check_names(listing.listed.names, text);
}

}  // namespace kith
