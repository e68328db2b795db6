#include <kith/io/files.hpp>
#include <kith/runtime/text.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <cerrno>

namespace kith {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

Error cannot_write(const std::string& name, std::error_code cause = {errno, std::generic_category()}) {
  const bool full = cause.value() == ENOSPC || cause.value() == EDQUOT || cause.value() == EFBIG;
  return failure(fmt::format("cannot write {}: {}; {}", name, cause.message(),
                             full ? "free some space, or write elsewhere" : "check the folder, or write elsewhere"));
}

class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path)
      : descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {}
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile() { close(descriptor_); }
  int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

// Reads the whole pieces of a large file, and moves past them. Returns their bytes: none, if any read fell short.
std::size_t read_in_parallel(int descriptor, off_t size, Buffer<char>& bytes, const Resources& resources) {
  constexpr off_t piece = 2 << 20;
  if (size < 2 * piece) return 0;
  std::atomic<bool> whole = true;
  parallel_for(resources, static_cast<std::uint64_t>(size / piece), [&](std::uint64_t task, unsigned /*worker*/) {
    const auto first = static_cast<off_t>(task) * piece;
    if (pread(descriptor, bytes.data() + first, piece, first) != piece) whole = false;
  });
  return whole ? static_cast<std::size_t>(std::max<off_t>(lseek(descriptor, size / piece * piece, SEEK_SET), 0)) : 0;
}

}  // namespace

Buffer<char> read_bytes(const std::filesystem::path& path, const Resources& resources, std::uint64_t limit) {
  const auto cannot_read = [&] {
    return invalid(fmt::format("cannot read {}: {}; check the path", shown_path(path), last_error()));
  };
  const auto check_size = [&](std::uint64_t size) {
    if (size > limit) throw invalid(fmt::format("{} is over {}, the limit", shown_path(path), counted(limit, "byte")));
    require_memory(static_cast<double>(size), resources.memory, shown_path(path));
  };
  const InputFile file(path);
  struct stat status{};
  if (file.descriptor() < 0 || fstat(file.descriptor(), &status) != 0) throw cannot_read();
  check_size(static_cast<std::uint64_t>(status.st_size));
  Buffer<char> bytes(static_cast<std::size_t>(status.st_size) + 4096);
  for (std::size_t size = read_in_parallel(file.descriptor(), path == "-" ? 0 : status.st_size, bytes, resources);;) {
    resources.stop_if_cancelled();
    grow(bytes, size + 1);
    const ssize_t count = read(file.descriptor(), &bytes[size], bytes.size() - size);
    if (count < 0 && errno != EINTR) throw cannot_read();
    if (count > 0) check_size(size += static_cast<std::size_t>(count));
    if (count == 0) {
      bytes.resize(size);
      return bytes;
    }
  }
}

std::string hash_bytes(std::span<const char> bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

void write_fully(int descriptor, std::string_view bytes, const std::string& name) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) throw cannot_write(name);
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

void refuse_to_replace(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs) {
  std::error_code ignored;
  if (!std::filesystem::exists(output, ignored)) return;
  for (const std::filesystem::path& input : inputs) {
    if (std::filesystem::equivalent(output, input == "-" ? "/dev/stdin" : input, ignored))
      throw invalid(shown_path(output) + " is an input of this command, and would be lost; choose another --out");
  }
}

StagedFiles::~StagedFiles() {
  if (descriptor_ >= 0) close(descriptor_);
  std::error_code ignored;
  for (const File& file : files_) std::filesystem::remove(file.staged, ignored);
  for (; !made_folders_.empty(); made_folders_.pop_back()) std::filesystem::remove(made_folders_.back(), ignored);
}

void StagedFiles::make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  if (folder.empty() || std::filesystem::is_directory(folder, error)) return;
  make_folder(folder.parent_path());
  if (std::filesystem::create_directory(folder, error)) made_folders_.push_back(folder);
  if (error) throw cannot_write(folder, error);
}

void StagedFiles::begin(const std::filesystem::path& path) {
  close_current();
  make_folder(path.parent_path());
  struct stat replaced{};
  const bool replaces = lstat(path.c_str(), &replaced) == 0 && S_ISREG(replaced.st_mode);
  for (int attempt = 0; descriptor_ < 0; ++attempt) {
    const auto staged = path.parent_path() / fmt::format(".{}.{}.part", path.filename().string(), attempt);
    descriptor_ = open(staged.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
    if (descriptor_ >= 0) files_.push_back({staged, path});
    if (descriptor_ < 0 && errno != EEXIST) throw cannot_write(path);
  }
  if (!replaces) return;
  // What the old group might do, another must not.
  const bool same_group = fchown(descriptor_, static_cast<uid_t>(-1), replaced.st_gid) == 0;
  fchmod(descriptor_, replaced.st_mode & (same_group ? 0777 : 0707));
}

void StagedFiles::write(std::string_view bytes) { write_fully(descriptor_, bytes, files_.back().final); }

void StagedFiles::close_current() {
  if (descriptor_ >= 0 && close(std::exchange(descriptor_, -1)) != 0) throw cannot_write(files_.back().final);
}

void StagedFiles::commit() {
  close_current();
  for (const File& file : files_) {
    if (std::rename(file.staged.c_str(), file.final.c_str()) != 0) throw cannot_write(file.final);
  }
  files_.clear();
  made_folders_.clear();
}

}  // namespace kith
