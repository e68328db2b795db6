#include "console.hpp"

#include <kith/io/files.hpp>
#include <kith/io/read.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <utility>

namespace kith::cli {

std::string printable_lines(std::string_view text) {
  std::string shown;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    shown += printable(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return shown + printable(text);
}

void write_standard_output(std::string_view bytes) { write_fully(STDOUT_FILENO, bytes, "standard output"); }

Console::Console(bool quiet, bool silent)
    : quiet_(quiet), silent_(silent), shows_progress_(!quiet && !silent && isatty(STDERR_FILENO) != 0) {}

void Console::note(const std::string& line) {
  if (!quiet_ || line.starts_with(warning_prefix)) warn(line);
}

void Console::warn(const std::string& line) {
  if (silent_) return;
  clear_progress();
  std::cerr << printable_lines(line) + "\n";
}

void Console::progress(double share, const std::string& activity) {
  using std::chrono::steady_clock;
  if (!shows_progress_ || steady_clock::now() - last_drawn_ < std::chrono::milliseconds(100)) return;
  last_drawn_ = steady_clock::now();
  constexpr int bar = 20;
  const int filled = std::clamp(static_cast<int>(share * bar), 0, bar);
  const std::string line =
      fmt::format("[{:#<{}}{:<{}}] {:3.0f}% {:.0f}s  {}", "", filled, "", bar - filled, 100 * share,
                  std::chrono::duration<double>(last_drawn_ - start_).count(), printable(activity));
  winsize window{};
  const int width = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1 ? window.ws_col : 80;
  std::cerr << fmt::format("\r{:.{}}\x1b[K", line, width - 1);
  progress_shown_ = true;
}

void Console::clear_progress() {
  if (std::exchange(progress_shown_, false)) std::cerr << "\r\x1b[K";
}

}  // namespace kith::cli
