#include <kith/io/lists.hpp>
#include <kith/report/prediction_page.hpp>
#include <kith/runtime/choose_index.hpp>
#include <kith/runtime/predictor.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "asked_nodes.hpp"
#include "prediction_writer.hpp"

namespace kith::cli {
namespace {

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

std::string why_no_rows(const Spec& spec, const Predictor& predictor) {
  const bool needs_one_side = predictor.nodes().bipartite() && predictor.index().reach().distance() == 2;
  return fmt::format("no pair scores anything by {}{}", spec.plugin->name(),
                     needs_one_side ? "; the two sides share no neighbours, so leave --index out" : "");
}

// `spec` has no plugin if a trial is to choose it.
LoadedNetwork read_input(const Context& context, const Spec& spec) {
  const Arguments& arguments = context.arguments;
  // A new node has no past to forecast from.
  const std::uint32_t for_trial = arguments.like.empty() ? std::uint32_t{KITH_TIMES} : 0;
  ReadOptions reading = arguments.reading;
  reading.want_only(spec.plugin == nullptr ? for_trial : spec.plugin->edge_data_read({&spec.values, 1}));
  reading.wants_weights |= prediction_form(arguments) == PredictionForm::graphml;
  reading.keeps_filtered = arguments.like.empty();
  return read_network(arguments.inputs[0], reading, context.resources);
}

void require_room_on_page(const Request& request) {
  const std::uint64_t rows = request.count * (request.per_node ? request.nodes.size() : 1);
  if (rows <= most_rows_on_page) return;
  throw invalid(fmt::format("a page holds at most {}, and this asks for {}; ask for fewer with {}, or write a .csv",
                            counted(most_rows_on_page, "row"), counted(rows, "row"),
                            request.nodes.size() > 1 && request.per_node ? "--nodes" : "--top"));
}

}  // namespace

int predict_command(Context& context) {
  const Arguments& arguments = context.arguments;
  if (arguments.indices.size() > 1)
    throw invalid("predict takes one --index; `kith score` and `kith run` take several");
  const bool by_trial = arguments.indices.empty() || lower_case(trimmed(arguments.indices[0])) == "auto";
  Spec spec = by_trial ? Spec() : parse_spec(context.catalogue, Kind::index, arguments.indices[0]);
  Destination destination(arguments, arguments.out, context.console);
  LoadedNetwork loaded = read_input(context, spec);
  std::vector<std::string> notes{loaded.note};
  notes.insert(notes.end(), loaded.warnings.begin(), loaded.warnings.end());
  const EdgeList filtered = std::move(loaded.filtered);
  Network network = context.noted(std::move(loaded));
  const std::vector<Node> asked =
      arguments.like.empty() ? asked_nodes(context, *network.nodes) : std::vector{add_new_node(context, network)};
  const Nodes& nodes = *network.nodes;
  const EdgeList excluded = excluded_pairs(context, nodes, filtered);
  const Request request{arguments.per_node > 0 ? arguments.per_node : arguments.top,
                        arguments.per_node > 0 || !arguments.like.empty(), asked, excluded};
  if (prediction_form(arguments) == PredictionForm::page) require_room_on_page(request);
  if (context.console.shows_progress())
    context.resources.progress = [&](double share) {
      context.console.progress(share, by_trial && spec.plugin == nullptr ? "trying indices" : "predicting");
    };
  Choice choice;
  if (by_trial) {
    choice = choose_index(network, default_contenders(context.catalogue), request, arguments.seed, context.resources);
    spec = choice.spec;
    context.console.note(notes.emplace_back(describe(choice)));
  }
  const Predictor predictor = on_network(context, spec, [&] {
    return Predictor(network, spec, {context.catalogue, context.resources, arguments.seed});
  });
  if (const std::string note = note_on_direction(*spec.plugin, nodes); !note.empty())
    context.console.note(notes.emplace_back(note));
  if (by_trial && nodes.attributes() != nullptr)
    context.console.warn(notes.emplace_back("the trial does not use the attributes; `--index alike` does"));
  if (!predictor.caveat().empty()) context.console.warn(notes.emplace_back(predictor.caveat()));

  PredictionWriter writer(context, destination, network, predictor);
  std::uint64_t rows = 0;
  std::uint64_t filtered_rows = 0;
  const auto write = [&](std::span<const Prediction> predictions) {
    rows += predictions.size();
    for (std::size_t i = 0; !filtered.empty() && i < predictions.size(); ++i)
      filtered_rows += filtered.contains(predictions[i].pair) ? 1 : 0;
    writer.add(predictions);
  };
  if (request.per_node) {
    predictor.top_for_each(asked, request.count, write, excluded);
  } else {
    write(asked.empty() ? predictor.top(request.count, excluded) : predictor.top_of(asked, request.count, excluded));
  }
  const std::size_t notes_shown = notes.size();
  if (rows == 0 || choice.held_out > 0)
    notes.push_back(rows == 0 ? why_no_rows(spec, predictor) : expectation(choice, rows));
  if (filtered_rows > 0) {
    notes.push_back(
        fmt::format("{} of these rows are pairs that the file has, in rows that --where leaves out; "
                    "`--exclude-filtered` lists none of those",
                    filtered_rows));
  }
  writer.finish(notes);
  for (const std::string& note : std::span(notes).subspan(notes_shown)) context.console.note(note);
  return 0;
}

}  // namespace kith::cli
