#pragma once

#include <kith/runtime/plugin.hpp>

#include <map>
#include <set>

namespace kith {

// The plugins that a program can reach. The library for NAME is libkith_NAME.so; it is opened when it is first asked
// for, and never closed. One thread at a time may use a Catalogue; any number may use its Plugins.
class Catalogue {
 public:
  // Searches `folders`, then KITH_PLUGIN_PATH, then the installed folder.
  explicit Catalogue(const std::vector<std::filesystem::path>& folders = {});

  // Opens libkith_NAME.so, and adds all of its plugins.
  void load(std::string_view library_name);
  // Adds plugins that live in the program itself, such as library_of<MyIndex>().
  void add(const kith_library* library, const std::filesystem::path& origin = {});

  // Throws, with the nearest name, if there is none such.
  const Plugin& find(Kind kind, std::string_view name);
  const Plugin& find(std::string_view name);

  // Opens every library in reach. Returns a message for each that would not open.
  std::vector<std::string> load_all();
  std::vector<const Plugin*> loaded() const;

 private:
  std::filesystem::path locate(const std::string& library_name) const;
  std::vector<std::string> library_names() const;
  std::string not_found(const std::string& library_name) const;
  const Plugin* try_find(const std::string& name);

  std::vector<std::filesystem::path> folders_;
  std::set<std::string> opened_;
  std::map<std::string, Plugin> plugins_;
};

// The folder of Kith's own plugins and modules, beside the runtime library.
std::filesystem::path installed_folder();

// The address of `symbol` in a shared library, which stays loaded. Throws if either is missing.
void* library_symbol(const std::filesystem::path& library, const std::string& symbol);

// A plugin with a value for each parameter.
struct Spec {
  const Plugin* plugin = nullptr;
  Values values;
};

// 'hem alpha=0.5 k=2'.
Spec parse_spec(Catalogue& catalogue, Kind kind, std::string_view text);

}  // namespace kith
