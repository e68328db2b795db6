#include "tickets.hpp"

#include <mpi.h>

namespace kith::mpi {
namespace {

constexpr int request_tag = 1, ticket_tag = 2;

}  // namespace

Tickets::Tickets(const Team& team) : leads_(team.member == 0) {
  if (leads_ && team.size > 1) server_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
}

std::uint64_t Tickets::next() {
  if (leads_) return next_++;
  std::uint64_t ticket = 0;
  MPI_Sendrecv(nullptr, 0, MPI_BYTE, 0, request_tag, &ticket, 1, MPI_UINT64_T, 0, ticket_tag, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
  return ticket;
}

// A blocking receive would spin, and take a processor from the work.
void Tickets::serve(const std::stop_token& stop) {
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
    const std::uint64_t ticket = next_++;
    MPI_Send(&ticket, 1, MPI_UINT64_T, request.MPI_SOURCE, ticket_tag, MPI_COMM_WORLD);
  }
}

}  // namespace kith::mpi
