#pragma once

#include <kith/runtime/resources.hpp>
#include <kith/sdk/buffer.hpp>

#include <algorithm>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace kith {

// The most that a file may hold, before or after unpacking.
inline constexpr std::uint64_t max_file_bytes = 8'000'000'000;

// "power" for "data/power.txt.gz" and for "out.power".
std::string network_name(const std::filesystem::path& path);

// "name" for most paths, "standard input" for "-".
std::string shown_path(const std::filesystem::path& path);

// The path "-" is standard input.
Buffer<char> read_bytes(const std::filesystem::path& path, const Resources& resources,
                        std::uint64_t limit = max_file_bytes);

// XXH3-128, as `xxh128sum` prints it.
std::string hash_bytes(std::span<const char> bytes);

// Writes all of `bytes` to a descriptor. `name` is for the error.
void write_fully(int descriptor, std::string_view bytes, const std::string& name);

// Throws if `output` is one of the `inputs`, under any name.
void refuse_to_replace(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

// Files that appear whole or not at all: each is written under a hidden name, and `commit` renames them into place.
// Whatever is not committed is removed, with the folders that were made for it.
class StagedFiles {
 public:
  StagedFiles() = default;
  StagedFiles(const StagedFiles&) = delete;
  StagedFiles& operator=(const StagedFiles&) = delete;
  ~StagedFiles();

  // Ends the file before, and begins this one. It keeps the permissions of a file that it will replace.
  void begin(const std::filesystem::path& path);
  void write(std::string_view bytes);
  void put_last_first() { std::rotate(files_.begin(), files_.end() - 1, files_.end()); }
  // Renames the files in the order that they were begun.
  void commit();

 private:
  struct File {
    std::filesystem::path staged, final;
  };
  void make_folder(const std::filesystem::path& folder);
  void close_current();

  std::vector<File> files_;
  std::vector<std::filesystem::path> made_folders_;
  int descriptor_ = -1;
};

}  // namespace kith
