#include <kith/io/lists.hpp>
#include <kith/runtime/choose_index.hpp>
#include <kith/runtime/predictor.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "commands.hpp"

namespace kith::cli {
namespace {

// In the file's order, each once.
std::vector<Node> listed_nodes(const Context& context, const Nodes& nodes) {
  std::vector<Node> found;
  std::vector<bool> seen(nodes.count());
  std::vector<std::string> unknown;
  NodeFinder finder(nodes);
  for (const auto& [name, side] :
       read_node_list(context.arguments.nodes, context.resources, context.arguments.reading.encoding)) {
    std::optional<Node> node = finder.find(name, side.value_or(0));
    if (!node && !side) node = finder.find(name, 1);
    if (!node) unknown.push_back(name);
    if (!node || seen[*node]) continue;
    seen[*node] = true;
    found.push_back(*node);
  }
  const std::string file = shown_path(context.arguments.nodes);
  if (found.empty()) {
    throw invalid(fmt::format("{} names no node of the network{}; put one name on each line, spelt as in the network",
                              file, unknown.empty() ? "" : " (it has " + quote_all(unknown, 20) + ")"));
  }
  if (!unknown.empty()) {
    context.console.warn(fmt::format("{}: {} not in the network: {}", file,
                                     counted(unknown.size(), "name is", "names are"), quote_all(unknown, 100)));
  }
  return found;
}

// Where the two sides share names, a row for a node of the second would read as one for the first.
std::vector<Node> every_node(const Context& context, const Nodes& nodes) {
  Node count = nodes.distinct();
  if (!nodes.directed() && nodes.names_on_both_sides() > 0) {
    count = nodes.first_side();
    context.console.note(
        "the two sides share names, so only the first side is listed; --nodes can ask about the second");
  }
  std::vector<Node> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

EdgeList excluded_pairs(const Context& context, const Nodes& nodes, const EdgeList& filtered) {
  Pairs excluded(context.arguments.exclude_filtered ? filtered.begin() : filtered.end(), filtered.end());
  for (const std::string& path : context.arguments.exclude) {
    const PairFile file = context.read_pairs(path, is_node_of(nodes));
    const Pairs pairs = file.pairs_in(nodes);
    std::size_t unknown = 0;
    std::string example;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (ordered(pairs[i]).target != PairFile::unknown) {
        excluded.push_back(pairs[i]);
      } else if (unknown++ == 0) {
        example = file.names().describe(file.pairs()[i]);
      }
    }
    context.console.note(file.note() + " to exclude");
    if (unknown == 0) continue;
    context.console.warn(fmt::format("{}: {} a name that is not in the network, such as {}", file.name(),
                                     counted(unknown, "pair has", "pairs have"), example));
  }
  return {std::move(excluded), context.resources};
}

std::string describe(const Choice& choice) {
  std::string note = fmt::format("index: chose {}", quote(text_of(choice.spec)));
  note += choice.held_out == 0 ? " untested, as the network is too small to hold edges out"
                               : fmt::format(" of {}, with {} held out", joined(choice.tried),
                                             choice.is_forecast ? "the newest edges" : "random edges");
  if (!choice.too_costly.empty())
    note += fmt::format(" (past the budget, and not tried: {})", joined(choice.too_costly));
  return note;
}

std::string expectation(const Choice& choice, std::uint64_t rows) {
  return fmt::format(
      "expect about {:.0f} of these {} rows to be {}", choice.precision * static_cast<double>(rows), rows,
      choice.is_forecast ? "among the next tenth of the links" : "links, if a tenth of the links are missing");
}

// Gathers predictions, so that many are written at once.
class PredictionRows {
 public:
  PredictionRows(TableWriter& table, const Predictor& predictor, const EdgeList& filtered, bool explain,
                 const Resources& resources)
      : table_(table), predictor_(predictor), filtered_(filtered), explain_(explain), resources_(resources) {}

  void add(std::span<const Prediction> predictions) {
    count_ += predictions.size();
    grow(pairs_, waiting_ + predictions.size());
    scores_.resize(pairs_.size());
    for (const auto& [pair, score] : predictions) {
      pairs_[waiting_] = pair;
      if (filtered_.contains(pair)) ++filtered_count_;
      scores_[waiting_++] = score;
    }
    if (explain_ || waiting_ >= 250'000) flush();
  }

  void flush() {
    const Nodes& nodes = predictor_.nodes();
    const std::size_t count = std::exchange(waiting_, 0);
    const std::span<const double> scores(scores_.data(), count);
    if (!explain_) return table_.pair_rows(nodes, {pairs_.data(), count}, {&scores, 1}, resources_);
    for (std::size_t i = 0; i < count; ++i) {
      resources_.stop_if_cancelled();
      table_.text(nodes.name(pairs_[i].source))
          .text(nodes.name(pairs_[i].target))
          .number(scores[i])
          .text(predictor_.explain(pairs_[i]));
    }
  }

  std::uint64_t count() const { return count_; }
  // Of the pairs that the file has, in rows that --where leaves out.
  std::uint64_t filtered_count() const { return filtered_count_; }

 private:
  TableWriter& table_;
  const Predictor& predictor_;
  const EdgeList& filtered_;
  bool explain_;
  const Resources& resources_;
  Pairs pairs_;
  Buffer<double> scores_;
  std::size_t waiting_ = 0;
  std::uint64_t count_ = 0, filtered_count_ = 0;
};

}  // namespace

int predict_command(Context& context) {
  const Arguments& arguments = context.arguments;
  if (arguments.indices.size() > 1)
    throw invalid("predict takes one --index; `kith score` and `kith run` take several");
  const bool by_trial = arguments.indices.empty() || lower_case(trimmed(arguments.indices[0])) == "auto";
  Spec spec = by_trial ? Spec() : parse_spec(context.catalogue, Kind::index, arguments.indices[0]);
  Destination destination(arguments, arguments.out, context.console);
  ReadOptions reading = arguments.reading;
  reading.want_only(by_trial ? std::uint32_t{KITH_TIMES} : spec.plugin->edge_data_read({&spec.values, 1}));
  reading.keeps_filtered = true;
  LoadedNetwork loaded = read_network(arguments.inputs[0], reading, context.resources);
  const EdgeList filtered = std::move(loaded.filtered);
  const Network network = context.noted(std::move(loaded));
  const Nodes& nodes = *network.nodes;
  const EdgeList excluded = excluded_pairs(context, nodes, filtered);
  const std::vector<Node> asked = !arguments.nodes.empty() ? listed_nodes(context, nodes)
                                  : arguments.per_node > 0 ? every_node(context, nodes)
                                                           : std::vector<Node>();
  const Request request{arguments.per_node > 0 ? arguments.per_node : arguments.top, arguments.per_node > 0, asked,
                        excluded};
  if (context.console.shows_progress())
    context.resources.progress = [&](double share) {
      context.console.progress(share, by_trial && spec.plugin == nullptr ? "trying indices" : "predicting");
    };
  Choice choice;
  if (by_trial) {
    choice = choose_index(network, default_contenders(context.catalogue), request, arguments.seed, context.resources);
    spec = choice.spec;
    context.console.note(describe(choice));
  }
  const Predictor predictor = on_network(context, spec, [&] {
    return Predictor(network, spec, {context.catalogue, context.resources, arguments.seed});
  });
  if (const std::string note = note_on_direction(*spec.plugin, nodes); !note.empty()) context.console.note(note);
  if (by_trial && nodes.attributes() != nullptr)
    context.console.warn("the trial does not use the attributes; `--index alike` does");
  if (!predictor.caveat().empty()) context.console.warn(predictor.caveat());

  std::vector<std::string> columns{"source", "target", "score"};
  if (arguments.explain) columns.emplace_back("explanation");
  TableWriter table(destination.format(), columns, destination.output());
  PredictionRows rows(table, predictor, filtered, arguments.explain, context.resources);
  const auto write = [&](std::span<const Prediction> predictions) { rows.add(predictions); };
  if (arguments.per_node > 0) {
    predictor.top_for_each(asked, arguments.per_node, write, excluded);
  } else {
    write(asked.empty() ? predictor.top(arguments.top, excluded) : predictor.top_of(asked, arguments.top, excluded));
  }
  rows.flush();
  table.finish();
  destination.commit();
  if (rows.count() == 0) {
    context.console.note(fmt::format("no pair scores anything by {}{}", spec.plugin->name(),
                                     nodes.bipartite() && predictor.index().reach().distance() == 2
                                         ? "; the two sides share no neighbours, so leave --index out"
                                         : ""));
  } else if (choice.held_out > 0) {
    context.console.note(expectation(choice, rows.count()));
  }
  if (rows.filtered_count() > 0) {
    context.console.note(
        fmt::format("{} of these rows are pairs that the file has, in rows that --where leaves out; "
                    "`--exclude-filtered` lists none of those",
                    rows.filtered_count()));
  }
  return 0;
}

}  // namespace kith::cli
