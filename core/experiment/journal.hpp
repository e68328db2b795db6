// The files in a results folder to which finished cells are appended: one for each process that is running.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace kith {

// An entry with its length and a checksum, so that one that was written in part is known.
std::string framed(std::string_view entry);
// Visits the entries up to the first that is damaged. Returns whether none was.
bool for_each_entry(std::string_view bytes, const std::function<void(std::string_view)>& visit);

// The first process's comes first.
std::vector<std::filesystem::path> journal_files(const std::filesystem::path& folder);
// The name of the experiment that wrote them, which is the first entry of each.
std::optional<std::string> journal_owner(const std::filesystem::path& folder);

class Journal {
 public:
  Journal(const std::filesystem::path& folder, unsigned process, std::string owner);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal() { close(); }

  // Visits every process's entries. Returns whether they are all in this one's file, and more can follow them.
  bool read(const std::function<void(std::string_view)>& visit) const;
  // One write and no fsync: the kernel keeps the bytes if the process is killed.
  void append(std::string_view frames);
  // Puts these in place of every process's entries.
  void replace(std::string_view frames);
  // On a network's file system, other machines see the entries only after this.
  void close();

 private:
  std::filesystem::path folder_, path_;
  std::string owner_;
  int descriptor_ = -1;
};

}  // namespace kith
