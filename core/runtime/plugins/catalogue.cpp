#include <kith/runtime/catalogue.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <cstdlib>
#include <utility>

#include "plugin_registry.hpp"

namespace kith {
namespace {

constexpr std::string_view prefix = "libkith_";
constexpr std::string_view suffix = ".so";

std::string file_name(const std::string& library_name) { return fmt::format("{}{}{}", prefix, library_name, suffix); }

std::string origin_of(const std::filesystem::path& library) {
  return library.empty() ? "the program" : library.string();
}

}  // namespace

Catalogue::Catalogue(const std::vector<std::filesystem::path>& folders)
    : registry_(std::make_shared<PluginRegistry>()) {
  for (const std::filesystem::path& folder : folders) registry_->folders.push_back(std::filesystem::absolute(folder));
  // An empty entry does not mean the working directory here, as it does in PATH: plugins are native code.
  if (const char* const listed = std::getenv("KITH_PLUGIN_PATH")) {  // NOLINT(concurrency-mt-unsafe): only read
    for (const std::string_view folder : words(listed, ":"))
      registry_->folders.push_back(std::filesystem::absolute(folder));
  }
  registry_->folders.push_back(installed_folder() / "plugins");
}

std::filesystem::path Catalogue::locate(const std::string& library_name) const {
  if (!is_plugin_name(library_name)) return {};
  for (const std::filesystem::path& folder : registry_->folders) {
    std::error_code ignored;
    if (std::filesystem::exists(folder / file_name(library_name), ignored)) return folder / file_name(library_name);
  }
  return {};
}

std::vector<std::string> Catalogue::library_names() const {
  std::set<std::string> names;
  for (const std::filesystem::path& folder : registry_->folders) {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
      const std::string file = entry.path().filename().string();
      if (!file.starts_with(prefix) || !file.ends_with(suffix)) continue;
      names.insert(file.substr(prefix.size(), file.size() - prefix.size() - suffix.size()));
    }
  }
  return {names.begin(), names.end()};
}

std::string Catalogue::not_found(const std::string& library_name) const {
  if (!is_plugin_name(library_name)) return "give a plugin's name, not a path; --plugins names its folder";
  const std::vector<std::string> folders(registry_->folders.begin(), registry_->folders.end());
  return fmt::format("there is no {} in {}; --plugins adds a folder", file_name(library_name), joined(folders));
}

void Catalogue::load(std::string_view library_name) {
  const std::lock_guard lock(registry_->mutex);
  const std::string name = lower_case(library_name);
  if (registry_->opened.contains(name)) return;
  const std::filesystem::path path = locate(name);
  if (path.empty()) {
    throw invalid(fmt::format("unknown plugin library {}; {} ({})", quote(library_name), suggest(name, library_names()),
                              not_found(name)));
  }
  add(reinterpret_cast<decltype(&kith_entry)>(library_symbol(path, "kith_entry"))(), path);
  registry_->opened.insert(name);
}

void Catalogue::add(const kith_library* library, const std::filesystem::path& origin) {
  const std::lock_guard lock(registry_->mutex);
  if (library != nullptr && library->abi_major != KITH_ABI_MAJOR) {
    throw invalid(
        fmt::format("{} was built for ABI {}.{}, and this Kith has ABI {}.{}; rebuild it with this Kith's SDK",
                    origin_of(origin), library->abi_major, library->abi_minor, KITH_ABI_MAJOR, KITH_ABI_MINOR));
  }
  if (library == nullptr || library->plugin_count == 0 || library->plugins == nullptr) {
    throw invalid(fmt::format("{} lists no plugin; see kith/abi.h", origin_of(origin)));
  }
  std::map<std::string, Plugin> added;
  for (const kith_plugin* descriptor : std::span(library->plugins, library->plugin_count)) {
    Plugin plugin(descriptor, origin);
    plugin.registry_ = registry_;
    const auto clash = [&](const std::filesystem::path& rival) {
      return invalid(fmt::format("both {} and {} define {}; rename one of them", origin_of(rival), origin_of(origin),
                                 quote(plugin.name())));
    };
    if (const auto rival = registry_->plugins.find(plugin.name()); rival != registry_->plugins.end())
      throw clash(rival->second.library());
    // A library that has not been opened yet has its name too, or the order of loading would decide what a name means.
    if (const std::filesystem::path rival = locate(plugin.name()); !rival.empty() && rival != origin)
      throw clash(rival);
    if (!added.emplace(plugin.name(), plugin).second) throw clash(origin);
  }
  registry_->plugins.merge(added);
}

const Plugin* Catalogue::try_find(const std::string& name) {
  const std::lock_guard lock(registry_->mutex);
  if (!registry_->plugins.contains(name)) {
    if (locate(name).empty()) return nullptr;
    load(name);
  }
  const auto found = registry_->plugins.find(name);
  if (found != registry_->plugins.end()) return &found->second;
  throw invalid(fmt::format("{} defines no plugin named {}; list the library under `plugins`, and use the names in it",
                            locate(name).string(), quote(name)));
}

const Plugin& Catalogue::find(Kind kind, std::string_view name) {
  if (const Plugin* const plugin = try_find(lower_case(name))) {
    plugin->require_kind(kind);
    return *plugin;
  }
  throw invalid(fmt::format("unknown {} {}; {} ({})", kind_name(kind), quote(name), suggest(name, names(kind)),
                            not_found(lower_case(name))));
}

const Plugin& Catalogue::find(std::string_view name) {
  if (const Plugin* const plugin = try_find(lower_case(name))) return *plugin;
  throw invalid(fmt::format("unknown plugin {}; {} ({})", quote(name), suggest(name, library_names()),
                            not_found(lower_case(name))));
}

std::vector<std::string> Catalogue::names(Kind kind) const {
  // Only bundled libraries are opened to learn their kinds: nobody asked for the others' code to run.
  Catalogue bundled;
  bundled.registry_->folders = {registry_->folders.back()};
  bundled.load_all();
  std::set<std::string> names;
  for (const std::string& library : library_names()) {
    if (is_plugin_name(library) && !bundled.registry_->plugins.contains(library)) names.insert(library);
  }
  for (const Catalogue* known : {this, &std::as_const(bundled)}) {
    for (const Plugin* plugin : known->loaded()) {
      if (plugin->kind() == kind) names.insert(plugin->name());
    }
  }
  return {names.begin(), names.end()};
}

std::vector<std::string> Catalogue::load_all() {
  std::vector<std::string> faults;
  for (const std::string& name : library_names()) {
    try {
      load(name);
    } catch (const Error& fault) {
      faults.emplace_back(fault.what());
    }
  }
  return faults;
}

std::vector<const Plugin*> Catalogue::loaded() const {
  const std::lock_guard lock(registry_->mutex);
  std::vector<const Plugin*> all;
  for (const auto& [name, plugin] : registry_->plugins) all.push_back(&plugin);
  return all;
}

Catalogue Plugin::catalogue() const {
  Catalogue catalogue;
  if (std::shared_ptr<PluginRegistry> registry = registry_.lock()) catalogue.registry_ = std::move(registry);
  return catalogue;
}

std::string text_of(const Spec& spec) {
  return std::string(trimmed(spec.plugin->name() + " " + spec.plugin->describe(spec.values)));
}

Spec parse_spec(Catalogue& catalogue, Kind kind, std::string_view text) {
  const std::vector<std::string_view> parts = words(text);
  if (parts.empty()) throw invalid(fmt::format("no {} is named; `kith list` shows them", kind_name(kind)));
  const Plugin& plugin = catalogue.find(kind, parts[0]);
  Spec spec{&plugin, plugin.defaults()};
  std::set<std::size_t> given;
  for (const std::string_view part : std::span(parts).subspan(1)) {
    const std::size_t equals = part.find('=');
    if (equals == std::string_view::npos) {
      throw invalid(fmt::format("{} is not a parameter and its value; write name=value, with no spaces", quote(part)));
    }
    const std::size_t parameter = plugin.parameter(part.substr(0, equals));
    if (!given.insert(parameter).second) throw invalid(quote(part.substr(0, equals)) + " is given twice; keep one");
    spec.values[parameter] = parse_value(plugin.parameters()[parameter], part.substr(equals + 1));
  }
  plugin.check(spec.values);
  return spec;
}

}  // namespace kith
