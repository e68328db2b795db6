#include <kith/runtime/estimate.hpp>

#include <algorithm>

#include "current_call.hpp"
#include "job.hpp"

namespace kith {
namespace {

// Runs only a sample of each long loop, and keeps count of what the rest would have cost.
class SamplingExecutor : public Executor {
 public:
  explicit SamplingExecutor(std::uint64_t listed_pairs) : listed_pairs_(static_cast<double>(listed_pairs)) {}

  void run(Job& job, std::uint64_t tasks, const Task& body) override {
    const Stopwatch stopwatch;
    const std::function<bool()> is_overdue = [&] { return stopwatch.seconds() > longest_task; };
    std::atomic<std::uint64_t> done = 0;
    job.run_here(tasks, [&](std::uint64_t task, unsigned worker) {
      if (stopwatch.seconds() > (done >= 8 ? longest_loop : longest_task)) return;
      try {
        const CurrentCall call(job.resources(), &is_overdue);
        body(task, worker);
      } catch (const Error& error) {
        if (error.status() != KITH_CANCELLED || !is_overdue()) throw;
      }
      ++done;
    });
    if (done > 0)
      skipped.seconds += stopwatch.seconds() * static_cast<double>(tasks - done) / static_cast<double>(done);
  }

  void clear(std::span<std::byte> output) override { std::ranges::fill(output, std::byte{0}); }
  void note_memory(double bytes) override { skipped.bytes = std::max(skipped.bytes, bytes); }

  void note_plan(const kith_plan& plan, unsigned threads) override {
    if (plan.seconds / threads <= longest_preparation) return;
    const double listed_seconds = listed_pairs_ * plan.pair_seconds;
    skipped.seconds += (plan.seconds + (listed_seconds > 0 ? listed_seconds : plan.row_seconds)) / threads;
    stopped_a_plugin = true;
    throw cancellation();
  }

  Estimate skipped{0, 0};
  bool stopped_a_plugin = false;

 private:
  static constexpr double longest_loop = 0.1, longest_task = 3, longest_preparation = 1;  // seconds

  double listed_pairs_;
};

}  // namespace

Estimate estimate(const Resources& resources, const std::function<void(const Resources&)>& work,
                  std::uint64_t listed_pairs) {
  SamplingExecutor sampler(listed_pairs);
  Resources dry_run = resources.inner();
  dry_run.executor = &sampler;
  const Stopwatch stopwatch;
  try {
    work(dry_run);
  } catch (const Error&) {
    if (!sampler.stopped_a_plugin) throw;
  }
  return {stopwatch.seconds() + sampler.skipped.seconds, sampler.skipped.bytes};
}

}  // namespace kith
