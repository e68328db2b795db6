#include <kith/conformance/check.hpp>
#include <kith/io/read.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "checks.hpp"

namespace kith::conformance {
namespace {

// The checks' graphs are small, so more than this is a fault, and the end of a range must not take the machine.
constexpr std::uint64_t most_memory = 1'000'000'000;

std::string library_name(const std::filesystem::path& file) {
  constexpr std::string_view prefix = "libkith_";
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored))
    throw invalid(shown_path(file) + " is no file; build the plugin, and name its library: build/libkith_NAME.so");
  const std::string stem = file.stem();
  if (!stem.starts_with(prefix) || file.extension() != ".so" || !is_plugin_name(stem.substr(prefix.size())))
    throw invalid(shown_path(file) +
                  " would never be found; name it libkith_NAME.so in lower case, as kith_add_plugin does");
  return stem.substr(prefix.size());
}

void check_library(const std::filesystem::path& file, const Options& options, std::vector<Result>& results) {
  const std::string library = library_name(file);
  std::vector<std::filesystem::path> folders = options.plugin_folders;
  folders.insert(folders.begin(), std::filesystem::absolute(file).parent_path());
  // Only child processes open the library, since its code runs as it loads.
  const auto with_library = [&](const std::function<std::string(Catalogue&, const Announce&)>& body) {
    return isolated(options, [&](const Announce& announce) {
      Catalogue catalogue(folders);
      catalogue.load(library);
      return body(catalogue, announce);
    });
  };
  const Verdict listing = with_library([](Catalogue& catalogue, const Announce& /*announce*/) {
    std::string lines;
    for (const Plugin* plugin : catalogue.loaded())
      lines += fmt::format("{} {}\n", kind_name(plugin->kind()), plugin->name());
    return lines;
  });
  if (listing.status != Status::passed) return results.push_back({library, "loading", listing});
  for (const std::string_view line : words(listing.detail, "\n")) {
    const std::string_view kind = words(line)[0];
    const std::string name(words(line)[1]);
    const std::string hint =
        name == library ? "" : fmt::format("an experiment needs `plugins: [{}]` to find it", library);
    results.push_back({name, "loading", {Status::passed, hint}});
    for (const Check& check : kind == "index"    ? index_checks()
                              : kind == "metric" ? metric_checks()
                                                 : generator_checks()) {
      if (options.on_start) options.on_start(name + ": " + check.name);
      const auto run = [&](Catalogue& catalogue, const Announce& announce) {
        std::string detail;
        check.run({catalogue.find(name), options.resources, announce, detail});
        return detail;
      };
      results.push_back({name, check.name, with_library(run)});
    }
  }
}

}  // namespace

std::vector<Result> check_libraries(const std::vector<std::filesystem::path>& files, Options options) {
  std::ranges::for_each(files, library_name);
  options.resources.memory = std::min(options.resources.memory, most_memory);
  std::vector<Result> results;
  for (const std::filesystem::path& file : files) check_library(file, options, results);
  return results;
}

}  // namespace kith::conformance
