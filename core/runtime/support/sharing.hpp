// How the long loops of a call are shared out among threads and a Team's members, and timed.
#pragma once

#include <kith/runtime/resources.hpp>

#include <chrono>

namespace kith {

// A call that only samples its long loops, to learn what they would cost.
struct Rehearsal {
  static constexpr double longest_loop = 0.1, longest_task = 3, longest_preparation = 1;  // seconds

  double listed_pairs = 0;  // that are to be scored, if not all are
  double skipped_seconds = 0;
  double bytes = 0;
  bool cut_short = false;  // a plugin was stopped as it prepared
};

struct Allowance {
  Resources resources;  // with no more threads than fit in memory
  double bytes = 0;

  // Of work that takes several loops, the share that is done before the next, and that loop's share.
  double before = 0, part = 1;
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  mutable bool forecast_made = false, bound_given = false;
};

void forecast_if_long(const Allowance& allowed, const std::string& work, double seconds, const char* roughly = "about");

// Calls body(task, worker) for this member's tasks in [0, tasks). Their order is scattered, so that those done at any
// moment are a fair sample of all, from which progress and a forecast follow.
void share_out(const Allowance& allowed, const char* work, std::uint64_t tasks,
               const std::function<void(std::uint64_t, unsigned)>& body);

// For the long loops within a task of share_out: whether to stop. It also gives the forecast, if that is due.
bool should_stop(const Resources& resources);

// These do nothing without a team. They throw if another member has failed within `together_or_alone`.
void sum_over_team(const Resources& resources, std::span<std::uint64_t> counts);

// Each item is all zero bits, except with at most one member.
template <class Item>
void merge_over_team(const Resources& resources, std::span<Item> items) {
  static_assert(sizeof(Item) % 8 == 0);
  sum_over_team(resources, {reinterpret_cast<std::uint64_t*>(items.data()), items.size_bytes() / 8});
}

// Runs `work` as a team. If any member fails, each runs it again alone, so that all meet the error that a lone
// process would, and none waits for ever.
void together_or_alone(const Resources& resources, const std::function<void(const Resources&)>& work);

}  // namespace kith
