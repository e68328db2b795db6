// What the writer and the reader of a results folder share.
#pragma once

#include <kith/results/tables.hpp>

namespace kith {

inline constexpr const char* damage_remedy = "restore the file, or run the experiment again";

// Those of networks.csv, after the dataset and the setting.
inline constexpr std::string_view fact_columns =
    "nodes edges mean_degree max_degree components diameter mean_distance clustering assortativity heterogeneity "
    "training_edges test_edges";

// What run.json says.
struct RunRecord {
  Results results;  // with no labels, points or cases
  std::vector<std::string> files;
  RowCounts rows;                                                                    // empty in the first release
  std::map<std::pair<std::string, std::string>, std::vector<double>> entry_seconds;  // by dataset and setting
};

RunRecord read_run_record(const std::filesystem::path& folder, const Resources& resources);

}  // namespace kith
