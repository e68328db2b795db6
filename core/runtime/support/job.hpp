#pragma once

#include <kith/runtime/executor.hpp>
#include <kith/runtime/stopwatch.hpp>

namespace kith {

// Long work that has been fitted to the memory budget. It runs its loops on the executor, and tells the caller how far
// it is and how long it will take.
class Job {
 public:
  // `resources` has no more threads than fit, and `bytes` is what the work takes with those.
  Job(Resources resources, double bytes) : resources_(std::move(resources)), bytes_(bytes) {}

  const Resources& resources() const { return resources_; }
  Executor& executor() const { return *resources_.executor; }

  // Of work that takes several loops: the share that is done before the next, and that loop's share.
  void begin_part(double before, double part);
  // `work` names the loop in a forecast.
  void run(const char* work, std::uint64_t tasks, const Task& body);
  // For executors: runs all these tasks on this process's threads. Their order is scattered, so that those done at any
  // moment are a fair sample of all, from which progress and a forecast follow.
  void run_here(std::uint64_t tasks, const Task& body);

  void forecast_if_long(const std::string& work, double seconds, const char* roughly = "about",
                        double more_bytes = 0) const;

 private:
  void forecast_if_due(std::uint64_t done, std::uint64_t tasks);

  Resources resources_;
  double bytes_;
  const char* work_ = "";
  double before_ = 0, part_ = 1;
  std::optional<Stopwatch> stopwatch_;  // since the first loop began
  bool forecast_made_ = false, bound_given_ = false;
};

}  // namespace kith
