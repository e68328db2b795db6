#include <kith/experiment/folders.hpp>
#include <kith/io/files.hpp>
#include <kith/io/lists.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "cache/cell_cache.hpp"
#include "data/record.hpp"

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
    std::optional<Ownership> owner = read_ownership(folder / record_name);
    if (!owner && !std::filesystem::exists(folder / record_name, ignored)) {
      owner = read_ownership(folder /
                             (std::string_view(record_name) == run_record_name ? splits_record_name : run_record_name));
      if (const auto name = owner ? std::nullopt : cache_owner(folder)) owner = Ownership{*name};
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

std::vector<std::string> recorded_files(const std::filesystem::path& record) {
  Ownership owner = read_ownership(record).value_or(Ownership());
  owner.files.insert(owner.files.end(), owner.report_files.begin(), owner.report_files.end());
  return owner.files;
}

// Not even --force replaces or removes what the experiment reads.
void spare_inputs(const Experiment& experiment, const std::filesystem::path& folder,
                  std::span<const std::string> files) {
  const std::vector<std::filesystem::path> inputs = input_files(experiment);
  for (const std::string& file : files) refuse_to_replace(folder / file, inputs);
}

EdgeList pairs_to_score(const Split& split, const Resources& resources) {
  Pairs pairs(split.test.begin(), split.test.end());
  if (split.negatives) pairs = concatenated(pairs, *split.negatives);
  if (split.edge_negatives) pairs = concatenated(pairs, split.edge_negatives->pairs);
  return {std::move(pairs), resources};
}

}  // namespace

void check_results_folder(const Experiment& experiment, const std::filesystem::path& folder, bool force) {
  check_folder(experiment, folder, run_record_name, force);
  const std::vector<std::string> recorded = recorded_files(folder / run_record_name);
  spare_inputs(experiment, folder, recorded);
  for (const std::string& table : table_names(experiment)) {
    spare_inputs(experiment, folder, {&table, 1});
    if (force || !is_someone_elses(folder, table, recorded)) continue;
    throw invalid(shown_path(folder / table) + " was not made by Kith; move it, or replace it with --force");
  }
}

void write_results_folder(const Experiment& experiment, const Results& results, const Resources& resources,
                          const std::filesystem::path& folder) {
  FolderWriter writer(folder);
  const RowCounts rows = write_tables(results, writer, resources);
  writer.begin(run_record_name)(run_record(experiment, results, resources, rows, folder));
  writer.put_last_first();  // a kill must leave no table that the record does not list
  writer.commit(recorded_files(folder / run_record_name));
}

std::size_t write_splits(const Experiment& experiment, const std::filesystem::path& folder, bool force,
                         const Resources& resources, const Notes& notes) {
  const FolderLock lock(folder);
  check_folder(experiment, folder, splits_record_name, force);
  FolderWriter writer(folder);
  std::size_t written = 0;
  const auto hashes =
      visit_splits(experiment, resources, notes, [&](const std::filesystem::path& stem, const Split& split) {
        const auto write = [&](const char* extension, std::span<const Pair> pairs) {
          write_edges(*split.nodes, pairs, TableFormat::csv, writer.begin(stem.string() + extension));
        };
        const Graph train = split.train.view();
        write_edges(*split.nodes, edges_of(train), TableFormat::csv, writer.begin(stem.string() + ".train"),
                    resources.inner(), train.edge_weights(), train.edge_times());
        if (!split.validation.empty()) write(".validation", split.validation);
        write(".test", split.test);
        if (split.negatives) write(".negatives", *split.negatives);
        // In the order of their names, which says nothing of which are which.
        if (split.negatives || split.edge_negatives) write(".pairs", pairs_to_score(split, resources));
        write_nodes(*split.nodes, writer.begin(stem.string() + ".nodes"));
        ++written;
      });
  if (written == 0) throw invalid("no split could be made, so nothing was written");
  const std::vector<std::string> files = writer.names(), earlier = recorded_files(folder / splits_record_name);
  spare_inputs(experiment, folder, files);
  spare_inputs(experiment, folder, earlier);
  writer.begin(splits_record_name)(splits_record(experiment, hashes, files, folder));
  writer.commit(earlier);
  return written;
}

}  // namespace kith
