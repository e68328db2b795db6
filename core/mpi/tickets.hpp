#pragma once

#include <kith/runtime/resources.hpp>

#include <thread>

namespace kith::mpi {

// A counter for the whole job. A thread of rank 0 serves it, since one-sided MPI may stall while that rank computes.
class Tickets {
 public:
  explicit Tickets(const Team& team);

  // 0, 1, 2 and so on, each to one rank.
  std::uint64_t next();

 private:
  void serve(const std::stop_token& stop);

  bool leads_;
  std::atomic<std::uint64_t> next_ = 0;
  std::jthread server_;
};

}  // namespace kith::mpi
