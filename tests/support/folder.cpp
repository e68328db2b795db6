#include "folder.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace kith::test {

std::vector<Row> rows_of(const std::string& csv) {
  std::vector<std::vector<std::string>> lines{{""}};
  bool quoted = false;
  for (std::size_t i = 0; i < csv.size(); ++i) {
    if (csv[i] == '"' && !(quoted && csv[i + 1] == '"')) {
      quoted = !quoted;
    } else if (!quoted && csv[i] == '\n') {
      lines.push_back({""});
    } else if (!quoted && csv[i] == ',') {
      lines.back().emplace_back();
    } else {
      lines.back().back() += csv[i];
      i += csv[i] == '"' ? 1 : 0;
    }
  }
  std::vector<Row> rows;
  for (std::size_t line = 1; line + 1 < lines.size(); ++line) {
    REQUIRE(lines[line].size() == lines[0].size());
    Row& row = rows.emplace_back();
    for (std::size_t column = 0; column < lines[0].size(); ++column) row[lines[0][column]] = lines[line][column];
  }
  return rows;
}

Folder::Folder() {
  std::string pattern = std::filesystem::temp_directory_path() / "kith-test-XXXXXX";
  REQUIRE(mkdtemp(pattern.data()) != nullptr);
  path_ = std::filesystem::path(pattern) / "work";
  std::filesystem::create_directory(path_);
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_.parent_path(), ignored);
}

std::filesystem::path Folder::write(const std::string& name, std::string_view contents) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << contents;
  return path_ / name;
}

std::string Folder::read(const std::string& name) const {
  std::ostringstream contents;
  contents << std::ifstream(path_ / name, std::ios::binary).rdbuf();
  return contents.str();
}

std::string Folder::files(const std::string& name) const {
  std::vector<std::string> found;
  std::error_code missing;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path_ / name, missing)) {
    if (!entry.is_directory()) found.push_back(entry.path().lexically_relative(path_ / name));
  }
  std::sort(found.begin(), found.end());
  return joined(found, " ");
}

std::string Folder::tables(const std::string& name) const {
  REQUIRE(std::filesystem::exists(path_ / name / "results.csv"));
  std::string all;
  const std::string listed = files(name);
  for (const std::string_view file : words(listed)) {
    all.append(file).append("\n");
    if (file.ends_with(".csv")) all += read(fmt::format("{}/{}", name, file));
  }
  return all;
}

Finished Folder::shell(const std::string& command) const {
  const std::string line = fmt::format(
      "cd '{0}' && unset KITH_DATA KITH_PLUGIN_PATH && export PATH='{1}':\"$PATH\" XDG_CACHE_HOME='{0}/cache' "
      "no_proxy='*' FIXTURES='{2}' && "
      "({3}) >../out 2>../err </dev/null",
      path_.string(), std::filesystem::path(KITH_PROGRAM).parent_path().string(), KITH_FIXTURES, command);
  const int status =
      std::system(line.c_str());  // NOLINT(bugprone-command-processor,concurrency-mt-unsafe): the shell is the point
  return {WEXITSTATUS(status), read("../out"), read("../err")};
}

std::vector<Row> Folder::run(const std::string& yaml, const std::string& options) const {
  write("experiment.yaml", yaml);
  const Finished finished = kith("run experiment.yaml --out out --fresh " + options);
  REQUIRE_MESSAGE(finished.status == 0, finished.err);
  return rows("out/results.csv");
}

}  // namespace kith::test
