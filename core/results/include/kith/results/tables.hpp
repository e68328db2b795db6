// Results as tables. docs/experiments.md lists the columns.
#pragma once

#include <kith/io/table_writer.hpp>
#include <kith/results/folder.hpp>
#include <kith/results/results.hpp>

namespace kith {

// The tables of results.csv and summary.csv.
void write_results(const Results& results, TableFormat format, const Output& output);
void write_summary(const Results& results, TableFormat format, const Output& output);
// The results at a glance, for a terminal: one line for each label.
void write_overview(const Results& results, const Output& output);

// The CSV files that a run may write.
std::vector<std::string> table_names(const Protocol& protocol);

// For each file, its rows below the header.
using RowCounts = std::map<std::string, std::uint64_t>;
RowCounts write_tables(const Results& results, FolderWriter& folder, const Resources& resources);

// Needs neither the plugins nor the networks. Throws, with the place, if a file is damaged.
Results read_results(const std::filesystem::path& folder, const Resources& resources = {});

}  // namespace kith
