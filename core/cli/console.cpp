#include "console.hpp"

#include <kith/runtime/plugin.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace kith::cli {
namespace {

// A note that cannot be shown is no reason to stop.
void write_standard_error(const std::string& text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

}  // namespace

void write_standard_output(std::string_view bytes) { write_fully(STDOUT_FILENO, bytes, "standard output"); }

Console::Console(bool quiet, bool silent)
    : quiet_(quiet), silent_(silent), shows_progress_(!quiet && !silent && isatty(STDERR_FILENO) != 0) {}

void Console::note(const std::string& line) {
  if (!quiet_ || line.starts_with(warning_prefix)) warn(line);
}

void Console::warn(const std::string& line) {
  if (silent_) return;
  clear_progress();
  write_standard_error(line + "\n");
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
  write_standard_error(fmt::format("\r{:.{}}\x1b[K", line, width - 1));
  progress_shown_ = true;
}

void Console::clear_progress() {
  if (std::exchange(progress_shown_, false)) write_standard_error("\r\x1b[K");
}

Destination::Destination(const Arguments& arguments, const std::string& file, Console& console) : console_(console) {
  const bool to_file = !file.empty() && file != "-";
  format_ = file.ends_with(".json")                  ? TableFormat::json
            : !to_file && isatty(STDOUT_FILENO) != 0 ? TableFormat::aligned
                                                     : TableFormat::csv;
  if (!arguments.as.empty())
    format_ = static_cast<TableFormat>(parse_value(choice("--as", "table|csv|json", ""), arguments.as));
  if (!to_file) return;
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::symlink_status(file, ignored);
  if (std::filesystem::exists(status) && !std::filesystem::is_regular_file(status)) {
    throw invalid(shown_path(file) + " is not a plain file; name a new one, or redirect standard output");
  }
  if (std::filesystem::exists(status) && !arguments.force) {
    throw invalid(shown_path(file) + " exists; name another file, or replace it with --force");
  }
  staged_.emplace().begin(file);
}

Output Destination::output() {
  if (staged_) return [&staged = *staged_](std::string_view piece) { staged.write(piece); };
  return [this](std::string_view piece) {
    console_.clear_progress();
    write_standard_output(piece);
  };
}

void Destination::commit() {
  if (staged_) staged_->commit();
}

}  // namespace kith::cli
