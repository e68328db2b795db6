#include "mpi_executor.hpp"

#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <array>

namespace kith::mpi {
namespace {

constexpr int request_tag = 1, ticket_tag = 2;

unsigned of_job(int (*ask)(MPI_Comm, int*)) {
  int answer = 0;
  ask(MPI_COMM_WORLD, &answer);
  return static_cast<unsigned>(answer);
}

// MPI counts in ints, and makes a copy of what it reduces.
void reduce(std::span<std::uint64_t> numbers, MPI_Op operation) {
  constexpr std::size_t piece = 1 << 22;
  for (std::size_t first = 0; first < numbers.size(); first += piece) {
    const auto count = static_cast<int>(std::min(piece, numbers.size() - first));
    MPI_Allreduce(MPI_IN_PLACE, &numbers[first], count, MPI_UINT64_T, operation, MPI_COMM_WORLD);
  }
}

}  // namespace

MpiExecutor::MpiExecutor(bool has_threads)
    : DistributedExecutor(of_job(MPI_Comm_rank), of_job(MPI_Comm_size)), has_threads_(has_threads) {
  if (has_threads && process() == 0 && processes() > 1)
    server_ = std::jthread([this](const std::stop_token& stop) { serve_tickets(stop); });
}

void MpiExecutor::sum_over_processes(std::span<std::uint64_t> numbers) { reduce(numbers, MPI_SUM); }

Resources MpiExecutor::share_of_machine() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  int ranks = 1;
  MPI_Comm_size(machine, &ranks);
  cpu_set_t own{};
  sched_getaffinity(0, sizeof own, &own);
  std::vector<cpu_set_t> all(static_cast<std::size_t>(ranks));
  MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, machine);
  MPI_Comm_free(&machine);
  // The launcher may have given each rank processors of its own, or the same ones to several.
  unsigned rivals = 0;
  for (cpu_set_t& other : all) {
    CPU_AND(&other, &other, &own);
    if (CPU_COUNT(&other) > 0) ++rivals;
  }
  return {.threads = std::max(1U, available_threads() / std::max(1U, rivals)),
          .memory = available_memory() / all.size()};
}

void MpiExecutor::agree_on(Resources& resources) {
  std::array<std::uint64_t, 3> limits{resources.threads, resources.memory, resources.vector_bits};
  reduce(limits, MPI_MIN);
  resources.threads = static_cast<unsigned>(limits[0]);
  resources.memory = limits[1];
  resources.vector_bits = static_cast<unsigned>(limits[2]);
}

std::uint64_t MpiExecutor::next_ticket() {
  if (!has_threads_) return DistributedExecutor::next_ticket();
  if (process() == 0) return next_ticket_++;
  std::uint64_t ticket = 0;
  MPI_Sendrecv(nullptr, 0, MPI_BYTE, 0, request_tag, &ticket, 1, MPI_UINT64_T, 0, ticket_tag, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
  return ticket;
}

// A blocking receive would spin, and take a processor from the work.
void MpiExecutor::serve_tickets(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    int waiting = 0;
    MPI_Status request{};
    // Open MPI looks for a match before it fetches new messages, so a first probe misses those.
    for (int probe = 0; probe < 2 && waiting == 0; ++probe)
      MPI_Iprobe(MPI_ANY_SOURCE, request_tag, MPI_COMM_WORLD, &waiting, &request);
    if (waiting == 0) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      continue;
    }
    MPI_Recv(nullptr, 0, MPI_BYTE, request.MPI_SOURCE, request_tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    const std::uint64_t ticket = next_ticket_++;
    MPI_Send(&ticket, 1, MPI_UINT64_T, request.MPI_SOURCE, ticket_tag, MPI_COMM_WORLD);
  }
}

}  // namespace kith::mpi
