#include "reading.hpp"

#include <kith/io/files.hpp>

#include <algorithm>
#include <map>

#include "given_split.hpp"

namespace kith {

ReadOptions DatasetReader::read_options(const Dataset& dataset) const {
  ReadOptions options = dataset.options;
  if (!dataset.names.path.empty()) options.names = locate(experiment, dataset.names);
  if (!dataset.attributes.path.empty()) options.attributes = locate(experiment, dataset.attributes);
  const SplitPlan::Method method = experiment.split.method;
  options.needs_times = method == SplitPlan::Method::temporal && dataset.splits.empty();
  std::uint32_t read = 0;
  for (const Method& entry : experiment.methods)
    read |= entry.scores ? 0 : entry.grid.plugin->edge_data_read(entry.grid.points);
  options.want_only(read);
  options.wants_weights |= keeps_edge_data;
  options.wants_times |= keeps_edge_data || method == SplitPlan::Method::per_node;
  return options;
}

void DatasetReader::hash_names(const Dataset& dataset) const {
  if (dataset.names.path.empty()) return;
  const std::filesystem::path path = locate(experiment, dataset.names);
  const auto known = hashes.by_path().find(path);
  hashes.add(dataset.names, path,
             known == hashes.by_path().end() ? hash_bytes(read_bytes(path, resources)) : known->second);
}

Network DatasetReader::network(const Dataset& dataset) const {
  const std::filesystem::path path = locate(experiment, dataset.file);
  verify_checksum(dataset.file, path, resources);
  LoadedNetwork loaded =
      in_experiment(dataset.file, true, [&] { return read_network(path, read_options(dataset), resources); });
  hashes.add(dataset.file, path, loaded.hash);
  if (!dataset.attributes.path.empty())
    hashes.add(dataset.attributes, locate(experiment, dataset.attributes), loaded.attributes_hash);
  notes(loaded.note);
  for (const std::string& warning : loaded.warnings) notes(warning);
  return std::move(loaded.network);
}

Split DatasetReader::given_split(const Dataset& dataset, const GivenSplit& files) const {
  std::map<std::string_view, const DataFile*> by_key;
  GivenSplit::for_each(files, [&](const char* key, const DataFile& file) { by_key[key] = &file; });
  SplitFiles paths;
  SplitFiles::for_each(paths, [&](const char* key, std::filesystem::path& path) {
    if (!by_key[key]->path.empty()) path = locate(experiment, *by_key[key]);
  });
  SplitListing read =
      in_experiment(files.train, true, [&] { return read_split_files(paths, read_options(dataset), resources); });
  const std::map<std::string, std::string> hash_at(read.hashes.begin(), read.hashes.end());
  by_key["attributes"] = &dataset.attributes;
  for (const auto& [key, file] : by_key) {
    if (!file->path.empty()) hashes.add(*file, locate(experiment, *file), hash_at.at(locate(experiment, *file)));
  }
  const std::vector<std::string> warnings = warnings_of(read.listing, paths.train);
  std::string note;
  Split split = assemble_split(std::move(read), files, note, resources);
  notes(note);
  for (const std::string& warning : warnings) notes(warning);
  return split;
}

}  // namespace kith
