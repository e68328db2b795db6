// The whole command line, for `kith` and `kith-mpi` to start.
#pragma once

#include "options/arguments.hpp"

namespace kith::cli {

// What differs when the program is one of several processes.
struct Launch {
  std::string name = "kith";  // errors begin with it
  std::function<void(Arguments&, Resources&)> adapt = {};
  std::function<void()> before_complaining = {};
};

// Sets up the allocator and the signals. Call it before any thread starts.
void prepare_process();

// Returns the exit status.
int run_program(int count, const char* const* words, const Launch& launch);

}  // namespace kith::cli
