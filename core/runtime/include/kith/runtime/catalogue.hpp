#pragma once

#include <kith/runtime/plugin.hpp>
#include <kith/sdk/graph.hpp>

#include <functional>
#include <map>
#include <set>

namespace kith {

// An index that is a function in the program itself. It is called from several threads at once, for non-edges only.
struct FunctionIndex {
  std::string name;
  std::function<double(Graph, Node, Node)> score;
  unsigned distance = 0;  // if not 0, pairs that are further apart score 0, and are skipped
};

// The plugins that a program can reach. The library for NAME is libkith_NAME.so; it is opened when it is first asked
// for, and never closed. Copies share their plugins, which live as long as any copy. Threads may use it at once.
class Catalogue {
 public:
  // Searches `folders`, then KITH_PLUGIN_PATH, then the installed folder.
  explicit Catalogue(const std::vector<std::filesystem::path>& folders);
  Catalogue() : Catalogue(std::vector<std::filesystem::path>()) {}

  // Opens libkith_NAME.so, and adds all of its plugins.
  void load(std::string_view library_name);
  // Adds plugins that live in the program itself, such as library_of<MyIndex>(). Throws if a name is taken.
  void add(const kith_library* library, const std::filesystem::path& origin = {});
  void add_index(FunctionIndex index);

  // Throws, with the nearest name, if there is none such.
  const Plugin& find(Kind kind, std::string_view name);
  const Plugin& find(std::string_view name);
  // The plugins of this kind, and the libraries whose kind is unknown because nothing has asked for them.
  std::vector<std::string> names(Kind kind) const;
  // Where libkith_NAME.so is; empty if it is nowhere.
  std::filesystem::path locate(const std::string& library_name) const;

  // Opens every library in reach. Returns a message for each that would not open.
  std::vector<std::string> load_all();
  std::vector<const Plugin*> loaded() const;

 private:
  friend class Plugin;

  std::vector<std::string> library_names() const;
  std::string not_found(const std::string& library_name) const;
  const Plugin* try_find(const std::string& name);

  std::shared_ptr<PluginRegistry> registry_;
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

// With the value of each parameter that has one.
std::string text_of(const Spec& spec);

// 'hem alpha=0.5 k=2'.
Spec parse_spec(Catalogue& catalogue, Kind kind, std::string_view text);

}  // namespace kith
