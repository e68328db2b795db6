#include "job.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <numeric>
#include <utility>

#include "current_call.hpp"

namespace kith {
namespace {

// Steps of about the golden section visit every number below `count` once, and spread evenly all the way.
std::uint64_t scattering_step(std::uint64_t count) {
  auto step = static_cast<std::uint64_t>(0.618 * static_cast<double>(count));
  while (std::gcd(step, count) > 1) ++step;
  return step;
}

double share_of(std::uint64_t done, std::uint64_t tasks) {
  return static_cast<double>(std::min(done, tasks)) / static_cast<double>(tasks);
}

}  // namespace

void Job::begin_part(double before, double part) {
  before_ = before;
  part_ = part;
}

void Job::run(const char* work, std::uint64_t tasks, const Task& body) {
  work_ = work;
  if (!stopwatch_) stopwatch_.emplace();
  executor().run(*this, tasks, body);
}

void Job::run_here(std::uint64_t tasks, const Task& body) {
  if (tasks == 0) return;
  const std::uint64_t step = scattering_step(tasks);
  std::atomic<std::uint64_t> done = 0;
  // One task may take long enough to need a forecast of its own.
  const std::function<bool()> on_poll = [&] {
    forecast_if_due(done, tasks);
    return false;
  };
  parallel_for(resources_, tasks, [&](std::uint64_t turn, unsigned worker) {
    const CurrentCall call(resources_, worker == 0 ? &on_poll : nullptr);
    body((turn + 1) * step % tasks, worker);
    ++done;
    if (worker != 0) return;
    if (resources_.progress) resources_.progress(before_ + part_ * share_of(done, tasks));
    forecast_if_due(done, tasks);
  });
}

void Job::forecast_if_due(std::uint64_t done, std::uint64_t tasks) {
  if (!resources_.forecast || forecast_made_) return;
  const double seconds = stopwatch_.value().seconds();
  if (done >= 8 && seconds >= 1) {
    forecast_made_ = true;
    forecast_if_long(work_, seconds / (before_ + part_ * share_of(done, tasks)));
  } else if (seconds >= 3 && !std::exchange(bound_given_, true)) {
    // A few slow tasks show only the least that the work will take.
    forecast_if_long(work_, seconds / (before_ + part_ * share_of(done + resources_.threads, tasks)), "at least");
  }
}

void Job::forecast_if_long(const std::string& work, double seconds, const char* roughly, double more_bytes) const {
  if (seconds < long_work_seconds || !resources_.forecast) return;
  resources_.forecast(
      fmt::format("{} takes {} {} and {}", work, roughly, rough_time(seconds), rough_size(bytes_ + more_bytes)));
}

}  // namespace kith
