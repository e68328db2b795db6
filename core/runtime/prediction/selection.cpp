#include "selection.hpp"

#include <kith/detail/batches.hpp>

namespace kith {
namespace {

// The greatest of each of Groups interleaved groups; of those, the one of this rank.
template <class Width, std::size_t Groups>
double ranked_maximum(std::span<const double> scores, std::size_t rank) {
  using Vector = typename Width::Vector;
  constexpr std::size_t parts = Groups / Width::doubles;
  Vector greatest[parts];  // NOLINT(modernize-avoid-c-arrays): std::array would drop the vector attributes
  for (Vector& part : greatest) part = Vector{} - HUGE_VAL;
  for (std::size_t first = 0; first + Groups <= scores.size(); first += Groups) {
    const Vector* const next = reinterpret_cast<const Vector*>(&scores[first]);  // NOLINT: auto would assume alignment
#pragma GCC unroll 32
    for (std::size_t i = 0; i < parts; ++i) greatest[i] = next[i] > greatest[i] ? next[i] : greatest[i];
  }
  const auto* const maxima = reinterpret_cast<const double*>(greatest);
  Vector reaching[parts] = {};  // NOLINT(modernize-avoid-c-arrays)
  for (std::size_t group = 0; group < Groups; ++group) {
#pragma GCC unroll 32
    for (std::size_t i = 0; i < parts; ++i) reaching[i] = maxima[group] >= greatest[i] ? reaching[i] + 1 : reaching[i];
  }
  Vector bound = Vector{} - HUGE_VAL;
  for (std::size_t i = 0; i < parts; ++i) {
    const Vector eligible = reaching[i] >= static_cast<double>(rank) ? greatest[i] : bound;
    bound = eligible > bound ? eligible : bound;
  }
  double best = bound[0];
  for (unsigned lane = 1; lane < Width::doubles; ++lane) best = bound[lane] > best ? bound[lane] : best;
  return best;
}

}  // namespace

double bound_for_rank(std::span<const double> scores, std::size_t rank, Simd simd) {
  return with_vectors(simd, [&]<class Width>(Width) {
    return rank <= 24 ? ranked_maximum<Width, 32>(scores, rank) : ranked_maximum<Width, few>(scores, rank);
  });
}

void sort_few(Node source, std::span<const Node> targets, const double* scores, Simd simd, Prediction* sorted) {
  std::array<std::uint32_t, few> ranks;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  const bool counted = with_lanes(simd, [=, &ranks]<class L>(L) {
    if (L::count == 1) return false;  // counting compares every two
    std::array<double, few> classes;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::transform(scores, scores + targets.size(), classes.begin(), tie_class);
    for (std::size_t first = 0; first < targets.size(); first += L::count) {
      const auto own_targets = L::load(&targets[first], L::present(first, targets.size()));
      const auto own = L::load(&classes[first], L::present(first, targets.size()));
      typename L::template Pack<std::uint32_t> rank = 0;
      for (std::size_t i = 0; i < targets.size(); ++i) {
        const decltype(own) other = classes[i];
        rank = L::select((other > own) | ((other == own) & (own_targets > targets[i])), rank + 1, rank);
      }
      L::store(&ranks[first], rank);
    }
    return true;
  });
  in_batches(
      targets.size(), [&](std::size_t i) { return counted ? ranks[i] : i; },
      [&](std::size_t i, std::size_t rank) { sorted[rank] = {{source, targets[i]}, scores[i]}; });
  if (!counted)
    std::sort(sorted, sorted + targets.size(),
              [](const Prediction& a, const Prediction& b) { return ranks_before(a, b); });
}

}  // namespace kith
