#pragma once

#include <kith/runtime/predictor.hpp>

#include "commands.hpp"

namespace kith::cli {

enum class PredictionForm { table, graphml, page };

// By the extension of --out, unless --as is given.
PredictionForm prediction_form(const Arguments& arguments);

class PredictionWriter {
 public:
  PredictionWriter(const Context& context, Destination& destination, const Network& network,
                   const Predictor& predictor);

  void add(std::span<const Prediction> predictions);
  // Only a page shows `notes`.
  void finish(std::span<const std::string> notes);

 private:
  void write_waiting_rows(TableWriter& table);

  const Context& context_;
  Destination& destination_;
  const Network& network_;
  const Predictor& predictor_;
  PredictionForm form_;
  std::vector<Prediction> all_;  // for any form but a table

  std::optional<TableWriter> table_;
  Pairs pairs_;
  Buffer<double> scores_;
  std::size_t waiting_ = 0;
};

}  // namespace kith::cli
