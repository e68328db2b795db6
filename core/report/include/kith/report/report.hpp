// What a person reads or puts in a paper: report.html, tables/, figures/ and comparisons.csv. See docs/report.md.
#pragma once

#include <kith/experiment/folders.hpp>

namespace kith {

inline constexpr const char* report_page_name = "report.html";

// Builds the report from a results folder alone, in place of its earlier one. A file that Kith did not make is never
// replaced: `warnings` is told of it.
void write_report(const std::filesystem::path& folder, const Resources& resources = {}, const Notes& warnings = {});

// write_results_folder and then, unless the experiment says `report: false`, write_report. If that throws, the results
// are already safe.
void write_results_with_report(const Experiment& experiment, const Results& results, const Resources& resources,
                               const std::filesystem::path& folder, const Notes& warnings = {});

}  // namespace kith
