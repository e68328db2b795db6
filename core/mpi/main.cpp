// kith-mpi: `kith run` and `kith predict`, spread over the ranks of an MPI job.
#include <fcntl.h>
#include <fmt/format.h>
#include <mpi.h>
#include <unistd.h>

#include <algorithm>

#include "mpi_executor.hpp"
#include "program.hpp"

namespace kith::mpi {
namespace {

void adapt(MpiExecutor& ranks, cli::Arguments& arguments, Resources& resources) {
  if (arguments.command != "run" && arguments.command != "predict")
    throw invalid(fmt::format("only `run` and `predict` are spread over ranks; use `kith {}`", arguments.command));
  if (arguments.inputs[0] == "-" || arguments.network == "-" || arguments.nodes == "-" ||
      std::ranges::count(arguments.exclude, "-") > 0)
    throw invalid("only one rank gets standard input; name a file that every rank can read");
  const Resources share = MpiExecutor::share_of_machine();
  if (arguments.threads == 0) resources.threads = share.threads;
  if (arguments.memory.empty()) resources.memory = share.memory;
  MpiExecutor::agree_on(resources);
  if (ranks.processes() > 1) resources.executor = &ranks;
  // mpirun puts a terminal between a rank and its output, wherever that goes.
  const bool predicts = arguments.command == "predict";
  if (arguments.as.empty() && !(predicts && arguments.out.ends_with(".json"))) arguments.as = "csv";
  if (predicts && ranks.process() != 0) arguments.out.clear();
}

int run_rank(int count, char** words, bool has_threads) {
  MpiExecutor ranks(has_threads);
  cli::Launch launch{ranks.process() == 0 ? "kith-mpi" : fmt::format("kith-mpi, rank {}", ranks.process())};
  launch.adapt = [&](cli::Arguments& arguments, Resources& resources) { adapt(ranks, arguments, resources); };
  if (ranks.process() != 0) dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
  bool complained = false;
  launch.before_complaining = [&] {
    complained = true;
    // Most errors strike every rank. Rank 0 then reports it, and ends the job before the others repeat it.
    if (ranks.process() != 0) std::this_thread::sleep_for(std::chrono::seconds(3));
  };
  const int status = cli::run_program(count, words, launch);
  // The others may be waiting for this rank.
  if (complained && ranks.processes() > 1) MPI_Abort(MPI_COMM_WORLD, status);
  return status;
}

}  // namespace
}  // namespace kith::mpi

int main(int count, char** words) {
  kith::cli::prepare_process();
  int threading = MPI_THREAD_SINGLE;
  MPI_Init_thread(&count, &words, MPI_THREAD_MULTIPLE, &threading);
  const int status = kith::mpi::run_rank(count, words, threading == MPI_THREAD_MULTIPLE);
  MPI_Finalize();
  return status;
}
