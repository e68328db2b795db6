#pragma once

#include <mutex>

#include "job.hpp"

namespace kith {

// What one plugin has said that it needs of its memory, and so what is left for the work that uses it.
class MemoryBudget {
 public:
  explicit MemoryBudget(const Resources& limits) : memory_(limits.memory), threads_(limits.threads) {}

  // Work that takes this much more, in all and for each thread, on as many of the call's threads as fit. Throws if
  // none does.
  Job fit(const Resources& call, double bytes, double thread_bytes, const std::string& what) const;
  // The same, and the memory stays taken.
  Job reserve(const Resources& call, double bytes, double thread_bytes, const std::string& what);

 private:
  std::uint64_t memory_;
  unsigned threads_;
  mutable std::recursive_mutex mutex_;
  double bytes_ = 0, thread_bytes_ = 0;
};

}  // namespace kith
