#pragma once

#include <kith/sdk/host.hpp>

#include <atomic>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

namespace kith {

// The processors that this process may run on, or its quota of them.
unsigned available_threads();
// Four fifths of the machine's memory, or of the container's.
std::uint64_t available_memory();
// 128, 256 or 512.
unsigned available_vector_bits();

// "500M", "2G", "1.5GiB" or a number of bytes.
std::uint64_t parse_bytes(std::string_view text);

class Executor;
// Runs everything in this process.
Executor* local_executor();

// Work that is expected to take longer is announced.
inline constexpr double long_work_seconds = 10;

// What a call may use. No result depends on the threads, the vector width or the number of processes.
struct Resources {
  unsigned threads = available_threads();
  std::uint64_t memory = available_memory();
  unsigned vector_bits = available_vector_bits();
  // Once it is true, work stops with an Error whose status is KITH_CANCELLED.
  const std::atomic<bool>* cancel = nullptr;
  // Told the share of a long scan that is done, on the thread that started the work.
  std::function<void(double)> progress = {};
  // Told early on, on the same thread, what long work will take: "scoring every pair takes about 3 minutes and 2 GB".
  std::function<void(const std::string&)> forecast = {};
  Executor* executor = local_executor();

  bool cancelled() const { return cancel != nullptr && cancel->load(std::memory_order_relaxed); }
  void stop_if_cancelled() const {
    if (cancelled()) throw cancellation();
  }
  Resources with_threads(unsigned count) const {
    Resources changed = *this;
    changed.threads = count;
    return changed;
  }
  // For work that this process does by itself.
  Resources alone() const { return {threads, memory, vector_bits, cancel, progress, forecast}; }
  // The same within a call, where it also reports nothing.
  Resources inner() const { return {threads, memory, vector_bits, cancel}; }
};

using Task = std::function<void(std::uint64_t task, unsigned worker)>;

// Calls body(task, worker) for each task in [0, tasks); worker 0 is the calling thread. If tasks throw, the exception
// of the lowest comes out, whatever the number of threads.
void parallel_for(const Resources& resources, std::uint64_t tasks, const Task& body);

// Calls body(begin, end, worker) for consecutive pieces of [0, count).
void parallel_pieces(const Resources& resources, std::uint64_t count, std::uint64_t piece,
                     const std::function<void(std::uint64_t, std::uint64_t, unsigned)>& body);

}  // namespace kith
