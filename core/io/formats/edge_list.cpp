#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "../tables/edge_rows.hpp"
#include "formats.hpp"

namespace kith {
namespace {

// KONECT's first line: "% bip unweighted". Empty for any other.
std::string konect_kind(const Text& text) {
  const std::string_view start = trimmed(text.bytes.substr(0, 200));
  if (!start.starts_with('%')) return {};
  const std::string line = lower_case(start.substr(0, start.find('\n')));
  const std::vector<std::string_view> said = words(line, "% \t\r,;");
  const bool known = !said.empty() && (said[0] == "bip" || said[0] == "sym" || said[0] == "asym" ||
                                       (said[0] == "bipartite" && said.size() <= 2));
  return known ? std::string(said[0].substr(0, 3)) : "";
}

std::optional<std::size_t> column_among(const Layout& layout, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (const std::optional<std::size_t> column = column_named(layout.header.names, name)) return column;
  }
  return std::nullopt;
}

std::size_t time_column(const Text& text, const Layout& layout, const std::string& chosen) {
  if (!chosen.empty()) return layout.column(text, chosen);
  if (const auto named = column_among(layout, {"time", "timestamp", "datetime", "date", "year"})) return *named;
  if (!konect_kind(text).empty() && layout.width == 4) return 3;
  throw text.error(fmt::format("a temporal split needs times; give their column by name or position, as in `time: {}`",
                               std::max<std::size_t>(layout.width, 3)));
}

std::size_t score_column(const Text& text, const Layout& layout, const std::string& chosen) {
  if (!chosen.empty()) return layout.column(text, chosen);
  if (const auto named = column_among(layout, {"score"})) return *named;
  const std::size_t after_nodes = std::max(layout.nodes[0], layout.nodes[1]) + 1;
  if (layout.width == after_nodes + 1) return after_nodes;
  throw text.error("needs one column of scores after the two of nodes; if it has several, choose one with `column`");
}

// "34 78" above 78 edges among 34 nodes is a count, as programming contests and bare Matrix Market files have it.
void refuse_line_of_counts(const Text& text, const Sample::Row& row, const NamedPairs& listed) {
  if (listed.pairs.size() <= 10 || row.fields.size() > 3 ||
      row.fields.back() != std::to_string(listed.pairs.size() - 1))
    return;
  const Node nodes = std::max(listed.pairs[0].source, row.fields.size() == 3 ? listed.pairs[0].target : 0);
  const auto fits = [nodes](Pair pair) { return ordered(pair).target <= nodes; };
  if (nodes >= NameTable::first_text || !std::all_of(listed.pairs.begin() + 1, listed.pairs.end(), fits)) return;
  throw text.error_at(
      row.start,
      "this line may be an edge, or count the nodes and edges below; say which with `--header no` or `--header yes`");
}

// pandas writes a column as 1.0, 2.0 once it has had a gap, and the other still as 1, 2.
void refuse_mixed_spellings(const Text& text, const NamedPairs& listed) {
  std::set<Node> with_point;
  for (std::size_t i = 0; i < listed.names.text_count(); ++i) {
    const std::string_view name = listed.names.text(static_cast<Node>(NameTable::first_text + i));
    if (name.ends_with(".0") && name.size() <= 11 && is_digits(name.substr(0, name.size() - 2))) {
      with_point.insert(static_cast<Node>(parse_number(name).value_or(0)));
    }
  }
  if (with_point.empty()) return;
  for (const Pair pair : listed.pairs) {
    for (const Node key : {pair.source, pair.target}) {
      if (!with_point.contains(key)) continue;
      throw text.error(
          fmt::format("has both {0} and {0}.0 as names; write them alike, or give `columns` to keep them apart", key));
    }
  }
}

void refuse_two_kinds_of_id(const Text& text, const Layout& layout, const NamedPairs& listed) {
  const Fields& names = layout.header.names;
  if (!layout.numbered || layout.nodes[1] >= names.size() ||
      !names_two_kinds(names[layout.nodes[0]], names[layout.nodes[1]]))
    return;
  std::vector<Node> sources;
  for (const Pair pair : listed.pairs) sources.push_back(pair.source);
  std::ranges::sort(sources);
  if (std::ranges::none_of(listed.pairs, [&](Pair pair) { return std::ranges::binary_search(sources, pair.target); }))
    return;
  throw text.error(fmt::format(
      "{} and {} use the same numbers; give `bipartite` if they are two kinds of node, or `columns` if they are one",
      layout.column_title(layout.nodes[0]), layout.column_title(layout.nodes[1])));
}

// Unknown words above text are what a header and an edge both look like, but a header's words are never seen again.
bool first_row_stands_alone(const NamedPairs& listed) {
  if (listed.pairs.size() < 3 || ordered(listed.pairs[0]).source < NameTable::first_text) return false;
  const auto is_first = [first = listed.pairs[0]](Node key) { return key == first.source || key == first.target; };
  return std::none_of(listed.pairs.begin() + 1, listed.pairs.end(),
                      [&](Pair pair) { return is_first(pair.source) || is_first(pair.target); });
}

std::vector<std::string> describe(const Layout& layout, const RowPlan& plan, const EdgeRows& rows) {
  std::vector<std::string> how{separator_name(layout.dialect) + " edge list"};
  if (layout.header.title_rows > 0) how.push_back(counted(layout.header.title_rows, "title line") + " skipped");
  if (layout.header.names.empty()) how.emplace_back("no header");
  if (!layout.header.names.empty() || layout.width > 2) {
    how.push_back(fmt::format("nodes in columns {} and {}", layout.column_title(layout.nodes[0]),
                              layout.column_title(layout.nodes[1])));
  }
  if (plan.value_column) {
    how.push_back(fmt::format("{} in column {}", plan.values_are_times ? "times" : "scores",
                              layout.column_title(*plan.value_column)));
  }
  if (layout.width > (plan.value_column ? 3U : 2U)) how.emplace_back("other columns ignored");
  if (rows.comments > 0) how.push_back(counted(rows.comments, "comment") + " among the rows");
  if (!plan.filters.empty()) how.push_back(counted(rows.filtered, "row") + " left out by `where`");
  if (rows.unnamed > 0) how.push_back(counted(rows.unnamed, "row") + " with '-' for a node left out");
  return how;
}

Fields names_among(std::initializer_list<Fields> references) {
  Fields names;
  for (const Fields& some : references) {
    std::ranges::copy_if(some, std::back_inserter(names),
                         [](const std::string& name) { return !name.empty() && !is_digits(name); });
  }
  return names;
}

}  // namespace

Listing read_edge_list(const Text& text, const ReadOptions& options, const Resources& resources) {
  const Sample sample = take_sample(text);
  if (options.format.empty() && options.columns.empty() && matrix_labels(sample)) {
    return read_adjacency_matrix(text, options, resources);
  }
  const std::vector<Condition> conditions(options.where.begin(), options.where.end());
  Fields filtered;
  for (const Condition& condition : conditions) filtered.push_back(condition.column());
  const std::string kind = konect_kind(text);
  ReadOptions settled = options;
  settled.bipartite = options.bipartite || kind == "bip";
  const bool names_its_columns = !sample.rows.empty() && !is_digits(sample.rows[0].field(0));
  if (!kind.empty() && !names_its_columns && options.columns.empty()) settled.columns = {"1", "2"};
  const Layout layout = find_layout(text, sample, settled, names_among({options.columns, filtered, {options.time}}));

  RowPlan plan;
  for (const Condition& condition : conditions)
    plan.filters.push_back({layout.column(text, condition.column()), condition});
  if (options.needs_times || !options.time.empty()) {
    plan.value_column = time_column(text, layout, options.time);
    plan.values_are_times = true;
  }
  EdgeRows rows = read_edge_rows(text, layout, plan, resources);
  if (layout.guessed) {
    if (!options.header && layout.header.first_row == 0 && layout.numbered && !sample.rows.empty()) {
      refuse_line_of_counts(text, sample.rows[0], rows.listed);
    }
    if (!settled.bipartite) refuse_two_kinds_of_id(text, layout, rows.listed);
    refuse_mixed_spellings(text, rows.listed);
  }
  rows.listed.bipartite = settled.bipartite;
  std::vector<std::string> how = describe(layout, plan, rows);
  Listing listing{std::move(rows.listed), std::move(how), {}};
  if (!options.header && layout.header.names.empty() && first_row_stands_alone(listing.listed)) {
    const Pair first = listing.listed.pairs[0];
    listing.doubts.push_back(
        fmt::format("the first edge, {} - {}, touches no other; if it is a header, give `--header yes`",
                    quote(listing.listed.names.name(first.source)), quote(listing.listed.names.name(first.target))));
  }
  return listing;
}

Listing read_pair_table(const Text& text, const std::optional<std::string>& scores, const Resources& resources) {
  const Sample sample = take_sample(text);
  // Lists of pairs are often short, with nothing to tell their columns by: with no header, the nodes come first.
  const Fields wanted = names_among({{scores.value_or("")}});
  ReadOptions options;
  if (find_header(sample, wanted, std::nullopt).names.empty() && !sample.rows.empty() &&
      !sample.rows.back().field(0).empty() && std::ranges::all_of(sample.rows, [](const Sample::Row& row) {
        return row.fields.size() == 3 && is_quantity(row.fields[2]);
      })) {
    options.columns = {"1", "2"};
  }
  const Layout layout = find_layout(text, sample, options, wanted);
  RowPlan plan{.filters = {}, .value_column = {}, .keep_lines = true};
  if (scores) plan.value_column = score_column(text, layout, *scores);
  EdgeRows rows = read_edge_rows(text, layout, plan, resources);
  std::vector<std::string> how = describe(layout, plan, rows);
  return {std::move(rows.listed), std::move(how), {}};
}

}  // namespace kith
