// The ranks of an MPI job, as Kith's runtime wants them.
#pragma once

#include <kith/runtime/resources.hpp>

namespace kith::mpi {

Team whole_job();

// This rank's part of the processors and the memory of its machine. Every rank calls it.
Resources share_of_machine();

// Lowers each limit to the least of any rank, so that all cut the work alike. Every rank calls it.
void agree_on(Resources& resources);

}  // namespace kith::mpi
