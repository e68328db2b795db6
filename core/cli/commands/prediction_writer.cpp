#include "prediction_writer.hpp"

#include <kith/report/graphml.hpp>
#include <kith/report/prediction_page.hpp>
#include <kith/runtime/text.hpp>

namespace kith::cli {

PredictionForm prediction_form(const Arguments& arguments) {
  const std::string file = arguments.as.empty() ? lower_case(arguments.out) : "";
  if (file.ends_with(".graphml")) return PredictionForm::graphml;
  return file.ends_with(".html") || file.ends_with(".htm") ? PredictionForm::page : PredictionForm::table;
}

PredictionWriter::PredictionWriter(const Context& context, Destination& destination, const Network& network,
                                   const Predictor& predictor)
    : context_(context),
      destination_(destination),
      network_(network),
      predictor_(predictor),
      form_(prediction_form(context.arguments)) {
  if (form_ != PredictionForm::table) return;
  std::vector<std::string> columns{"source", "target", "score"};
  if (context.arguments.explain) columns.emplace_back("explanation");
  table_.emplace(destination.format(), columns, destination.output());
}

// Rows wait, so that many are formatted at once.
void PredictionWriter::add(std::span<const Prediction> predictions) {
  if (!table_) {
    all_.insert(all_.end(), predictions.begin(), predictions.end());
    return;
  }
  grow(pairs_, waiting_ + predictions.size());
  scores_.resize(pairs_.size());
  for (const auto& [pair, score] : predictions) {
    pairs_[waiting_] = pair;
    scores_[waiting_++] = score;
  }
  if (context_.arguments.explain || waiting_ >= 250'000) write_waiting_rows(*table_);
}

void PredictionWriter::write_waiting_rows(TableWriter& table) {
  const Nodes& nodes = predictor_.nodes();
  const std::size_t count = std::exchange(waiting_, 0);
  const std::span<const double> scores(scores_.data(), count);
  if (!context_.arguments.explain)
    return table.pair_rows(nodes, {pairs_.data(), count}, {&scores, 1}, context_.resources);
  for (std::size_t i = 0; i < count; ++i) {
    context_.resources.stop_if_cancelled();
    table.text(nodes.name(pairs_[i].source))
        .text(nodes.name(pairs_[i].target))
        .number(scores[i])
        .text(predictor_.explain(pairs_[i]));
  }
}

void PredictionWriter::finish(std::span<const std::string> notes) {
  if (table_) {
    write_waiting_rows(*table_);
    table_->finish();
  } else if (form_ == PredictionForm::graphml) {
    write_graphml(network_, std::move(all_), destination_.output(), context_.resources);
  } else {
    const std::string& input = context_.arguments.inputs[0];
    write_prediction_page(predictor_, all_,
                          input == "-" ? "a network" : std::filesystem::path(input).filename().string(), notes,
                          destination_.output(), context_.resources);
  }
  destination_.commit();
}

}  // namespace kith::cli
