#include <kith/runtime/executor.hpp>
#include <kith/sdk/random.hpp>

#include <algorithm>
#include <numeric>

#include "job.hpp"

namespace kith {
namespace {

struct AnotherFailed : Error {
  AnotherFailed() : Error(KITH_FAILED, "another process failed") {}
};

}  // namespace

Executor* local_executor() {
  static Executor stateless;
  return &stateless;
}

void Executor::run(Job& job, std::uint64_t tasks, const Task& body) { job.run_here(tasks, body); }

std::vector<std::byte> Executor::gather_bytes(std::span<const std::byte> own) {
  std::vector<std::uint64_t> starts(processes() + 1);
  starts[process() + 1] = own.size();
  sum(starts);
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  // Each byte is zero in all processes but one, so the sum carries nothing.
  std::vector<std::uint64_t> words(starts.back() / 8 + 1);
  const std::span<std::byte> all = std::as_writable_bytes(std::span(words)).first(starts.back());
  std::ranges::copy(own, all.subspan(starts[process()]).begin());
  sum(words);
  return {all.begin(), all.end()};
}

void Executor::require_agreement(std::string_view text) {
  const std::uint64_t own = derive_seed(0, text);
  std::uint64_t all = own;
  sum({&all, 1});
  if (all == own * processes()) return;
  throw failure(
      "the processes disagree about the work; give every machine the same Kith, plugins and data, and enough memory");
}

void DistributedExecutor::run(Job& job, std::uint64_t tasks, const Task& body) {
  job.run_here((tasks + processes_ - 1 - process_) / processes_,
               [&](std::uint64_t own, unsigned worker) { body(own * processes_ + process_, worker); });
}

void DistributedExecutor::clear(std::span<std::byte> output) { std::ranges::fill(output, std::byte{0}); }

// A process that has failed makes this call too, wherever the others have got to.
bool DistributedExecutor::any_failed(bool failed) {
  std::uint64_t failures = failed ? 1 : 0;
  sum_over_processes({&failures, 1});
  return failures > 0;
}

void DistributedExecutor::sum(std::span<std::uint64_t> numbers) {
  if (any_failed(false)) throw AnotherFailed();
  sum_over_processes(numbers);
}

void DistributedExecutor::run_fallible(const Resources& resources, const std::function<void(const Resources&)>& work) {
  try {
    work(resources);
    if (!any_failed(false)) return;
  } catch (const AnotherFailed&) {
    // The others know already.
  } catch (const std::exception&) {
    any_failed(true);
  }
  work(resources.alone());
}

bool DistributedExecutor::claim_next() {
  if (!ticket_) ticket_ = next_ticket();
  if (ticket_ != tasks_seen_++) return false;
  ticket_.reset();
  return true;
}

}  // namespace kith
