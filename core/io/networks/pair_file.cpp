#include <kith/io/lists.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "detect.hpp"
#include "tables/edge_table.hpp"
#include "tables/spellings.hpp"

namespace kith {
namespace {

std::size_t score_column(const Layout& layout, const std::string& chosen) {
  if (!chosen.empty()) return layout.column(chosen);
  if (const auto named = column_among(layout, {"score"})) return *named;
  const std::size_t after_nodes = std::max(layout.nodes[0], layout.nodes[1]) + 1;
  if (layout.width == after_nodes + 1) return after_nodes;
  throw layout.text.error(
      "needs one column of scores after the two of nodes; if it has several, choose one with `column`");
}

Listing read_pairs(const Text& text, const std::optional<std::string>& scores, ReadOptions options,
                   const PairOptions& given, const Resources& resources) {
  const Sample sample = take_sample(text);
  HeaderHints hints = header_hints(options);
  if (scores && !scores->empty() && !is_digits(*scores)) hints.wanted.push_back(*scores);
  hints.is_node = given.is_node;
  // The network's `header: no` is no reason to take source and target for nodes.
  if (!hints.stated && given.of_network.header == false && !sample.rows.empty() &&
      named_pairs(sample.rows[0].fields).empty())
    hints.stated = false;
  Layout layout(text, sample, hints);
  const auto is_named = [&](const std::string& name) {
    return !is_digits(name) && column_named(layout.header.names, name);
  };
  if (options.columns.empty() && std::ranges::all_of(given.of_network.columns, is_named))
    options.columns = given.of_network.columns;
  if (options.columns.empty() && scores && !layout.has_header() && layout.width == 3) options.columns = {"1", "2"};
  std::vector<Remedy> remedies = settle_node_columns(layout, options);
  if (!remedies.empty() && remedies[0].options[0].key == "format") {
    const std::string cause = fmt::format("needs one pair in each row, and it seems that {}", remedies[0].when);
    throw layout.question(cause, {layout.remedy_of_columns(layout.nodes)});
  }
  if (!remedies.empty()) throw unclear_columns(layout, std::move(remedies));
  RowPlan plan = plan_of_conditions(layout, options);
  plan.keep_lines = true;
  plan.is_node = given.is_node;
  if (scores) plan.score_column = score_column(layout, *scores);
  Listing listing = read_table(layout, plan, options, resources);
  check_names(listing.listed.names, text);
  return listing;
}

// Adds the network's option that the question asks for, if it has that.
bool take_answer(const Question& question, const ReadOptions& of_network, ReadOptions& options) {
  const auto take = [&](std::string_view key, auto ReadOptions::* option) {
    const bool helps = question.remedies()[0].options[0].key == key && options.*option == ReadOptions().*option &&
                       options.*option != of_network.*option;
    if (helps) options.*option = of_network.*option;
    return helps;
  };
  return take("columns", &ReadOptions::columns) || take("header", &ReadOptions::header) || take("na", &ReadOptions::na);
}

}  // namespace

PairFile::PairFile(const std::filesystem::path& path, const Resources& resources,
                   const std::optional<std::string>& scores, const PairOptions& options)
    : name_(shown_path(path)) {
  check_options(options.own);
  const Source source =
      open_text(path, resources, options.own.encoding.empty() ? options.of_network.encoding : options.own.encoding);
  const Text text = source.text();
  if (const std::string format = detect_format(text, source.extension); format != "edges" && format != "sif") {
    throw text.error(fmt::format("is in the format {}; a list of pairs must be a table, such as CSV", format));
  }
  for (ReadOptions settled = options.own; listing_.how.empty();) {
    try {
      listing_ = read_pairs(text, scores, settled, options, resources);
    } catch (const Question& question) {
      if (!take_answer(question, options.of_network, settled)) throw;
    }
  }
  listing_.hash = source.hash;
  names_ = number_nodes(listing_.listed, resources);
}

std::string PairFile::note() const {
  return fmt::format("{}: {}; {}", name_, joined(listing_.how), counted(pairs().size(), "pair"));
}

Pairs PairFile::pairs_in(const Nodes& nodes) const {
  NodeFinder finder(nodes);
  Buffer<Node> first, second;  // each name as a node of that side
  for (Node x = 0; x < names_->count(); ++x) {
    const std::string name = names_->name(x);
    first.push_back(finder.find(name).value_or(unknown));
    second.push_back(nodes.bipartite() ? finder.find(name, 1).value_or(unknown) : first.back());
  }
  Pairs found;
  found.reserve(pairs().size());
  for (const auto [x, y] : pairs()) {
    const Pair as_given{first[x], second[y]};
    const Pair turned{second[x], first[y]};
    found.push_back(ordered(as_given).target != unknown ? as_given
                    : ordered(turned).target != unknown
                        ? turned
                        : Pair{std::min(first[x], second[x]), std::min(first[y], second[y])});
  }
  return found;
}

void PairFile::declare_names(Listing& listing) const {
  for (const NameTable::Key key : names_->keys()) {
    listing.listed.declared[0].push_back(
        key < NameTable::first_text ? key : listing.listed.names.intern(names_->names().text(key)));
  }
  merge_spellings(listing);
}

Error PairFile::error(std::size_t pair, const std::string& message) const {
  return invalid(
      fmt::format("{}:{}: {} {}", name_, listing_.listed.lines[pair], names_->describe(pairs()[pair]), message));
}

std::function<bool(std::string_view)> is_node_of(const Nodes& nodes) {
  return [&nodes](std::string_view name) { return nodes.find(name) || nodes.find(name, 1); };
}

}  // namespace kith
