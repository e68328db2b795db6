#include "cell_cache.hpp"

#include <kith/io/files.hpp>
#include <kith/results/folder.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>
#include <utility>

namespace kith {
namespace {

constexpr const char* cache_name = ".kith-cells";

// The first process's comes first.
std::vector<std::filesystem::path> cache_files(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (entry.path().filename().string().starts_with(cache_name)) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

// Removes the first line from `text`, and returns it with its line break, if it has one.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size()) + 1);
  text.remove_prefix(line.size());
  return line;
}

// A sweep's first cell waits for the work that all of them share.
void spread_seconds(std::unordered_map<std::string, CellCache::Found>& entries) {
  std::unordered_map<std::string, std::pair<double, double>> sweeps;
  for (const auto& [key, found] : entries) {
    auto& [seconds, cells] = sweeps[found.record.sweep];
    seconds += found.record.seconds;
    ++cells;
  }
  for (auto& [key, found] : entries) {
    const auto [seconds, cells] = sweeps[found.record.sweep];
    found.record.seconds = seconds / cells;
  }
}

std::string lines_of(const std::unordered_map<std::string, CellCache::Found>& entries) {
  std::string lines;
  for (const auto& [key, found] : entries) lines += line_of(found.record);
  return lines;
}

}  // namespace

std::optional<std::string> cache_owner(const std::filesystem::path& folder) {
  for (const std::filesystem::path& file : cache_files(folder)) {
    std::string line;
    std::getline(std::ifstream(file), line);
    if (const auto name = nlohmann::json::parse(line, nullptr, false); name.is_string()) return name.get<std::string>();
  }
  return std::nullopt;
}

CellCache::CellCache(std::filesystem::path folder, const std::string& owner, bool fresh, LibraryHashes& libraries,
                     Executor& executor)
    : folder_(std::move(folder)),
      file_(folder_ / (executor.process() == 0 ? cache_name : fmt::format("{}.{}", cache_name, executor.process()))),
      first_line_(nlohmann::json(owner).dump() + "\n"),
      libraries_(libraries),
      executor_(executor),
      leads_(executor.process() == 0),
      is_shared_(executor.processes() > 1) {
  if (leads_ && !folder_.empty()) {
    if (!fresh) entries_ = read_files();
    if (fresh || std::exchange(untidy_, false)) replace_files(entries_);
  }
  if (is_shared_) add(executor_.gather(lines_of(entries_)), true);
}

CellCache::Entries CellCache::read_files() {
  const auto is_current = [&](const CellRecord::Dependency& on) { return libraries_.of(on.index) == on.hash; };
  Entries entries;
  std::size_t lines = 0;
  for (const std::filesystem::path& file : cache_files(folder_)) {
    // The file is no input of the user's, so the memory budget and the limit on inputs do not apply.
    const Buffer<char> bytes = read_bytes(file, {.threads = 1, .memory = UINT64_MAX}, UINT64_MAX);
    std::string_view rest(bytes.data(), bytes.size());
    if (take_line(rest) != first_line_ || file != file_) untidy_ = true;
    for (; !rest.empty(); ++lines) {
      const std::optional<CellRecord> record = cell_of(take_line(rest));
      if (record && std::ranges::all_of(record->dependencies, is_current)) entries[record->key] = {*record, true};
    }
  }
  if (lines > entries.size()) untidy_ = true;
  spread_seconds(entries);
  return entries;
}

// The joined file is in place before any other goes, so a kill loses nothing.
void CellCache::replace_files(const Entries& entries) {
  close_file();
  if (!entries.empty()) {
    FolderWriter writer(folder_);
    writer.begin(cache_name)(first_line_ + lines_of(entries));
    writer.commit();
  }
  for (const std::filesystem::path& file : cache_files(folder_)) {
    if (entries.empty() || file != file_) std::filesystem::remove(file);
  }
}

void CellCache::append(std::string_view line) {
  if (descriptor_ < 0) {
    descriptor_ = open(file_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor_ < 0) {
      throw failure(fmt::format("cannot write {}: {}; choose a folder that every process can write", shown_path(file_),
                                std::generic_category().message(errno)));
    }
    if (lseek(descriptor_, 0, SEEK_END) == 0) write_fully(descriptor_, first_line_, file_);
  }
  write_fully(descriptor_, line, file_);
}

void CellCache::close_file() {
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
}

void CellCache::add(std::string_view lines, bool earlier) {
  while (!lines.empty()) {
    if (const std::optional<CellRecord> record = cell_of(take_line(lines))) entries_[record->key] = {*record, earlier};
  }
}

std::optional<CellCache::Found> CellCache::find(const std::string& key) {
  const std::lock_guard lock(mutex_);
  const auto entry = entries_.find(key);
  if (entry == entries_.end()) return std::nullopt;
  return entry->second;
}

void CellCache::keep(CellRecord record, bool lasting, bool together) {
  if (folder_.empty() && !is_shared_) return;
  // A later run may ask again for a metric or a curve that this one left out.
  if (const std::optional<Found> before = find(record.key); before && before->record.ranked && record.ranked) {
    for (const CellRecord::Measurement& measurement : before->record.measurements) {
      if (std::ranges::count(record.measurements, measurement.metric, &CellRecord::Measurement::metric) == 0)
        record.measurements.push_back(measurement);
    }
    if (record.details.curve.empty()) record.details = before->record.details;
  }
  const std::string line = line_of(record);
  const std::lock_guard lock(mutex_);
  if (!folder_.empty() && lasting && (leads_ || !together)) append(line);
  untidy_ = untidy_ || entries_.contains(record.key);
  if (together) entries_[record.key] = {record, false};
  if (is_shared_ && !together) unsent_ += line;
}

void CellCache::exchange() {
  close_file();  // on a network's file system, other machines see the lines only after this
  add(executor_.gather(std::exchange(unsent_, {})), false);
}

void CellCache::finish() {
  if (!folder_.empty() && leads_ && (untidy_ || is_shared_)) replace_files(read_files());
}

}  // namespace kith
