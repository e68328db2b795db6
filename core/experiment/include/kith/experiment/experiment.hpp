// An experiment file, checked and with its sweeps multiplied out. docs/experiments.md describes the keys.
#pragma once

#include <kith/io/read.hpp>
#include <kith/runtime/metric.hpp>

namespace kith {

inline constexpr std::size_t max_sweep_points = 10'000;
inline constexpr std::size_t max_result_rows = 20'000'000;
inline constexpr std::size_t max_figures = 50;

// A file that an experiment names.
struct DataFile {
  std::filesystem::path path;    // as written; empty if it was left out
  std::filesystem::path beside;  // the folder of the YAML file
  std::string place;             // "file.yaml:12"
  std::string url = {}, sha256 = {};
};

// The points of a plugin's parameters that were asked for.
struct Grid {
  const Plugin* plugin = nullptr;
  std::vector<std::vector<double>> axes;  // for each parameter, its values
  std::vector<bool> swept;                // for each parameter, whether it was given as a list or a range
  std::vector<Values> points;
};

struct GivenSplit {
  DataFile train, test, negatives, nodes;
};

// One of a file, a generator or given splits.
struct Dataset {
  std::string name;
  DataFile file;
  DataFile names;
  ReadOptions options;
  Grid generator;
  unsigned repeats = 1;
  std::vector<GivenSplit> splits;
};

struct SplitPlan {
  enum class Method { kfold, holdout, temporal };

  Method method = Method::kfold;
  unsigned folds = 10;
  std::vector<double> test{0.1};
  bool test_swept = false;
  unsigned repeats = 1;
  bool keep_connected = false;
};

struct NegativeSample {
  std::uint64_t count;
  Sampling like;
};

// Scores that were computed elsewhere.
struct ScoreFiles {
  DataFile pattern;  // with {dataset}, {setting} and {split}
  std::string column;
  bool missing_last = false;
  ReadOptions options = {};
};

// An entry of `indices`. One that has `scores` has a single point, with no values.
struct Method {
  Grid grid;
  std::optional<ScoreFiles> scores;
  std::string label_pattern;
  std::vector<std::string> labels;  // for each point
  std::vector<std::size_t> stages;  // parameters, in the order that they are tuned

  std::string index_name() const { return scores ? "scores" : grid.plugin->name(); }
  std::string params(std::size_t point) const { return scores ? "" : grid.plugin->describe(grid.points[point]); }
  // The points of each label, in order of first appearance.
  std::vector<std::vector<std::size_t>> points_by_label() const;
};

struct Tuning {
  std::optional<std::size_t> metric;  // none: a point for each metric
  bool on_test = false;
  double validation = 0.1;  // the share of the training edges to hold out
};

// A metric, `y`, against something that is swept, `x`.
struct FigurePlan {
  std::string x, y;
  std::string panels = {}, name = {};  // optional
};

// Its plugins belong to the Catalogue that it was loaded with.
struct Experiment {
  std::string name;
  std::uint64_t seed = 1;
  std::vector<std::string> libraries;
  std::vector<Dataset> datasets;
  SplitPlan split;
  std::optional<NegativeSample> negatives;
  std::vector<Method> methods;
  std::vector<Metric> metrics;
  std::optional<Tuning> tuning;
  std::string compare;  // the label that significance tests are about; if empty, whichever is best
  std::vector<FigurePlan> figures;
  bool report = true;
  std::vector<std::filesystem::path> data_folders;  // where else to look for files
  std::filesystem::path file = {};                  // that it was loaded from, if any
};

// Reads no data file: the commands check those that they need. `data_folders` come before KITH_DATA.
Experiment load_experiment(const std::filesystem::path& path, Catalogue& catalogue,
                           const std::vector<std::filesystem::path>& data_folders = {});

// The dataset that is this file, found from the working directory.
Dataset dataset_of(const std::filesystem::path& path, const ReadOptions& options);

// A dataset at one setting of what is swept in its generator and in the split.
struct Case {
  const Dataset* dataset;
  std::string setting;
  std::size_t generator_point;
  double test;
  unsigned splits;

  std::string title() const { return setting.empty() ? dataset->name : dataset->name + " " + setting; }
};

std::vector<Case> cases_of(const Experiment& experiment);

// Replaces each {name} in `pattern` with value_of(name).
std::string fill_in(std::string_view pattern, const std::function<std::string(const std::string&)>& value_of);

}  // namespace kith
