#include <kith/runtime/estimate.hpp>

#include <chrono>

#include "sharing.hpp"

namespace kith {

Estimate estimate(const Resources& resources, const std::function<void(const Resources&)>& work,
                  std::uint64_t listed_pairs) {
  Rehearsal rehearsal{.listed_pairs = static_cast<double>(listed_pairs)};
  Resources sampling = resources.inner();
  sampling.rehearsal = &rehearsal;
  const auto start = std::chrono::steady_clock::now();
  try {
    work(sampling);
  } catch (const Error&) {
    if (!rehearsal.cut_short) throw;
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  return {taken.count() + rehearsal.skipped_seconds, rehearsal.bytes};
}

}  // namespace kith
