// An experiment file, checked and with its sweeps multiplied out. docs/experiments.md describes the keys.
#pragma once

#include <kith/io/split_files.hpp>
#include <kith/results/protocol.hpp>
#include <kith/runtime/metric.hpp>

namespace kith {

inline constexpr std::size_t max_sweep_points = 10'000;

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

using GivenSplit = FilesOfSplit<DataFile>;

// One of a file, a generator, given splits or a network in memory.
struct Dataset {
  std::string name;
  DataFile file;
  DataFile names;
  ReadOptions options;
  Grid generator;
  unsigned repeats = 1;
  std::vector<GivenSplit> splits;
  DataFile attributes = {};
  std::shared_ptr<const Network> network = {};
  std::string network_hash = {};

  bool has_attributes() const { return network ? network->nodes->attributes() != nullptr : !attributes.path.empty(); }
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
  // The index takes these for the nodes' attributes. The path is a pattern, as for scores.
  std::optional<DataFile> vectors = {};

  // The pattern of the files that were made elsewhere for each split, if it has any.
  const DataFile* outside_files() const { return scores ? &scores->pattern : vectors ? &*vectors : nullptr; }
  std::string index_name() const { return scores ? "scores" : grid.plugin->name(); }
  std::string params(std::size_t point) const { return scores ? "" : grid.plugin->describe(grid.points[point]); }
  // The points of each label, in order of first appearance.
  std::vector<std::vector<std::size_t>> points_by_label() const;
};

// Its plugins belong to the Catalogue that it was loaded with.
struct Experiment : Protocol {
  std::vector<std::string> libraries;
  std::vector<Dataset> datasets;
  std::vector<Method> methods;
  std::vector<Metric> metrics;
  std::vector<std::filesystem::path> data_folders;  // where else to look for files
  std::filesystem::path file = {};                  // that it was loaded from, if any
};

// Reads no data file: the commands check those that they need. `data_folders` come before KITH_DATA.
Experiment load_experiment(const std::filesystem::path& path, Catalogue& catalogue,
                           const std::vector<std::filesystem::path>& data_folders = {});

// The same from YAML or JSON in memory. Messages call it `name`, and its paths are from the working directory.
Experiment parse_experiment(std::string text, const std::string& name, Catalogue& catalogue,
                            const std::vector<std::filesystem::path>& data_folders = {});

// The dataset that is this network. Its splits are those of a file with the same name.
Dataset dataset_of(const std::string& name, std::shared_ptr<const Network> network);

// The dataset that is this file, found from the working directory.
Dataset dataset_of(const std::filesystem::path& path, const ReadOptions& options);

// A case, and what its splits are made from.
struct PlannedCase : Case {
  const Dataset* source = nullptr;
  std::size_t generator_point = 0;
  double test = 0;

  // A generator makes a network for each repeat. These take splits that count from 1, and count from 0 themselves.
  unsigned splits_per_network() const { return splits / source->repeats; }
  unsigned repeat_of(unsigned split) const { return (split - 1) / splits_per_network(); }
  unsigned place_of(unsigned split) const { return (split - 1) % splits_per_network(); }
};

std::vector<PlannedCase> cases_of(const Experiment& experiment);

}  // namespace kith
