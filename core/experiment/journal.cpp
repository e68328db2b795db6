#include "journal.hpp"

#include <kith/io/files.hpp>
#include <kith/io/read.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <utility>

#include "staging.hpp"

namespace kith {
namespace {

constexpr std::string_view stem = ".kith-cells";
constexpr std::size_t checksum_size = 16, head_size = sizeof(std::uint32_t) + checksum_size;

std::string checksum_of(std::string_view entry) { return hash_bytes(entry).substr(0, checksum_size); }

// The journal is no input of the user's, so the budget and the limit on inputs do not apply.
Buffer<char> contents_of(const std::filesystem::path& file) {
  return read_bytes(file, {.threads = 1, .memory = UINT64_MAX}, UINT64_MAX);
}

}  // namespace

std::string framed(std::string_view entry) {
  const auto size = static_cast<std::uint32_t>(entry.size());
  return std::string(reinterpret_cast<const char*>(&size), sizeof size).append(checksum_of(entry)).append(entry);
}

bool for_each_entry(std::string_view bytes, const std::function<void(std::string_view)>& visit) {
  while (bytes.size() >= head_size) {
    std::uint32_t size = 0;
    std::memcpy(&size, bytes.data(), sizeof size);
    const std::string_view entry = bytes.substr(head_size, size);
    if (entry.size() != size || checksum_of(entry) != bytes.substr(sizeof size, checksum_size)) return false;
    visit(entry);
    bytes.remove_prefix(head_size + size);
  }
  return bytes.empty();
}

std::vector<std::filesystem::path> journal_files(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (entry.path().filename().string().starts_with(stem)) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

std::optional<std::string> journal_owner(const std::filesystem::path& folder) {
  std::optional<std::string> owner;
  for (const std::filesystem::path& file : journal_files(folder)) {
    std::string start(4096, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
    for_each_entry(start, [&](std::string_view entry) { owner = owner.value_or(std::string(entry)); });
  }
  return owner;
}

Journal::Journal(const std::filesystem::path& folder, unsigned process, std::string owner)
    : folder_(folder),
      path_(folder / (process == 0 ? std::string(stem) : fmt::format("{}.{}", stem, process))),
      owner_(std::move(owner)) {}

bool Journal::read(const std::function<void(std::string_view)>& visit) const {
  bool tidy = true;
  for (const std::filesystem::path& file : journal_files(folder_)) {
    const Buffer<char> bytes = contents_of(file);
    std::optional<std::string_view> owner;
    const bool whole = for_each_entry({bytes.data(), bytes.size()}, [&](std::string_view entry) {
      if (owner) return visit(entry);
      owner = entry;
    });
    tidy = tidy && whole && file == path_ && owner == owner_;
  }
  return tidy;
}

void Journal::append(std::string_view frames) {
  if (descriptor_ < 0) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor_ < 0) {
      throw failure(fmt::format("cannot write {}: {}; choose a folder that every process can write", shown_path(path_),
                                std::generic_category().message(errno)));
    }
    if (lseek(descriptor_, 0, SEEK_END) == 0) write_fully(descriptor_, framed(owner_), path_);
  }
  write_fully(descriptor_, frames, path_);
}

void Journal::replace(std::string_view frames) {
  close();
  if (!frames.empty()) {
    StagedFiles staged;
    begin_afresh(staged, path_);
    staged.write(framed(owner_));
    staged.write(frames);
    staged.commit();
  }
  for (const std::filesystem::path& file : journal_files(folder_)) {
    if (frames.empty() || file != path_) std::filesystem::remove(file);
  }
}

void Journal::close() {
  if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
}

}  // namespace kith
