#include "interruption.hpp"

#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <initializer_list>
#include <string_view>

namespace kith::cli {
namespace {

std::atomic<int> caught_signal = 0;
std::atomic<int> writers = 0;

void set_handler(int signal, void (*handler)(int), unsigned flags) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = static_cast<int>(flags);
  sigaction(signal, &action, nullptr);
}

void end_unless_writing(int /*signal*/) {
  if (writers > 0) return;
  for (const std::string_view text : {"kith", interrupted_message, "\n"}) {
    if (write(STDERR_FILENO, text.data(), text.size()) < 0) break;
  }
  die_of_interruption();
}

void ask_to_stop(int signal) {
  caught_signal = signal;
  interrupted = true;
  set_handler(SIGALRM, end_unless_writing, SA_RESTART);
  const itimerval every_half_second{{0, 500'000}, {0, 500'000}};
  setitimer(ITIMER_REAL, &every_half_second, nullptr);
}

}  // namespace

void handle_interruptions() {
  for (const int signal : {SIGINT, SIGTERM}) set_handler(signal, ask_to_stop, SA_RESETHAND);
}

void die_of_interruption() {
  if (caught_signal != 0) static_cast<void>(std::raise(caught_signal));
}

WritingFiles::WritingFiles() { ++writers; }
WritingFiles::~WritingFiles() { --writers; }

}  // namespace kith::cli
