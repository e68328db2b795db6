#include "tally.hpp"

#include <kith/sdk/vectors.hpp>

#include <array>

namespace kith {
namespace {

constexpr std::size_t piece = 1024;
constexpr std::uint32_t unsettled = std::uint32_t{1} << 31U;

}  // namespace

// The loops here have no branch that depends on a score, since none could be predicted.
void Tally::add_runs(std::span<const double> scores) {
  std::array<std::uint32_t, piece + 1> starts;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  for (std::size_t first = 0; first < scores.size(); first += piece) {
    const double* const part = &scores[first];
    const auto size = static_cast<std::uint32_t>(std::min(piece, scores.size() - first));
    std::size_t runs = 1;
    starts[0] = 0;
    for (std::uint32_t i = 1; i < size; ++i) {
      starts[runs] = i;
      runs +=
          static_cast<std::size_t>(std::bit_cast<std::uint64_t>(part[i]) != std::bit_cast<std::uint64_t>(part[i - 1]));
    }
    starts[runs] = size;
    for (std::size_t run = 0; run < runs; ++run) add(part[starts[run]], starts[run + 1] - starts[run]);
  }
}

void Tally::add_many(std::span<const double> scores, unsigned vector_bits) {
  const CellGrid grid = thresholds_.grid();
  const std::uint32_t zeros = grid.cells();
  std::array<std::uint32_t, piece> cell_of;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::array<std::uint16_t, piece> pending;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  for (std::size_t first = 0; first < scores.size(); first += piece) {
    if (cells_.empty() || in_cells_ >= unsettled - piece) {
      empty_cells();
      for (std::uint32_t cell = 0; cell < zeros; ++cell) cells_.push_back(thresholds_.is_settled(cell) ? 0 : unsettled);
      cells_.push_back(0);
    }
    const double* const part = &scores[first];
    const std::size_t size = std::min(piece, scores.size() - first);
    in_cells_ += static_cast<std::uint32_t>(size);
    with_vectors(vector_bits, [&cell_of, part, size, grid, zeros](auto /*width*/) {
      for (std::size_t i = 0; i < size; ++i) {
        const auto bits = std::bit_cast<std::uint64_t>(part[i]);
        const std::uint32_t cell = grid.cell(part[i]);
        cell_of[i] = (static_cast<std::uint32_t>(bits >> 32U) | static_cast<std::uint32_t>(bits)) == 0 ? zeros : cell;
      }
    });
    std::uint32_t* const cells = cells_.data();
    std::size_t waiting = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < size; ++i) {
      pending[waiting] = static_cast<std::uint16_t>(i);
      waiting += ++cells[cell_of[i]] >> 31U;
    }
    for (std::size_t i = 0; i < waiting; ++i) add(part[pending[i]], 1);
  }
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
