#include "isolation.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <memory>
#include <optional>
#include <span>
#include <thread>

namespace kith::conformance {
namespace {

// What the child leaves for its parent, however it ends.
struct ChildReport {
  std::array<char, 512> step{};
  std::array<char, 65'536> detail{};
  std::optional<Status> status;  // none if it did not finish
};

void store_text(std::span<char> field, std::string_view text) { field[text.copy(field.data(), field.size() - 1)] = 0; }
std::string stored_text(std::span<const char> field) { return {field.data(), strnlen(field.data(), field.size())}; }

Error system_failure() {
  return failure("cannot start a process for the check: " + std::generic_category().message(errno));
}

[[noreturn]] void run_child(const std::function<std::string(const Announce&)>& check, ChildReport& report, int output) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  dup2(output, STDOUT_FILENO);
  try {
    store_text(report.detail, check([&](const std::string& step) { store_text(report.step, step); }));
    report.status = Status::passed;
  } catch (const Skipped& skipped) {
    store_text(report.detail, skipped.reason);
    report.status = Status::skipped;
  } catch (const std::exception& fault) {
    store_text(report.detail, fault.what());
    report.status = Status::failed;
  }
  std::cout.flush();
  static_cast<void>(std::fflush(stdout));
  _exit(0);
}

// Returns the status that waitpid gives, or nothing if the child had to be killed.
std::optional<int> wait_for(pid_t child, const Options& options) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(options.timeout);
  int status = 0;
  bool killed = false;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (options.resources.cancelled() || std::chrono::steady_clock::now() > deadline)
      killed = kill(child, SIGKILL) == 0;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return killed ? std::nullopt : std::optional(status);
}

}  // namespace

Verdict isolated(const Options& options, const std::function<std::string(const Announce&)>& check) {
  void* const shared = mmap(nullptr, sizeof(ChildReport), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) throw system_failure();  // NOLINT(performance-no-int-to-ptr)
  const std::unique_ptr<ChildReport, void (*)(ChildReport*)> report(new (shared) ChildReport,
                                                                    [](ChildReport* it) { munmap(it, sizeof *it); });
  // The child's standard output. It does not block, so nothing need be read until the child has ended.
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_NONBLOCK) != 0) throw system_failure();
  const pid_t child = fork();
  if (child == 0) run_child(check, *report, ends[1]);
  const std::optional<int> ending = child < 0 ? std::nullopt : wait_for(child, options);
  char first_byte = 0;
  const bool printed = read(ends[0], &first_byte, 1) > 0;
  for (const int end : ends) close(end);
  if (child < 0) throw system_failure();
  options.resources.stop_if_cancelled();

  std::string detail = stored_text(report->detail);
  if (!ending) {
    detail = fmt::format("still runs after {} s; mend the endless loop", options.timeout);
  } else if (WIFSIGNALED(*ending)) {
    detail = fmt::format("crashes with SIG{}; run it under gdb, or build it with -fsanitize=address",
                         sigabbrev_np(WTERMSIG(*ending)));
  } else if (!report->status) {
    detail = fmt::format("ends the process with status {}; throw an error instead", WEXITSTATUS(*ending));
  } else if (report->status != Status::failed) {
    if (!printed) return {*report->status, detail};
    return {Status::failed,
            "prints to standard output, where Kith's data goes; remove that, or print to standard error"};
  }
  // The host's errors are worded for a plugin's users, and here the reader is its author.
  constexpr std::string_view for_users = "; tell its author";
  if (detail.ends_with(for_users)) detail.resize(detail.size() - for_users.size());
  const std::string step = stored_text(report->step);
  return {ending ? Status::failed : Status::timed_out, step.empty() ? detail : step + ": " + detail};
}

}  // namespace kith::conformance
