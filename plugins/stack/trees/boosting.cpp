#include "boosting.hpp"

#include <xgboost/c_api.h>

#include <cmath>
#include <memory>

namespace stack {
namespace {

using Handle = std::unique_ptr<void, int (*)(void*)>;

void check(int status) {
  if (status == 0) return;
  const std::string message = XGBGetLastError();
  throw kith::failure("XGBoost failed: " + message.substr(0, message.find('\n')));
}

Handle matrix_of(const Examples& examples, std::span<const std::uint32_t> listed) {
  const std::size_t width = examples.names.size();
  kith::Buffer<float> values(listed.size() * width);
  std::vector<float> labels;
  for (const std::uint32_t example : listed) {
    std::copy_n(examples.row(example), width, &values[labels.size() * width]);
    labels.push_back(examples.labels[example]);
  }
  DMatrixHandle made = nullptr;
  check(XGDMatrixCreateFromMat_omp(values.data(), listed.size(), width, NAN, &made, 1));
  Handle matrix(made, XGDMatrixFree);
  const std::vector<float> margins(listed.size(), static_cast<float>(examples.log_odds()));
  check(XGDMatrixSetFloatInfo(made, "label", labels.data(), labels.size()));
  check(XGDMatrixSetFloatInfo(made, "base_margin", margins.data(), margins.size()));
  return matrix;
}

// With few edges, fast learners learn single pairs by heart, and the missing edges are among their non-edges.
// It is written in thousandths, since a decimal point would follow the locale.
std::string learning_rate(const Examples& examples) {
  return std::to_string(std::clamp<std::size_t>(examples.distinct_edges / 40, 50, 150)) + "e-3";
}

Handle booster_for(const Examples& examples, DMatrixHandle matrix, unsigned depth, std::uint64_t seed) {
  BoosterHandle made = nullptr;
  check(XGBoosterCreate(&matrix, 1, &made));
  Handle booster(made, XGBoosterFree);
  const std::vector<std::pair<const char*, std::string>> settings{
      {"nthread", "1"},
      {"verbosity", "0"},
      {"seed", std::to_string(seed >> 33U)},
      {"seed_per_iteration", "1"},  // its generator belongs to the thread, and outlives a booster
      {"objective", "binary:logistic"},
      {"base_score", "0.5"},
      {"tree_method", "hist"},
      {"max_bin", "64"},
      {"max_depth", std::to_string(depth)},
      {"eta", learning_rate(examples)},
      {"min_child_weight", "5"},
      {"lambda", "20"},
      {"colsample_bytree", "0.3"}};
  for (const auto& [name, value] : settings) check(XGBoosterSetParam(made, name, value.c_str()));
  return booster;
}

// The saved format is XGBoost's to change, and a misreading would pass for a poor model.
void require_same_predictions(kith::Host host, const Forest& forest, const Examples& examples,
                              std::span<const std::uint32_t> listed, BoosterHandle booster, DMatrixHandle matrix) {
  const char* const margins =
      R"({"type": 1, "training": false, "iteration_begin": 0, "iteration_end": 0, "strict_shape": false})";
  const bst_ulong* shape = nullptr;
  bst_ulong dimensions = 0;
  const float* theirs = nullptr;
  check(XGBoosterPredictFromDMatrix(booster, matrix, margins, &shape, &dimensions, &theirs));
  examples.for_tables(listed.first(std::min(listed.size(), Table::most_rows)), [&](auto /*some*/, const Table& table) {
    kith::Buffer<float> ours(Table::most_rows, 0);
    forest.add_to(table, host.vector_bits(), ours.data());
    for (std::size_t row = 0; row < table.rows; ++row) {
      if (std::abs(examples.log_odds() + ours[row] - theirs[row]) < 1e-2) continue;
      throw kith::failure("stack misreads the trees of this version of XGBoost");
    }
  });
}

}  // namespace

Forest boost(kith::Host host, const Examples& examples, std::span<const std::uint32_t> listed, unsigned trees,
             unsigned depth, std::uint64_t seed) {
  if (listed.empty()) return {};
  const Handle matrix = matrix_of(examples, listed);
  const Handle booster = booster_for(examples, matrix.get(), depth, seed);
  for (unsigned tree = 0; tree < trees; ++tree) {
    host.stop_if_cancelled();
    check(XGBoosterUpdateOneIter(booster.get(), static_cast<int>(tree), matrix.get()));
  }
  bst_ulong length = 0;
  const char* json = nullptr;
  check(XGBoosterSaveModelToBuffer(booster.get(), R"({"format": "json"})", &length, &json));
  Forest forest = read_trees({json, length}, examples.names.size());
  require_same_predictions(host, forest, examples, listed, booster.get(), matrix.get());
  return forest;
}

}  // namespace stack
