#include "identity.hpp"

#include <kith/io/files.hpp>
#include <kith/runtime/errors.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>
#include <link.h>

#include <algorithm>
#include <array>
#include <set>

#include "data/record.hpp"

namespace kith {
namespace {

// The linker puts a hash of a library among its notes, which are in memory already.
int add_notes(dl_phdr_info* library, std::size_t /*size*/, void* found) {
  const std::string name = std::filesystem::path(library->dlpi_name).filename();
  const auto is_it = [&](const char* start) { return name.starts_with(start); };
  if (std::ranges::none_of(std::array{"libkith-runtime.", "libkith-io.", "libkith-results.", "libkith-experiment."},
                           is_it))
    return 0;
  for (const auto& segment : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
    if (segment.p_type != PT_NOTE) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
    const auto* const notes = reinterpret_cast<const char*>(library->dlpi_addr + segment.p_vaddr);
    static_cast<std::set<std::string>*>(found)->emplace(notes, segment.p_memsz);
  }
  return 0;
}

}  // namespace

const std::string& host_identity() {
  static const std::string identity = [] {
    std::set<std::string> notes;
    dl_iterate_phdr(add_notes, &notes);
    std::string all = KITH_VERSION;
    for (const std::string& note : notes) all += note;
    return hash_bytes(all).substr(0, 16);
  }();
  return identity;
}

LibraryHashes::LibraryHashes(const Experiment& experiment) {
  const auto add = [&](const Plugin* plugin) {
    if (plugin == nullptr) return;
    if (hashes_.empty()) catalogue_ = plugin->catalogue();
    of(*plugin);
  };
  for (const Method& method : experiment.methods) add(method.grid.plugin);
  for (const Metric& metric : experiment.metrics) add(&metric.plugin());
  for (const Dataset& dataset : experiment.datasets) add(dataset.generator.plugin);
  start_ = std::filesystem::file_time_type::clock::now();
}

std::string LibraryHashes::of(const Plugin& plugin) {
  const std::lock_guard lock(mutex_);
  const auto entry = hashes_.try_emplace(plugin.library());
  std::string& hash = entry.first->second;
  if (!entry.second || plugin.library().empty()) return hash;
  error_from([&] {
    const Buffer<char> bytes = read_bytes(plugin.library(), {.threads = 1});
    if (!start_ || std::filesystem::last_write_time(plugin.library()) <= *start_) hash = hash_bytes(bytes);
  });
  return hash;
}

std::string LibraryHashes::of(const std::string& name) {
  std::string hash;
  error_from([&] { hash = of(catalogue_.find(name)); });
  return hash;
}

SplitIdentity identity_of(const Experiment& experiment, const Datasets& datasets, const PlannedCase& of, unsigned split,
                          LibraryHashes& libraries) {
  const auto contents = [&](const DataFile& file) {
    return file.path.empty() ? "" : fmt::format("{} {}", file.path.filename().string(), datasets.hashes().of(file));
  };
  const Dataset& dataset = *of.source;
  const SplitPlan& plan = experiment.split;
  std::vector<std::string> parts{std::to_string(experiment.seed), dataset.name,
                                 reading_record(dataset.options), contents(dataset.names),
                                 contents(dataset.attributes),    contents(dataset.file) + dataset.network_hash};
  if (dataset.splits.empty()) {
    parts.push_back(fmt::format("{} {} {} {} {} {} {}", static_cast<int>(plan.method), plan.folds, plan.leave, of.test,
                                plan.keep_connected, of.repeat_of(split), of.place_of(split)));
  } else {
    const GivenSplit& files = dataset.splits[split - 1];
    GivenSplit::for_each(files, [&](const char* /*key*/, const DataFile& file) { parts.push_back(contents(file)); });
    parts.push_back(datasets.seeds().name_of(dataset, files));
  }
  if (const auto& sample = experiment.negatives)
    parts.push_back(fmt::format("{} {}", sample->count, static_cast<int>(sample->like)));
  const Plugin* const generator = dataset.generator.plugin;
  if (generator != nullptr) {
    parts.push_back(generator->name() + " " + generator->describe(dataset.generator.points[of.generator_point]));
    parts.push_back(libraries.of(*generator));
  }
  return {hash_bytes(joined(parts, "\n")), generator == nullptr || !parts.back().empty()};
}

}  // namespace kith
