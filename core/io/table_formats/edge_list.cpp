// An edge list is read unasked if it has one sensible reading. Otherwise a Question offers the options for each.
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "konect.hpp"
#include "table_formats.hpp"
#include "tables/kinds.hpp"
#include "tables/node_columns.hpp"
#include "tables/spellings.hpp"

namespace kith {
namespace {

class EdgeListReader {
 public:
  // `first` is the list that this one goes with, if any.
  EdgeListReader(const Text& text, const Sample& sample, ReadOptions options, const Resources& resources,
                 const Listing* first)
      : options_(std::move(options)),
        resources_(resources),
        first_(first),
        konect_(konect_head(text)),
        layout_(text, sample, hints()) {
    if (konect_ && konect_->bipartite) options_.bipartite = true;
    // Kith's own bipartite lists have KONECT's first line, and a header.
    if (konect_ && options_.columns.empty() && !layout_.has_header()) options_.columns = {"1", "2"};
  }

  Listing read() && {
    if (std::vector<Remedy> remedies = settle_node_columns(layout_, options_); !remedies.empty()) {
      const Remedy plain = remedies[0], first_two = layout_.remedy_of_columns(layout_.nodes);
      remedies = likeliest_remedies(std::move(remedies));
      for (Remedy& remedy : remedies) remedy = completed(remedy);
      if (remedies[0].options != plain.options) remedies.insert(remedies.begin() + 1, {plain, completed(first_two)});
      throw unclear_columns(layout_, std::move(remedies));
    }
    Listing listing = read_rows();
    if (konect_) {
      listing.declares_direction = konect_->directed;
      listing.truth_conditions.clear();
      if (konect_->dynamic && layout_.width > 2) apply_removals(listing, *konect_, layout_, options_, resources_);
      declare_counted_nodes(listing, *konect_, layout_.text, resources_);
      return listing;
    }
    if (!options_.header && !layout_.has_header()) drop_line_of_counts(listing);
    if (first_ != nullptr) return listing;
    ask_about_zeros(listing);
    if (!options_.bipartite && !options_.directed) settle_kinds(listing);
    return listing;
  }

 private:
  HeaderHints hints() const {
    HeaderHints hints = header_hints(options_);
    if (first_ == nullptr) return hints;
    std::erase(hints.wanted, options_.weight);
    if (hints.wanted.empty()) hints.wanted = first_->node_columns;
    std::erase_if(hints.wanted, [](const std::string& name) { return name.empty() || is_digits(name); });
    hints.is_node = is_node_of(*first_);
    hints.expects_none = first_->node_columns.empty();
    return hints;
  }

  std::optional<std::size_t> weight_column() const {
    if (options_.weight == "none") return std::nullopt;
    // A further file need not have the first one's weights.
    if (!options_.weight.empty() && first_ == nullptr) {
      const std::size_t chosen = layout_.column(options_.weight);
      if (layout_.holds_nodes(chosen))
        throw layout_.text.error("`weight` names a column of nodes; give another, or choose the nodes with `columns`");
      return chosen;
    }
    const auto named = column_among(layout_, {options_.weight.empty() ? "weight" : std::string_view(options_.weight)});
    if (named && !layout_.holds_nodes(*named)) return named;
    const bool is_third =
        konect_ && !konect_->dynamic && !layout_.has_header() && layout_.width > 2 && !layout_.holds_nodes(2);
    return is_third && options_.time != "3" ? std::optional(2) : std::nullopt;
  }

  std::optional<std::size_t> time_column() const {
    if (!reads_times(options_)) return std::nullopt;
    if (!options_.time.empty()) return layout_.column(options_.time);
    const auto named = column_among(layout_, {"time", "timestamp", "datetime", "date", "year"});
    if (named && !layout_.holds_nodes(*named)) return named;
    if (konect_ && layout_.width == 4) return 3;
    const auto is_time = [&](const Column& column) {
      const auto place = static_cast<std::size_t>(&column - layout_.columns.data());
      return column.is_time && !layout_.holds_nodes(place) && place != weight_column();
    };
    if (std::ranges::count_if(layout_.columns, is_time) != 1) return std::nullopt;
    return std::ranges::find_if(layout_.columns, is_time) - layout_.columns.begin();
  }

  Listing read_rows() const {
    RowPlan plan = plan_of_conditions(layout_, options_);
    plan.weight_column = weight_column();
    for (std::size_t place = 0; place < layout_.columns.size() && !konect_; ++place) {
      const Column& column = layout_.columns[place];
      if (!column.is_truth || column.filled == 0 || layout_.holds_nodes(place) ||
          std::ranges::count(plan.filters, place, &RowPlan::Filter::column) > 0)
        continue;
      // Signs in the network itself raise no question, so they need not slow the reading of every row.
      const bool are_signs = first_ == nullptr && !names_a_label(layout_.name_of(place)) &&
                             std::ranges::any_of(column.values, is_negative_sign);
      // Weights say by themselves that their zeros are no edges.
      if (!are_signs && !(place == plan.weight_column && column.is_numeric)) plan.truth_columns.push_back(place);
      plan.is_signed |= are_signs;
    }
    plan.time_column = time_column();
    if (options_.needs_times && !plan.time_column) {
      const std::string last = std::to_string(std::max<std::size_t>(layout_.width, 3));
      throw layout_.question("a temporal split needs times", {{{{"time", last}}, "they are in that column"}});
    }
    try {
      return read_by(plan);
    } catch (const Error& error) {
      if (error.status() != KITH_INVALID || !plan.time_column || insists_on_times(options_)) throw;
      // Nobody asked for the times, so they must not stop the file from being read.
      plan.time_column.reset();
      Listing listing = read_by(plan);
      listing.doubts.push_back(fmt::format("its times are ignored, as some cannot be read: {}", error.what()));
      return listing;
    }
  }

  Listing read_by(const RowPlan& plan) const {
    Listing listing = read_table(layout_, plan, options_, resources_);
    listing.listed.bipartite = options_.bipartite;
    settle_spellings(listing, layout_.text, options_);
    return listing;
  }

  int signs_in_header() const {
    return signs_of_two_kinds(layout_.name_of(layout_.nodes[0]), layout_.name_of(layout_.nodes[1]));
  }

  // `columns` puts an end to questions, so a remedy must also answer those that would have come next.
  Remedy completed(Remedy whole) {
    const bool is_list = whole.options[0].value == "adjlist";
    if (!is_list && whole.options[0].key != "columns") return whole;
    try {
      ReadOptions chosen;
      ReadOptions as_list = options_;
      if (whole.options.size() > 1) as_list.header = true;
      chosen.columns = is_list ? std::vector<std::string>{"1", "2"} : comma_list(whole.options[0].value);
      settle_node_columns(layout_, chosen);
      const Listing listing = is_list ? read_adjacency_list(layout_.text, as_list, resources_) : read_rows();
      if (!listing.truth_conditions.empty()) {
        whole.options.push_back({"where", listing.truth_conditions[0]});
        whole.when += fmt::format(", and only rows with {} are edges", printable(listing.truth_conditions[0]));
      }
      if (!options_.bipartite && !options_.directed &&
          (are_two_kinds_sharing_numbers(listing.listed.pairs, signs_in_header()) ||
           are_two_kinds_apart(listing.listed.pairs, signs_in_header()))) {
        whole.options.push_back({"bipartite"});
        whole.when += ", and they are two kinds of node";
      }
    } catch (const Error& error) {
      if (error.status() != KITH_INVALID) throw;  // otherwise it comes again once the columns are chosen
    }
    return whole;
  }

  // "34 78" above 78 edges among 34 nodes is a count, as programming contests and bare Matrix Market files have it.
  void drop_line_of_counts(Listing& listing) const {
    const Pairs& pairs = listing.listed.pairs;
    if (pairs.size() <= 10 || !layout_.guessed || layout_.header.first_row > 0) return;
    const Fields& first = layout_.rows[0].fields;
    if (first.size() > 3 || first.back() != std::to_string(pairs.size() - 1)) return;
    const Node nodes = std::max(pairs[0].source, first.size() == 3 ? pairs[0].target : 0);
    const auto fits = [nodes](Pair pair) { return ordered(pair).target <= nodes; };
    if (nodes >= NameTable::first_text || !std::all_of(pairs.begin() + 1, pairs.end(), fits)) return;
    if (first.size() == 3 || pairs[0].target <= nodes) {
      throw layout_.question("its first line may be an edge, or count the nodes and edges below",
                             {{{{"header", "yes"}}, "it counts them"}, {{{"header", "no"}}, "it is an edge"}});
    }
    listing.listed.keep([](std::size_t row) { return row > 0; });
    listing.how.emplace_back("a first line that counts the nodes and edges skipped");
  }

  // The condition that leaves out the zeros of a matrix that was written cell by cell.
  std::optional<std::string> nonzero_cells(const Pairs& pairs) const {
    for (std::size_t place = 0; place < layout_.columns.size() && options_.where.empty() && pairs.size() >= 16;
         ++place) {
      const Column& column = layout_.columns[place];
      if (layout_.holds_nodes(place) || place == weight_column() || 4 * column.zeros < column.filled ||
          column.values.size() < 2)
        continue;
      if (lists_most_pairs(pairs)) return layout_.condition_on(place, "!=0");
    }
    return std::nullopt;
  }

  void ask_about_zeros(Listing& listing) const {
    const std::vector<std::string>& truths = listing.truth_conditions;
    const std::optional<std::string> edges = truths.empty() ? nonzero_cells(listing.listed.pairs) : truths[0];
    if (!edges) return;
    const std::string cause =
        truths.empty() ? "it lists most pairs of nodes, and many with a value of 0, which may be no edges"
                       : fmt::format("the rows with {} may be pairs that are no edges", printable(truths[1]));
    if (!layout_.guessed)
      return listing.doubts.push_back(fmt::format("{}; `where` can keep those with {}", cause, printable(*edges)));
    std::vector<Remedy> remedies{{{{"where", *edges}}, "only those rows are edges"},
                                 {layout_.remedy_of_columns(layout_.nodes).options, "every row is an edge"}};
    // One of many columns is seldom the label, and may say the opposite, as MITAB's "negative" does.
    if (layout_.width > 8) std::swap(remedies[0], remedies[1]);
    if (!truths.empty()) remedies.push_back({{{"where", truths[1]}}, "only the other rows are"});
    throw layout_.question(cause, remedies);
  }

  void settle_kinds(Listing& listing) const {
    const Pairs& pairs = listing.listed.pairs;
    if (!layout_.has_header() && layout_.width == 2) return;
    const std::string columns = fmt::format("columns {} and {}", layout_.column_title(layout_.nodes[0]),
                                            layout_.column_title(layout_.nodes[1]));
    const bool apart = are_two_kinds_apart(pairs, signs_in_header());
    if (!apart && !are_two_kinds_sharing_numbers(pairs, signs_in_header())) return;
    if (!layout_.guessed)
      return listing.doubts.push_back(columns + " may be two kinds of node; if so, give `bipartite`");
    if (apart) {
      listing.listed.bipartite = listing.sides_inferred = true;
      return;
    }
    std::vector<Remedy> remedies{{{{"bipartite"}}, "they are two kinds, such as users and films"},
                                 {layout_.remedy_of_columns(layout_.nodes).options, "they are one kind"}};
    if (signs_in_header() < 3) std::ranges::move(likely_node_columns(layout_, false), std::back_inserter(remedies));
    throw layout_.question(columns + " use the same numbers, and may be two kinds of node", remedies);
  }

  ReadOptions options_;
  const Resources& resources_;
  const Listing* first_;
  std::optional<KonectHead> konect_;
  Layout layout_;
};

Listing read_edges(const Text& text, const ReadOptions& options, const Resources& resources, const Listing* first) {
  const Sample sample = take_sample(text);
  if (options.format.empty() && options.columns.empty() && is_labelled_matrix(sample))
    return read_adjacency_matrix(text, options, resources);
  return EdgeListReader(text, sample, options, resources, first).read();
}

}  // namespace

Listing read_edge_list(const Text& text, const ReadOptions& options, const Resources& resources) {
  return read_edges(text, options, resources, nullptr);
}

Listing read_further_edges(const Text& text, const ReadOptions& options, const Resources& resources,
                           const Listing& first) {
  return read_edges(text, options, resources, &first);
}

}  // namespace kith
