#include <kith/experiment/data_files.hpp>
#include <kith/io/download.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <cstdlib>
#include <set>

namespace kith {
namespace {

std::filesystem::path fetched_folder() {
  for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", "kith"}, std::pair{"HOME", ".cache/kith"}}) {
    const char* const folder = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): only read
    if (folder != nullptr && *folder == '/') return std::filesystem::path(folder) / below;
  }
  return {};
}

// Named by content, so that two experiments can never mean different files by one name.
std::filesystem::path fetched_path(const DataFile& file) {
  return fetched_folder() / file.sha256 / file.path.filename();
}

std::vector<std::filesystem::path> places_of(const Experiment& experiment, const DataFile& file) {
  std::vector<std::filesystem::path> places{file.beside / file.path};
  if (file.path.is_relative()) {
    for (const std::filesystem::path& folder : experiment.data_folders) places.push_back(folder / file.path);
  }
  if (!file.sha256.empty() && !fetched_folder().empty()) places.push_back(fetched_path(file));
  return places;
}

std::optional<std::filesystem::path> find_file(const Experiment& experiment, const DataFile& file) {
  if (file.path == "-") return file.path;
  for (const std::filesystem::path& place : places_of(experiment, file)) {
    std::error_code ignored;
    if (std::filesystem::exists(place, ignored)) return place;
  }
  return std::nullopt;
}

std::vector<const DataFile*> dataset_files(const Experiment& experiment) {
  std::vector<const DataFile*> files;
  for (const Dataset& dataset : experiment.datasets) {
    files.insert(files.end(), {&dataset.file, &dataset.names, &dataset.attributes});
    for (const GivenSplit& split : dataset.splits)
      GivenSplit::for_each(split, [&](const char* /*key*/, const DataFile& file) { files.push_back(&file); });
  }
  std::erase_if(files, [](const DataFile* file) { return file->path.empty(); });
  return files;
}

void check_outside_files(const Experiment& experiment, const DataFile& pattern) {
  std::set<std::filesystem::path> used;
  for (const PlannedCase& of : cases_of(experiment)) {
    for (unsigned split = 1; split <= of.splits; ++split) {
      const DataFile file = file_of_split(pattern, of, split);
      locate(experiment, file);
      // What was computed from one split's training edges knows another's test edges.
      if (used.insert(file.path).second) continue;
      throw invalid(
          fmt::format("{}: {} would serve several splits; put {{dataset}}, {{setting}} and {{split}} in its path",
                      file.place, shown_path(file.path)));
    }
  }
}

}  // namespace

std::filesystem::path locate(const Experiment& experiment, const DataFile& file) {
  if (const std::optional<std::filesystem::path> found = find_file(experiment, file)) return *found;
  std::vector<std::string> tried;
  for (const std::filesystem::path& place : places_of(experiment, file)) tried.push_back(shown_path(place));
  throw invalid(fmt::format("{}cannot find {} (looked for {}); {}, or give its folder with --data",
                            file.place.empty() ? "" : file.place + ": ", shown_path(file.path), joined(tried),
                            file.url.empty() ? "correct the path" : "get it with `kith fetch`"));
}

DataFile file_of_split(const DataFile& pattern, const Case& of, unsigned split) {
  DataFile file = pattern;
  file.path = fill_in(file.path.string(), [&](const std::string& name) {
    return name == "dataset" ? of.dataset : name == "setting" ? of.setting : std::to_string(split);
  });
  return file;
}

std::vector<std::filesystem::path> input_files(const Experiment& experiment) {
  std::vector<std::filesystem::path> paths;
  for (const DataFile* const file : dataset_files(experiment)) {
    if (const std::optional<std::filesystem::path> found = find_file(experiment, *file)) paths.push_back(*found);
  }
  return paths;
}

void check_runnable(const Experiment& experiment) {
  if (experiment.methods.empty())
    throw invalid(fmt::format("the experiment {} has no `indices`; add, say, `indices: [ra]`", quote(experiment.name)));
  for (const DataFile* const file : dataset_files(experiment)) locate(experiment, *file);
  for (const Method& method : experiment.methods) {
    if (const DataFile* const pattern = method.outside_files()) check_outside_files(experiment, *pattern);
  }
}

void verify_checksum(const DataFile& file, const std::filesystem::path& path, const Resources& resources) {
  if (file.sha256.empty()) return;
  if (const std::string found = sha256_of(path, resources); found != file.sha256) {
    throw invalid(fmt::format("{}: {} has SHA-256 {}, not {}; replace the file, or update `sha256`", file.place,
                              shown_path(path), found, file.sha256));
  }
}

std::size_t fetch(const Experiment& experiment, const Resources& resources, const Notes& notes) {
  std::size_t failures = 0;
  bool any = false;
  for (const Dataset& dataset : experiment.datasets) {
    const DataFile& file = dataset.file;
    if (file.url.empty()) continue;
    any = true;
    if (fetched_folder().empty()) throw invalid("there is no folder for fetched files; set HOME or XDG_CACHE_HOME");
    try {
      const std::optional<std::filesystem::path> found = find_file(experiment, file);
      // A damaged copy of Kith's own is fetched again; a user's file is never replaced.
      if (found && (*found != fetched_path(file) || sha256_of(*found, resources) == file.sha256)) {
        verify_checksum(file, *found, resources);
        notes(fmt::format("{}: already at {}", dataset.name, shown_path(*found)));
        continue;
      }
      download(file.url, file.sha256, fetched_path(file), resources);
      notes(fmt::format("{}: fetched to {}", dataset.name, shown_path(fetched_path(file))));
    } catch (const Error& error) {
      resources.stop_if_cancelled();
      ++failures;
      notes(fmt::format("{}: {}", dataset.name, error.what()));
    }
  }
  if (!any) notes("no dataset has a `url`, so there is nothing to fetch");
  return failures;
}

}  // namespace kith
