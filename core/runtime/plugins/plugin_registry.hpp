#pragma once

#include <kith/runtime/catalogue.hpp>

#include <mutex>

namespace kith {

// What the copies of a Catalogue share.
struct PluginRegistry {
  std::vector<std::filesystem::path> folders;  // fixed once it is made
  std::recursive_mutex mutex;
  std::set<std::string> opened;
  std::map<std::string, Plugin> plugins;
  std::vector<std::shared_ptr<const void>> descriptors;  // of the plugins that are functions
};

}  // namespace kith
