#pragma once

#include <filesystem>
#include <vector>

namespace kith {

// The sole right to write a folder, for as long as this lives. The system takes it back from a process that dies.
class FolderLock {
 public:
  // Throws at once if another has it. A folder that is missing is made, and removed again if it stays empty.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  std::filesystem::path file_;
  std::vector<std::filesystem::path> made_;  // innermost first
  int descriptor_ = -1;
};

}  // namespace kith
