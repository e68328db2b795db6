#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "checks.hpp"

namespace kith::test {

struct Finished {
  int status;
  std::string out, err;
};

using Row = std::map<std::string, std::string>;
std::vector<Row> rows_of(const std::string& csv);

// A temporary folder to work in, as a user would.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
  std::filesystem::path write(const std::string& name, std::string_view contents) const;
  std::string read(const std::string& name) const;
  std::vector<Row> rows(const std::string& name) const { return rows_of(read(name)); }
  // Every file below `name`, hidden ones too: "a b c/d".
  std::string files(const std::string& name = ".") const;
  // The names of a results folder's files, and the contents of its CSV files.
  std::string tables(const std::string& name) const;

  // Runs a shell command here, with the built `kith` on the path, and fetched files kept in `cache`.
  Finished shell(const std::string& command) const;
  Finished kith(const std::string& arguments) const { return shell("kith " + arguments); }
  // Runs an experiment afresh into `out`, and returns its results.csv. The run must succeed.
  std::vector<Row> run(const std::string& yaml, const std::string& options = "") const;

 private:
  std::filesystem::path path_;
};

}  // namespace kith::test
