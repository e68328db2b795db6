#include "memory_budget.hpp"

#include <malloc.h>

#include <algorithm>

namespace kith {

Job MemoryBudget::fit(const Resources& call, double bytes, double thread_bytes, const std::string& what) const {
  const std::lock_guard lock(mutex_);
  bytes += bytes_;
  thread_bytes += thread_bytes_;
  require_memory(bytes + thread_bytes, memory_, what);
  const double fitting = (static_cast<double>(memory_) - bytes) / std::max(thread_bytes, 1.0);
  const auto threads =
      static_cast<unsigned>(std::max(1.0, std::min<double>(fitting, std::min(threads_, call.threads))));
  call.executor->note_memory(bytes + threads * thread_bytes);
  return {call.with_threads(threads), bytes + threads * thread_bytes};
}

Job MemoryBudget::reserve(const Resources& call, double bytes, double thread_bytes, const std::string& what) {
  const std::lock_guard lock(mutex_);
  Job job = fit(call, bytes, thread_bytes, what);
#ifdef __GLIBC__
  // The heap keeps what earlier work has freed, which must not add to work that takes much of the budget.
  if (bytes > std::max(1e7, static_cast<double>(memory_) / 8)) malloc_trim(0);
#endif
  bytes_ += bytes;
  thread_bytes_ += thread_bytes;
  return job;
}

}  // namespace kith
