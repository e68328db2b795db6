#include <kith/report/report.hpp>
#include <kith/results/tables.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "escaping/escape.hpp"
#include "sections/sections.hpp"

namespace kith {
namespace {

using namespace report;

Document document_of(const Analysis& analysis) {
  const Results& results = analysis.results;
  const auto [fewest, most] = std::ranges::minmax_element(results.cases, {}, &CaseResults::splits);
  const std::size_t datasets = results.datasets.size();
  Document document{
      results.protocol.name,
      fmt::format(
          "Link prediction: {} on {}{}; {}{}", counted(results.labels.size(), "method"), counted(datasets, "dataset"),
          results.cases.size() > datasets ? ", in " + counted(results.cases.size(), "setting") : "",
          fewest->splits < most->splits ? fmt::format("{} to ", fewest->splits) : "", counted(most->splits, "split"))};
  const auto add = [&](Section section) {
    if (!section.blocks.empty()) document.sections.push_back(std::move(section));
  };
  add(answer_section(analysis));
  add(networks_section(results));
  for (std::size_t metric = 0; metric < results.metrics.size(); ++metric) add(metric_section(analysis, metric));
  add(gaps_section(results));
  add(diagnostics_section(results));
  add(curves_section(analysis));
  add(sweeps_section(analysis));
  add(time_section(results));
  add(protocol_section(analysis));
  return document;
}

// Turns the names of the tables and figures into those of files, no two alike, and makes the files.
std::vector<ReportFile> name_and_export(Document& document) {
  std::vector<ReportFile> files;
  std::set<std::string> taken;
  const auto path_for = [&](const std::string& subfolder, std::string& name) {
    const std::string stem = name = file_stem(name);
    for (int number = 2; !taken.insert(subfolder + name).second; ++number) name = fmt::format("{}-{}", stem, number);
    return subfolder + name;
  };
  for (Section& section : document.sections) {
    for (Block& block : section.blocks) {
      if (block.table && !block.table->name.empty()) {
        const std::string path = path_for("tables/", block.table->name);
        files.push_back({path + ".tex", latex_of(*block.table)});
        files.push_back({path + ".md", markdown_of(*block.table)});
      }
      if (block.figure) files.push_back({path_for("figures/", block.figure->name) + ".svg", block.figure->svg_file()});
    }
  }
  return files;
}

}  // namespace

void write_report(const std::filesystem::path& folder, const Resources& resources, const Notes& warnings) {
  const Results results = read_results(folder, resources);
  const Analysis analysis = analyse(results, resources);
  Document document = document_of(analysis);
  std::vector<ReportFile> files = name_and_export(document);
  files.push_back({"comparisons.csv", comparisons_csv(analysis)});
  files.push_back({report_page_name, html_of(document)});
  resources.stop_if_cancelled();
  for (const std::string& name : replace_report_files(folder, files)) {
    if (warnings)
      warnings(shown_path(folder / name) +
               " was not made by Kith, so it is left as it is; move it, and run `kith report`");
  }
}

void write_results_with_report(const Experiment& experiment, const Results& results, const Resources& resources,
                               const std::filesystem::path& folder, const Notes& warnings) {
  write_results_folder(experiment, results, resources, folder);
  if (!experiment.report) return;
  try {
    write_report(folder, resources, warnings);
  } catch (const Error& error) {
    throw Error(error.status(),
                fmt::format("the results are in {}, without their report: {}", shown_path(folder), error.what()));
  }
}

}  // namespace kith
