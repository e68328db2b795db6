#include <kith/io/lists.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "rows/sample.hpp"
#include "tables/spellings.hpp"

namespace kith {

std::optional<Node> NodeFinder::find(std::string_view name, unsigned side) {
  if (const std::optional<Node> found = nodes_.find(name, side)) return found;
  const std::string plain = plain_spelling(name);
  if (const std::optional<Node> found = nodes_.find(plain, side)) return found;
  if (!by_plain_spelling_) {
    by_plain_spelling_.emplace();
    for (Node x = 0; x < nodes_.count(); ++x) {
      if (nodes_.keys()[x] < NameTable::first_text) continue;
      const std::string_view own = nodes_.names().text(nodes_.keys()[x]);
      if (std::string spelling = plain_spelling(own); spelling != own)
        by_plain_spelling_->at(x < nodes_.first_side() ? 0 : 1).emplace(std::move(spelling), x);
    }
  }
  const auto& others = by_plain_spelling_->at(nodes_.bipartite() ? side : 0);
  return others.contains(plain) ? std::optional(others.at(plain)) : std::nullopt;
}

std::vector<ListedNode> read_node_list(const std::filesystem::path& path, const Resources& resources,
                                       const std::string& encoding) {
  const Source source = open_text(path, resources, encoding);
  const Text text = source.text();
  // Without a header, a whole line is one name, with its spaces and commas.
  Dialect dialect{.separator = '\t', .hash_names = true};
  const Sample sample = take_sample(text);
  const bool has_header = !sample.rows.empty() && std::ranges::count(words("node nodes id name label"),
                                                                     lower_case(sample.rows[0].field(0))) > 0;
  const bool has_columns = has_header && sample.rows[0].fields.size() > 1;
  if (has_columns) dialect.separator = sample.dialect.separator;
  const std::optional<std::size_t> sides = has_columns ? column_named(sample.rows[0].fields, "side") : std::nullopt;
  Records records(text, has_header ? sample.rows[0].start : text.bytes.data(), text.end(), dialect);
  if (has_header) records.next();
  std::vector<ListedNode> nodes;
  NameTable names;
  while (records.next()) {
    nodes.push_back({std::string(node_name(records.field(0))), std::nullopt});
    names.intern(nodes.back().name);
    if (!sides) continue;
    const std::string_view side = records.field(*sides);
    if (side != "1" && side != "2")
      throw text.error_at(records.start(), fmt::format("the side must be 1 or 2, not {}", quote(side)));
    nodes.back().side = side == "1" ? 0 : 1;
  }
  check_names(names, text);
  return nodes;
}

void declare_nodes(Listing& listing, const std::filesystem::path& path, const Resources& resources,
                   const std::string& encoding) {
  for (const auto& [name, side] : read_node_list(path, resources, encoding)) {
    if (!side) listing.forget_inferred_sides();
    if (listing.listed.bipartite && !side) {
      throw invalid(shown_path(path) +
                    ": the network is bipartite, so each node needs its side, 1 or 2, under the header node,side");
    }
    listing.listed.declare(name, side.value_or(0));
  }
  merge_spellings(listing);
  listing.how.push_back("further nodes from " + shown_path(path));
}

}  // namespace kith
