#include "tally.hpp"

#include <kith/sdk/batches.hpp>
#include <kith/sdk/vectors.hpp>

#include <array>

namespace kith {
namespace {

constexpr std::size_t piece = 1024;
constexpr std::uint32_t unsettled = std::uint32_t{1} << 31U;

using Piece = std::array<std::uint32_t, piece + 1>;

// Exact zeros get the cell past the grid's last.
void find_cells(const CellGrid grid, const double* __restrict scores, std::size_t count,
                std::uint32_t* __restrict cells) {
  for (std::size_t i = 0; i < count; ++i) {
    const auto bits = std::bit_cast<std::uint64_t>(scores[i]);
    const std::uint32_t is_zero =
        (static_cast<std::uint32_t>(bits >> 32U) | static_cast<std::uint32_t>(bits)) == 0 ? UINT32_MAX : 0;
    cells[i] = std::max(grid.cell(scores[i]), grid.cells() & is_zero);
  }
}

// Counts each score in its cell. Lists the places of those whose cell is not settled, and returns how many.
std::size_t count_cells(const std::uint32_t* cell_of, std::size_t count, std::uint32_t* cells, std::uint32_t* pending) {
  constexpr std::size_t word = 64;
  std::array<std::uint64_t, piece / word> flags{};
  for (std::size_t base = 0; base < count; base += word) {
    const std::size_t size = std::min(word, count - base);
    std::uint64_t bits = 0;
    in_batches(
        size, [&](std::size_t i) { return cell_of[base + i]; },
        [&](std::size_t /*i*/, std::uint32_t cell) { bits = 2 * bits + (++cells[cell] >> 31U); });
    flags[base / word] = bits << (word - size);
  }
  std::uint32_t* next = pending;
  for (std::size_t base = 0; base < count; base += word) {
    for (std::uint64_t bits = flags[base / word]; bits != 0; bits &= bits - 1) {
      *next++ = static_cast<std::uint32_t>(base + word - 1 - static_cast<unsigned>(std::countr_zero(bits)));
    }
  }
  return static_cast<std::size_t>(next - pending);
}

}  // namespace

void Tally::add_row(std::span<const double> scores, unsigned vector_bits) {
  constexpr std::size_t looks = 16;
  if (scores.size() < 8 * looks) return add_runs(scores);
  std::size_t repeats = 0;
  for (std::size_t look = 0, step = scores.size() / looks; look < looks; ++look) {
    repeats += static_cast<std::size_t>(scores[look * step] == scores[look * step + 1]);
  }
  repeats > looks / 2 ? add_runs(scores) : add_many(scores, vector_bits);
}

// The loops here have no branch that depends on a score, since none could be predicted.
void Tally::add_runs(std::span<const double> scores) {
  Piece ends;  // NOLINT(cppcoreguidelines-pro-type-member-init): run r is the places (ends[r], ends[r + 1]]
  for (std::size_t first = 0; first < scores.size(); first += piece) {
    const double* const part = &scores[first];
    const std::size_t size = std::min(piece, scores.size() - first);
    const std::size_t runs =
        1 + places_where(size - 1, ends.data() + 1, [part](std::size_t i) {
          return std::bit_cast<std::uint64_t>(part[i]) != std::bit_cast<std::uint64_t>(part[i + 1]);
        });
    ends[0] = UINT32_MAX;
    ends[runs] = static_cast<std::uint32_t>(size - 1);
    add_each(
        runs, [&](std::size_t run) { return thresholds_.slot(part[ends[run + 1]]); },
        [&](std::size_t run) { return ends[run + 1] - ends[run]; });
  }
}

void Tally::add_many(std::span<const double> scores, unsigned vector_bits) {
  Piece cell_of;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  Piece pending;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  for (std::size_t first = 0; first < scores.size(); first += piece) {
    if (cells_.empty() || in_cells_ >= unsettled - piece) reset_cells();
    const double* const part = &scores[first];
    const std::size_t size = std::min(piece, scores.size() - first);
    in_cells_ += static_cast<std::uint32_t>(size);
    with_vectors(vector_bits, [&](auto /*width*/) { find_cells(thresholds_.grid(), part, size, cell_of.data()); });
    const std::size_t waiting = count_cells(cell_of.data(), size, cells_.data(), pending.data());
    add_each(
        waiting, [&](std::size_t i) { return thresholds_.slot(part[pending[i]], cell_of[pending[i]]); },
        [](std::size_t /*i*/) { return 1U; });
  }
}

template <class SlotOf, class TimesOf>
void Tally::add_each(std::size_t count, const SlotOf& slot_of, const TimesOf& times_of) {
  Piece slots;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  for (std::size_t i = 0; i < count; ++i) slots[i] = slot_of(i);
  std::uint64_t* const counts = counts_.data();
  in_batches(
      count, [&](std::size_t i) { return slots[i]; },
      [&](std::size_t i, std::uint32_t slot) { counts[slot] += times_of(i); });
}

void Tally::reset_cells() {
  empty_cells();
  const std::uint32_t zeros = thresholds_.grid().cells();
  cells_.resize(zeros + 1);
  for (std::uint32_t cell = 0; cell < zeros; ++cell) cells_[cell] = thresholds_.is_settled(cell) ? 0 : unsettled;
  cells_[zeros] = 0;
}

void Tally::empty_cells() {
  if (cells_.empty()) return;
  add(0, cells_.back());
  for (std::uint32_t cell = 0; cell + 1 < cells_.size(); ++cell) {
    if (cells_[cell] < unsettled) counts_[thresholds_.first_slot(cell)] += cells_[cell];
  }
  cells_.clear();
  in_cells_ = 0;
}

void Tally::merge(Tally& other) {
  other.empty_cells();
  for (std::size_t slot = 0; slot < counts_.size(); ++slot) counts_[slot] += other.counts_[slot];
}

ExactRanking Tally::ranking() {
  empty_cells();
  return thresholds_.ranking(counts_);
}

}  // namespace kith
