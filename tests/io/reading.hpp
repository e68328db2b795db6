#pragma once

#include <kith/io/read.hpp>

#include "support/folder.hpp"
#include "support/networks.hpp"

namespace kith::test {

inline LoadedNetwork load(std::string_view contents, const ReadOptions& options = {}, const std::string& name = "net") {
  const Folder folder;
  return read_network(folder.write(name, contents), options, {});
}

// The network as "a-b b-c", or the error.
inline std::string read_as(std::string_view contents, const ReadOptions& options = {},
                           const std::string& name = "net") {
  try {
    return edges_text(load(contents, options, name).network);
  } catch (const Error& error) {
    return error.what();
  }
}

template <class Change>
ReadOptions with(Change&& change) {
  ReadOptions options;
  change(options);
  return options;
}

inline ReadOptions in_format(const char* format) {
  return with([=](ReadOptions& it) { it.format = format; });
}
inline ReadOptions in_columns(const char* a, const char* b) {
  return with([=](ReadOptions& it) { it.columns = {a, b}; });
}
inline ReadOptions of_member(const char* member) {
  return with([=](ReadOptions& it) { it.member = member; });
}
inline ReadOptions two_sided() {
  return with([](ReadOptions& it) { it.bipartite = true; });
}

}  // namespace kith::test
