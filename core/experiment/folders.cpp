#include <kith/experiment/folders.hpp>
#include <kith/io/files.hpp>
#include <kith/io/lists.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "journal.hpp"
#include "record.hpp"
#include "split_source.hpp"
#include "staging.hpp"

namespace kith {
namespace {

constexpr const char* splits_record_name = "splits.json";

// What a killed run leaves behind does not make a folder someone else's.
bool holds_files(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    const bool left_behind = name.starts_with(".kith-") || (name.starts_with('.') && name.ends_with(".part"));
    if (!entry.is_directory(ignored) && !left_behind) return true;
  }
  return false;
}

void check_folder(const Experiment& experiment, const std::filesystem::path& folder, const char* record_name,
                  bool force) {
  std::error_code ignored;
  refuse_file_as_folder(folder);
  if (!force) {
    // An experiment's splits and its results may share a folder.
    std::optional<Ownership> owner = read_record(folder / record_name);
    if (!owner && !std::filesystem::exists(folder / record_name, ignored)) {
      owner = read_record(folder /
                          (std::string_view(record_name) == run_record_name ? splits_record_name : run_record_name));
      if (const auto name = owner ? std::nullopt : journal_owner(folder)) owner = Ownership{*name, {}, {}};
    }
    if (owner ? owner->name != recorded_name(experiment) : holds_files(folder)) {
      throw invalid(fmt::format(
          "{} {}; choose another folder with --out, or write into it with --force", shown_path(folder),
          owner ? "belongs to the experiment " + quote(owner->name) : "holds files that Kith did not make"));
    }
    if (const std::optional<std::string> source = source_of_namesake(experiment, folder / record_name)) {
      throw invalid(
          fmt::format("{} belongs to {}, which has the same name and other datasets; choose another folder with --out, "
                      "or write into it with --force",
                      shown_path(folder), shown_path(*source)));
    }
  }
  StagedFiles probe;  // better to learn now than after the work
  probe.begin(folder / record_name);
}

// Removes the files of `before` that are not among the new ones, and commits those. In the other order, a kill could
// leave files that no record lists.
void replace_contents(StagedFiles& staged, const std::filesystem::path& folder, const std::vector<std::string>& before,
                      std::vector<std::string> files) {
  std::ranges::sort(files);
  for (const std::string& file : before) {
    const std::filesystem::path path(file);
    const bool inside = path.is_relative() && std::find(path.begin(), path.end(), "..") == path.end();
    if (!inside || std::ranges::binary_search(files, file)) continue;
    std::error_code ignored;
    std::filesystem::remove(folder / path, ignored);
    const std::filesystem::path parent = folder / path.parent_path();
    // This fails, as it should, unless the subfolder is empty.
    if (path.has_parent_path() && !std::filesystem::is_symlink(parent, ignored))
      std::filesystem::remove(parent, ignored);
  }
  staged.commit();
}

std::vector<std::string> recorded_files(const std::filesystem::path& record) {
  Ownership owner = read_record(record).value_or(Ownership());
  owner.files.insert(owner.files.end(), owner.report_files.begin(), owner.report_files.end());
  return owner.files;
}

bool is_someone_elses(const std::filesystem::path& folder, const std::string& file,
                      const std::vector<std::string>& recorded) {
  std::error_code ignored;
  return std::ranges::count(recorded, file) == 0 &&
         std::filesystem::exists(std::filesystem::symlink_status(folder / file, ignored));
}

// Not even --force replaces or removes what the experiment reads.
void spare_inputs(const Experiment& experiment, const std::filesystem::path& folder,
                  std::span<const std::string> files) {
  const std::vector<std::filesystem::path> inputs = input_files(experiment);
  for (const std::string& file : files) refuse_to_replace(folder / file, inputs);
}

struct ResultTable {
  const char* name;
  decltype(&write_results) write;
};

std::vector<ResultTable> result_tables(const Experiment& experiment, bool diagnostics) {
  std::vector<ResultTable> tables{{"results.csv", write_results}, {"summary.csv", write_summary}};
  if (experiment.tuning) tables.push_back({"tuned.csv", write_tuned});
  if (!experiment.report) return tables;
  tables.push_back({"networks.csv", write_networks});
  tables.push_back({"curves.csv", write_curves});
  if (diagnostics) tables.push_back({"diagnostics.csv", write_diagnostics});
  return tables;
}

}  // namespace

void check_results_folder(const Experiment& experiment, const std::filesystem::path& folder, bool force) {
  check_folder(experiment, folder, run_record_name, force);
  const std::vector<std::string> recorded = recorded_files(folder / run_record_name);
  spare_inputs(experiment, folder, recorded);
  for (const ResultTable& table : result_tables(experiment, true)) {
    spare_inputs(experiment, folder, std::array{std::string(table.name)});
    if (force || !is_someone_elses(folder, table.name, recorded)) continue;
    throw invalid(shown_path(folder / table.name) + " was not made by Kith; move it, or replace it with --force");
  }
}

void write_results_folder(const Experiment& experiment, const Results& results, const Resources& resources,
                          const std::filesystem::path& folder) {
  const std::vector<ResultTable> tables = result_tables(experiment, experiment.report && results.has_diagnostics());
  std::vector<std::string> files(tables.size());
  std::ranges::transform(tables, files.begin(), &ResultTable::name);
  StagedFiles staged;
  std::map<std::string, std::uint64_t> rows;
  for (const ResultTable& table : tables) {
    begin_afresh(staged, folder / table.name);
    bool quoted = false;
    std::uint64_t lines = 0;
    table.write(experiment, results, TableFormat::csv, [&](std::string_view piece) {
      resources.stop_if_cancelled();
      for (const char letter : piece) {
        quoted = quoted != (letter == '"');
        lines += letter == '\n' && !quoted ? 1 : 0;
      }
      staged.write(piece);
    });
    rows[table.name] = lines - 1;
  }
  begin_afresh(staged, folder / run_record_name);
  staged.write(run_record(experiment, results, resources, rows, folder));
  staged.put_last_first();  // a kill must leave no table that the record does not list
  replace_contents(staged, folder, recorded_files(folder / run_record_name), files);
}

std::vector<std::string> replace_report_files(const std::filesystem::path& folder, std::span<const ReportFile> files) {
  const std::filesystem::path record = folder / run_record_name;
  const std::optional<Ownership> owner = read_record(record);
  if (!owner) throw invalid(shown_path(record) + " is not the record of a run; run the experiment again");
  std::vector<std::string> written, taken;
  for (const ReportFile& file : files)
    (is_someone_elses(folder, file.name, owner->report_files) ? taken : written).push_back(file.name);
  StagedFiles staged;
  begin_afresh(staged, record);
  staged.write(record_with_report(record, written));
  for (const ReportFile& file : files) {
    if (std::ranges::count(taken, file.name) > 0) continue;
    begin_afresh(staged, folder / file.name);
    staged.write(file.contents);
  }
  replace_contents(staged, folder, owner->report_files, written);
  return taken;
}

std::size_t write_splits(const Experiment& experiment, const std::filesystem::path& folder, bool force,
                         const Resources& resources, const Notes& notes) {
  const FolderLock lock(folder);
  check_folder(experiment, folder, splits_record_name, force);
  SplitSource source(experiment, resources, notes);
  StagedFiles staged;
  const Output output = [&](std::string_view piece) { staged.write(piece); };
  std::vector<std::string> files;
  std::size_t written = 0;
  for (const Case& of : cases_of(experiment)) {
    source.for_each_split(of, false, [&](unsigned number, const SplitSource::Make& make, const Resources& /*share*/) {
      const std::filesystem::path stem = std::filesystem::path(of.dataset->name) / of.setting / std::to_string(number);
      std::shared_ptr<const Split> split;
      try {
        split = make();
      } catch (const Error& error) {
        if (error.status() != KITH_UNDEFINED) throw;
        return notes(fmt::format("{} is skipped: {}", stem.string(), error.what()));
      }
      const auto begin = [&](const char* extension) {
        begin_afresh(staged, folder / files.emplace_back(stem.string() + extension));
      };
      const auto write = [&](const char* extension, std::span<const Pair> pairs) {
        begin(extension);
        write_edges(*split->nodes, pairs, TableFormat::csv, output);
      };
      write(".train", edges_of(split->train.view()));
      write(".test", split->test);
      if (split->negatives) {
        write(".negatives", *split->negatives);
        // In the order of their names, which says nothing of which are which.
        Pairs pairs;
        std::merge(split->test.begin(), split->test.end(), split->negatives->begin(), split->negatives->end(),
                   std::back_inserter(pairs));
        write(".pairs", pairs);
      }
      begin(".nodes");
      write_nodes(*split->nodes, output);
      ++written;
    });
  }
  if (written == 0) throw invalid("no split could be made, so nothing was written");
  spare_inputs(experiment, folder, files);
  spare_inputs(experiment, folder, recorded_files(folder / splits_record_name));
  begin_afresh(staged, folder / splits_record_name);
  staged.write(splits_record(experiment, source.hashes(), files, folder));
  replace_contents(staged, folder, recorded_files(folder / splits_record_name), files);
  return written;
}

}  // namespace kith
