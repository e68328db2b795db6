#include "identity.hpp"

#include <kith/io/files.hpp>

#include <link.h>

namespace kith {
namespace {

// The linker puts a hash of a library among its notes, which are in memory already.
int add_notes(dl_phdr_info* library, std::size_t /*size*/, void* found) {
  const std::string name = std::filesystem::path(library->dlpi_name).filename();
  if (!name.starts_with("libkith-runtime.") && !name.starts_with("libkith-io.") &&
      !name.starts_with("libkith-experiment."))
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
  kith_error ignored;
  guarded(&ignored, [&] {
    const Buffer<char> bytes = read_bytes(plugin.library(), {.threads = 1});
    if (!start_ || std::filesystem::last_write_time(plugin.library()) <= *start_) hash = hash_bytes(bytes);
  });
  return hash;
}

std::string LibraryHashes::of(const std::string& name) {
  std::string hash;
  kith_error ignored;
  guarded(&ignored, [&] { hash = of(catalogue_.find(name)); });
  return hash;
}

}  // namespace kith
