#include <kith/io/asked_nodes.hpp>
#include <kith/report/prediction_page.hpp>
#include <kith/runtime/choose_index.hpp>
#include <kith/runtime/predictor.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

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

// Those of --nodes; for --per-node without it, all; for --like, a new one; and otherwise none.
std::vector<Node> asked_nodes(const Context& context, Network& network) {
  const Arguments& arguments = context.arguments;
  const Listeners listeners{context.notes(), context.warnings()};
  const auto list = [&](const std::string& path) {
    return NodeList{shown_path(path), read_node_list(path, context.resources, arguments.reading.encoding)};
  };
  if (!arguments.like.empty()) return {add_new_node(network, list(arguments.like), listeners, context.resources)};
  if (!arguments.nodes.empty()) return find_nodes(list(arguments.nodes), *network.nodes, listeners);
  return arguments.per_node > 0 ? every_node(*network.nodes, listeners) : std::vector<Node>();
}

// `spec` has no plugin if a trial is to choose it.
LoadedNetwork read_input(const Context& context, const Spec& spec) {
  const Arguments& arguments = context.arguments;
  ReadOptions reading = arguments.reading;
  reading.want_only(spec.plugin == nullptr ? KITH_WEIGHTS | KITH_TIMES
                                           : spec.plugin->edge_data_read({&spec.values, 1}));
  reading.wants_weights |= prediction_form(arguments) == PredictionForm::graphml;
  reading.wants_hash = false;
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
  if (!by_trial && (arguments.missing != 0 || arguments.budget != 0))
    throw invalid("--missing and --budget are for the default index; leave them out, or leave --index out");
  const Spec spec = by_trial ? Spec() : parse_spec(context.catalogue, Kind::index, arguments.indices[0]);
  Destination destination(arguments, arguments.out, context.console);
  LoadedNetwork loaded = read_input(context, spec);
  std::vector<std::string> notes{loaded.note};
  notes.insert(notes.end(), loaded.warnings.begin(), loaded.warnings.end());
  const EdgeList filtered = std::move(loaded.filtered);
  Network network = context.noted(std::move(loaded));
  const std::vector<Node> asked = asked_nodes(context, network);
  const Nodes& nodes = *network.nodes;
  const EdgeList excluded = excluded_pairs(context, nodes, filtered);
  const Request request{arguments.per_node > 0 ? arguments.per_node : arguments.top,
                        arguments.per_node > 0 || !arguments.like.empty(),
                        asked,
                        excluded,
                        arguments.missing == 0 ? usual_missing_share : arguments.missing,
                        arguments.budget,
                        arguments.like.empty()};
  if (prediction_form(arguments) == PredictionForm::page) require_room_on_page(request);
  const char* stage = by_trial ? "trying indices" : "predicting";
  if (context.console.shows_progress())
    context.resources.progress = [&](double share) { context.console.progress(share, stage); };
  const Setup setup{context.catalogue, context.resources, arguments.seed};
  const Predictor predictor = by_trial ? Predictor::best_for(network, request, setup)
                                       : on_network(context, spec, [&] { return Predictor(network, spec, setup); });
  stage = "predicting";
  for (const std::string& note : predictor.notes()) context.console.note(notes.emplace_back(note));
  if (!by_trial && !predictor.caveat().empty()) context.console.warn(notes.emplace_back(predictor.caveat()));

  PredictionWriter writer(context, destination, network, predictor);
  std::uint64_t filtered_rows = 0;
  const auto write = [&](std::span<const Prediction> predictions) {
    for (std::size_t i = 0; !filtered.empty() && i < predictions.size(); ++i)
      filtered_rows += filtered.contains(predictions[i].pair) ? 1 : 0;
    writer.add(predictions);
  };
  const std::size_t notes_shown = notes.size();
  if (std::string note = predictor.answer(request, write); !note.empty()) notes.push_back(std::move(note));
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
