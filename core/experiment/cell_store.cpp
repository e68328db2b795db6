#include "cell_store.hpp"

#include <algorithm>

#include "record.hpp"
#include "teamwork.hpp"

namespace kith {
namespace {

// A sweep's first cell waits for the work that all of them share.
void spread_seconds(std::unordered_map<std::string, CellRecord>& records) {
  std::unordered_map<std::string, std::pair<double, double>> sweeps;
  for (const auto& [key, record] : records) {
    auto& [seconds, cells] = sweeps[record.sweep];
    seconds += record.seconds;
    ++cells;
  }
  for (auto& [key, record] : records) record.seconds = sweeps[record.sweep].first / sweeps[record.sweep].second;
}

std::string frames_of(const std::unordered_map<std::string, CellRecord>& records) {
  std::string frames;
  for (const auto& [key, record] : records) frames += framed(encode(record));
  return frames;
}

}  // namespace

CellStore::CellStore(const Experiment& experiment, const RunOptions& options, const Team* team,
                     LibraryHashes& libraries)
    : team_(team), leads_(team == nullptr || team->member == 0), libraries_(libraries) {
  Records records;
  if (!options.folder.empty()) {
    Journal& journal = journal_.emplace(options.folder, team == nullptr ? 0 : team->member, recorded_name(experiment));
    if (leads_ && !options.fresh) records = read(journal);
    if (leads_ && (options.fresh || std::exchange(untidy_, false))) journal.replace(frames_of(records));
  }
  if (team != nullptr) {
    add(gather(*team, frames_of(records)), true);
  } else {
    for (auto& [key, record] : records) entries_[key] = {std::move(record), true};
  }
}

CellStore::Records CellStore::read(Journal& journal) {
  const auto is_current = [&](const CellRecord::Dependency& on) { return libraries_.of(on.index) == on.hash; };
  Records records;
  std::size_t entries = 0;
  const bool tidy = journal.read([&](std::string_view entry) {
    ++entries;
    const std::optional<CellRecord> record = decode(entry);
    if (record && std::ranges::all_of(record->dependencies, is_current)) records[record->key] = *record;
  });
  untidy_ = !tidy || entries > records.size();
  spread_seconds(records);
  return records;
}

void CellStore::add(std::string_view frames, bool earlier) {
  for_each_entry(frames, [&](std::string_view entry) {
    if (const std::optional<CellRecord> record = decode(entry)) entries_[record->key] = {*record, earlier};
  });
}

std::optional<CellStore::Found> CellStore::find(const std::string& key) {
  const std::lock_guard lock(mutex_);
  const auto entry = entries_.find(key);
  if (entry == entries_.end()) return std::nullopt;
  return entry->second;
}

void CellStore::keep(CellRecord record, bool lasting, bool together) {
  if (!journal_ && team_ == nullptr) return;
  // A later run may ask again for a metric or a curve that this one left out.
  if (const std::optional<Found> before = find(record.key); before && before->record.ranked && record.ranked) {
    for (const CellRecord::Measurement& measurement : before->record.measurements) {
      if (std::ranges::count(record.measurements, measurement.metric, &CellRecord::Measurement::metric) == 0)
        record.measurements.push_back(measurement);
    }
    if (record.details.curve.empty()) record.details = before->record.details;
  }
  const std::string frame = framed(encode(record));
  const std::lock_guard lock(mutex_);
  if (journal_ && lasting && (leads_ || !together)) journal_->append(frame);
  untidy_ = untidy_ || entries_.contains(record.key);
  if (together) entries_[record.key] = {record, false};
  if (team_ != nullptr && !together) unsent_ += frame;
}

void CellStore::exchange() {
  if (journal_) journal_->close();
  add(gather(*team_, std::exchange(unsent_, {})), false);
}

void CellStore::finish() {
  if (journal_ && leads_ && (untidy_ || team_ != nullptr)) journal_->replace(frames_of(read(*journal_)));
}

}  // namespace kith
