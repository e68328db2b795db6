#pragma once

#include <kith/runtime/executor.hpp>
#include <kith/sdk/buffer.hpp>

namespace kith {

// Scores closer than this, relatively, tie: 1/2 + 1/3 + 1/6 depends on the order of summing.
inline constexpr double tie_tolerance = 1e-12;

// So many non-edges that share a score.
struct TiedScores {
  double score;
  std::uint64_t count;
};

// Many rankings of a few test edges each. Threads may fill different ones at once.
class SmallRankings {
 public:
  SmallRankings() = default;
  // With the number of test edges of each.
  explicit SmallRankings(std::span<const std::uint64_t> positives);

  std::size_t size() const { return negatives_.size(); }
  // It has no negatives unless it was filled.
  kith_ranking operator[](std::size_t ranking) const;

  // Of its `negatives` non-edges, those that are neither `listed` nor `tied` rank below all. It may reorder the scores.
  void fill(std::size_t ranking, std::span<double> positives, std::span<double> listed,
            std::span<const TiedScores> tied, std::uint64_t negatives, unsigned vector_bits = 128);
  // Takes in those that other processes have filled.
  void merge(Executor& executor);

 private:
  std::vector<std::uint64_t> starts_, negatives_;
  std::vector<kith_level> levels_;  // a place for each test edge; those that are left over have no hits
};

}  // namespace kith
