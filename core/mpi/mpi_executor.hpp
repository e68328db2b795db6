#pragma once

#include <kith/runtime/executor.hpp>

#include <thread>

namespace kith::mpi {

// The ranks of an MPI job, as the processes of an executor. Every rank makes each call.
class MpiExecutor : public DistributedExecutor {
 public:
  // With `has_threads`, MPI may be called from any thread, and tasks go to the first rank that is free.
  explicit MpiExecutor(bool has_threads);

  // This rank's part of the processors and the memory of its machine.
  static Resources share_of_machine();
  // Lowers each limit to the least of any rank, so that all cut the work alike.
  static void agree_on(Resources& resources);

 private:
  void sum_over_processes(std::span<std::uint64_t> numbers) override;
  std::uint64_t next_ticket() override;
  void serve_tickets(const std::stop_token& stop);

  bool has_threads_;
  std::atomic<std::uint64_t> next_ticket_ = 0;
  std::jthread server_;  // in rank 0, since one-sided MPI may stall while that rank computes
};

}  // namespace kith::mpi
