#include "isolation.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <iostream>
#include <memory>
#include <thread>

namespace kith::cli {
namespace {

// What the child leaves for its parent, however it ends.
struct Notebook {
  std::array<char, 512> doing;
  std::array<char, 65'536> detail;
  bool finished, passed;
};

template <std::size_t Size>
void write_into(std::array<char, Size>& page, const std::string& text) {
  page.at(text.copy(page.data(), Size - 1)) = '\0';
}

template <std::size_t Size>
std::string read_from(const std::array<char, Size>& page) {
  return {page.data(), strnlen(page.data(), Size)};
}

Error system_failure() {
  return failure("cannot start a process for the check: " + std::generic_category().message(errno));
}

[[noreturn]] void run_child(const std::function<std::string(const Doing&)>& check, Notebook& notebook, int output) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  dup2(output, STDOUT_FILENO);
  try {
    write_into(notebook.detail, check([&](const std::string& text) { write_into(notebook.doing, text); }));
    notebook.passed = true;
  } catch (const std::exception& finding) {
    write_into(notebook.detail, finding.what());
  }
  notebook.finished = true;
  std::cout.flush();
  static_cast<void>(std::fflush(stdout));
  _exit(0);
}

struct Ending {
  int status = 0;
  bool timed_out = false, printed = false;
};

Ending await(pid_t child, int output, double seconds, const Resources& resources) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  Ending ending;
  const auto drain = [&](int milliseconds) {
    pollfd readable{output, POLLIN, 0};
    std::array<char, 4096> ignored{};
    if (poll(&readable, 1, milliseconds) <= 0) return;
    if (read(output, ignored.data(), ignored.size()) > 0) {
      ending.printed = true;
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(100));  // the pipe closes just before the child ends
    }
  };
  while (waitpid(child, &ending.status, WNOHANG) == 0) {
    if (resources.cancelled() || std::chrono::steady_clock::now() > deadline) {
      ending.timed_out = true;
      kill(child, SIGKILL);
    }
    drain(50);
  }
  drain(0);
  return ending;
}

}  // namespace

Verdict isolated(const std::function<std::string(const Doing&)>& check, double seconds, const Resources& resources) {
  void* const shared = mmap(nullptr, sizeof(Notebook), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) throw system_failure();  // NOLINT(performance-no-int-to-ptr)
  const std::unique_ptr<Notebook, void (*)(Notebook*)> notebook(new (shared) Notebook,
                                                                [](Notebook* it) { munmap(it, sizeof *it); });
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw system_failure();
  const pid_t child = fork();
  if (child == 0) run_child(check, *notebook, ends[1]);
  close(ends[1]);
  const Ending ending = child < 0 ? Ending() : await(child, ends[0], seconds, resources);
  close(ends[0]);
  if (child < 0) throw system_failure();
  resources.stop_if_cancelled();

  std::string finding = read_from(notebook->detail);
  if (ending.timed_out) {
    finding = fmt::format("still runs after {} s; mend the endless loop, or raise --timeout", seconds);
  } else if (WIFSIGNALED(ending.status)) {
    finding = fmt::format("crashes with SIG{}; run it under gdb, or build it with -fsanitize=address",
                          sigabbrev_np(WTERMSIG(ending.status)));
  } else if (!notebook->finished) {
    finding = fmt::format("ends the process with status {}; throw an error instead", WEXITSTATUS(ending.status));
  } else if (notebook->passed && ending.printed) {
    return {false, "prints to standard output, where Kith's data goes; remove that, or print to standard error"};
  } else if (notebook->passed) {
    return {true, finding};
  }
  const std::string doing = read_from(notebook->doing);
  return {false, doing.empty() ? finding : doing + ": " + finding};
}

}  // namespace kith::cli
