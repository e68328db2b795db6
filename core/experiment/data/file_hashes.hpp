#pragma once

#include <kith/experiment/data_files.hpp>

#include <map>

namespace kith {

// The hash of each data file that a run has read. Once all are added, threads may use it at once.
class FileHashes {
 public:
  // A file that is too large to keep is read again, and its cells must not be filed under another's hash.
  void add(const DataFile& file, const std::filesystem::path& path, const std::string& hash) {
    if (!by_file_.contains(&file)) by_file_[&file] = by_path_.try_emplace(path, hash).first->second;
    if (of(file) != hash) throw failure(shown_path(path) + " changed during the run; run the experiment again");
  }

  const std::string& of(const DataFile& file) const { return by_file_.at(&file); }
  const std::map<std::string, std::string>& by_path() const { return by_path_; }

 private:
  std::map<const DataFile*, std::string> by_file_;
  std::map<std::string, std::string> by_path_;
};

}  // namespace kith
