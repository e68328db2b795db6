#include <kith/experiment/folders.hpp>
#include <kith/io/files.hpp>
#include <kith/io/lists.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/core.h>

#include <algorithm>

#include "record.hpp"
#include "split_source.hpp"

namespace kith {
namespace {

constexpr const char* run_record_name = "run.json";
constexpr const char* splits_record_name = "splits.json";

// What a killed run leaves behind does not make a folder someone else's.
bool holds_files(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    if (!entry.is_directory(ignored) && !(name.starts_with('.') && name.ends_with(".part"))) return true;
  }
  return false;
}

void check_folder(const Experiment& experiment, const std::filesystem::path& folder, const char* record_name,
                  bool force) {
  std::error_code ignored;
  if (std::filesystem::exists(folder, ignored) && !std::filesystem::is_directory(folder, ignored)) {
    throw invalid(shown_path(folder) + " is a file, and not a folder; choose another with --out");
  }
  if (!force) {
    // An experiment's splits and its results may share a folder.
    std::optional<Ownership> owner = read_record(folder / record_name);
    if (!owner && !std::filesystem::exists(folder / record_name, ignored)) {
      owner = read_record(folder / (record_name == run_record_name ? splits_record_name : run_record_name));
    }
    if (owner ? owner->name != recorded_name(experiment) : holds_files(folder)) {
      throw invalid(fmt::format(
          "{} {}; choose another folder with --out, or write into it with --force", shown_path(folder),
          owner ? "belongs to the experiment " + quote(owner->name) : "holds files that Kith did not make"));
    }
  }
  StagedFiles probe;  // better to learn now than after the work
  probe.begin(folder / record_name);
}

// Commits the files, then removes those of the run before that this one did not write.
void replace_contents(StagedFiles& staged, const std::filesystem::path& record, std::vector<std::string> files) {
  const std::optional<Ownership> before = read_record(record);
  staged.commit();
  if (!before) return;
  std::ranges::sort(files);
  for (const std::string& file : before->files) {
    const std::filesystem::path path(file);
    const bool inside = path.is_relative() && std::find(path.begin(), path.end(), "..") == path.end();
    std::error_code ignored;
    if (inside && !std::ranges::binary_search(files, file))
      std::filesystem::remove(record.parent_path() / path, ignored);
  }
}

}  // namespace

void check_results_folder(const Experiment& experiment, const std::filesystem::path& folder, bool force) {
  check_folder(experiment, folder, run_record_name, force);
}

void write_results_folder(const Experiment& experiment, const Results& results, const Resources& resources,
                          const std::filesystem::path& folder) {
  StagedFiles staged;
  const Output output = [&](std::string_view piece) { staged.write(piece); };
  staged.begin(folder / run_record_name);
  staged.write(run_record(experiment, results, resources));
  const std::vector<std::string> files = result_files(experiment);
  const std::array writers{write_results, write_summary, write_tuned};
  for (std::size_t i = 0; i < files.size(); ++i) {
    staged.begin(folder / files[i]);
    writers.at(i)(experiment, results, TableFormat::csv, output);
  }
  replace_contents(staged, folder / run_record_name, files);
}

std::size_t write_splits(const Experiment& experiment, const std::filesystem::path& folder, bool force,
                         const Resources& resources, const Notes& notes) {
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
        staged.begin(folder / files.emplace_back(stem.string() + extension));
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
  staged.begin(folder / splits_record_name);
  staged.write(splits_record(experiment, source.hashes(), files));
  replace_contents(staged, folder / splits_record_name, files);
  return written;
}

}  // namespace kith
