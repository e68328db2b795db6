#include <fstream>
#include <set>
#include <sstream>

#include "support/folder.hpp"

namespace {

std::string contents_of(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

}  // namespace

TEST_CASE("every listing of code in the docs is a file of docs/examples, which CI builds and runs") {
  const std::filesystem::path source = KITH_SOURCE;
  std::set<std::string> examples;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source / "docs/examples")) {
    if (entry.is_regular_file()) examples.insert(contents_of(entry));
  }
  std::size_t listings = 0;
  for (const char* page : {"README.md", "docs/plugins.md", "docs/embedding.md"}) {
    std::ifstream file(source / page);
    for (std::string line; std::getline(file, line);) {
      if (line != "```cpp" && line != "```c" && line != "```cmake") continue;
      std::string listing;
      while (std::getline(file, line) && line != "```") listing += line + "\n";
      CHECK_MESSAGE(examples.contains(listing), listing);
      ++listings;
    }
  }
  CHECK(listings > 5);
}
