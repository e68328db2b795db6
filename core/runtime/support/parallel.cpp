#include <kith/runtime/resources.hpp>

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <mutex>
#include <optional>

#include "current_call.hpp"

namespace kith {
namespace {

// Threads that each call work(worker), from worker 1 on, and are joined at the end. Linux often queues a new thread
// behind its parent for a few milliseconds, which is all that many loops take, so these start on other processors.
// They are then free to move.
class Workers {
 public:
  // If the system has fewer threads to give, those that started do all the work.
  Workers(unsigned count, const std::function<void(unsigned)>& work) : work_(work) {
    threads_.reserve(count);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    cpu_set_t allowed{};
    const int here = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? sched_getcpu() : -1;
    cpu_set_t others = allowed;
    if (here >= 0) CPU_CLR(here, &others);
    const bool moves = CPU_COUNT(&others) > 0 && pthread_attr_setaffinity_np(&attributes, sizeof others, &others) == 0;
    for (pthread_t thread{}; threads_.size() < count; threads_.push_back(thread)) {
      if (moves && pthread_create(&thread, &attributes, run, this) == 0) {
        pthread_setaffinity_np(thread, sizeof allowed, &allowed);
      } else if (pthread_create(&thread, nullptr, run, this) != 0) {
        break;
      }
    }
    pthread_attr_destroy(&attributes);
  }
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers() {
    for (const pthread_t thread : threads_) pthread_join(thread, nullptr);
  }

 private:
  static void* run(void* data) {
    Workers& self = *static_cast<Workers*>(data);
    self.work_(++self.last_worker_);
    return nullptr;
  }

  const std::function<void(unsigned)>& work_;
  std::atomic<unsigned> last_worker_ = 0;
  std::vector<pthread_t> threads_;
};

}  // namespace

// Threads are started for each loop, at some tens of microseconds each: a pool would be state shared between callers.
void parallel_for(const Resources& resources, std::uint64_t tasks, const Task& body) {
  std::atomic<std::uint64_t> next = 0;
  std::mutex mutex;
  std::uint64_t failed_task = tasks;
  std::exception_ptr thrown;
  // Tasks are claimed in order, so when one fails, every lower one has been claimed and will finish.
  const std::function<void(unsigned)> work = [&](unsigned worker) {
    const CurrentCall call(resources);
    for (std::uint64_t task = next++; task < tasks; task = next++) {
      try {
        resources.stop_if_cancelled();
        body(task, worker);
      } catch (...) {
        next = tasks;
        const std::lock_guard lock(mutex);
        if (task < failed_task) {
          failed_task = task;
          thrown = std::current_exception();
        }
      }
    }
  };
  {
    std::optional<Workers> others;
    if (const auto threads = std::min<std::uint64_t>(resources.threads, tasks); threads > 1)
      others.emplace(static_cast<unsigned>(threads - 1), work);
    work(0);
  }
  if (thrown) std::rethrow_exception(thrown);
}

void parallel_pieces(const Resources& resources, std::uint64_t count, std::uint64_t piece,
                     const std::function<void(std::uint64_t, std::uint64_t, unsigned)>& body) {
  parallel_for(resources, (count + piece - 1) / piece, [&](std::uint64_t task, unsigned worker) {
    body(task * piece, std::min(count, (task + 1) * piece), worker);
  });
}

}  // namespace kith
