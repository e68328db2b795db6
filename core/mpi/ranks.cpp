#include "ranks.hpp"

#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <array>
#include <vector>

namespace kith::mpi {
namespace {

// MPI counts in ints, and makes a copy of what it reduces.
void reduce(std::span<std::uint64_t> numbers, MPI_Op operation) {
  constexpr std::size_t piece = 1 << 22;
  for (std::size_t first = 0; first < numbers.size(); first += piece) {
    const auto count = static_cast<int>(std::min(piece, numbers.size() - first));
    MPI_Allreduce(MPI_IN_PLACE, &numbers[first], count, MPI_UINT64_T, operation, MPI_COMM_WORLD);
  }
}

}  // namespace

Team whole_job() {
  int rank = 0;
  int size = 1;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  return {static_cast<unsigned>(rank), static_cast<unsigned>(size),
          [](std::span<std::uint64_t> numbers) { reduce(numbers, MPI_SUM); }};
}

Resources share_of_machine() {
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

void agree_on(Resources& resources) {
  std::array<std::uint64_t, 3> limits{resources.threads, resources.memory, resources.vector_bits};
  reduce(limits, MPI_MIN);
  resources.threads = static_cast<unsigned>(limits[0]);
  resources.memory = limits[1];
  resources.vector_bits = static_cast<unsigned>(limits[2]);
}

}  // namespace kith::mpi
