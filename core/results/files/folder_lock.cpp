#include <kith/io/read.hpp>
#include <kith/results/folder.hpp>
#include <kith/results/folder_lock.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace kith {
namespace {

bool is_still_at(int descriptor, const std::filesystem::path& path) {
  struct stat held{};
  struct stat named{};
  return fstat(descriptor, &held) == 0 && stat(path.c_str(), &named) == 0 && held.st_ino == named.st_ino;
}

}  // namespace

// A file is locked, and not the folder, since NFS locks only what is open for writing.
FolderLock::FolderLock(const std::filesystem::path& folder) : file_(folder / ".kith-lock") {
  refuse_file_as_folder(folder);
  std::error_code error;
  for (auto missing = folder; missing.has_relative_path() && !std::filesystem::exists(missing, error);
       missing = missing.parent_path()) {
    if (!std::filesystem::is_symlink(missing, error)) made_.push_back(missing);
  }
  for (;; close(descriptor_)) {
    std::filesystem::create_directories(folder, error);
    descriptor_ = open(file_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor_ < 0) {
      throw failure(fmt::format("cannot write {}: {}; check the folder, or write elsewhere", shown_path(folder),
                                error ? error.message() : std::generic_category().message(errno)));
    }
    // Any other error is from a file system without locks, which is no reason to refuse the work.
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      close(descriptor_);
      throw invalid(shown_path(folder) + " is being written by another Kith; wait for it, or choose another folder");
    }
    // The last holder may have removed the file since it was opened.
    if (is_still_at(descriptor_, file_)) return;
  }
}

FolderLock::~FolderLock() {
  unlink(file_.c_str());
  close(descriptor_);
  for (const std::filesystem::path& folder : made_) rmdir(folder.c_str());
}

}  // namespace kith
