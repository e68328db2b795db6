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

std::string printable_lines(std::string_view text) {
  std::string shown;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    shown += printable(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return shown + printable(text);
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
  write_standard_error(printable_lines(line) + "\n");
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
  std::vector<std::filesystem::path> inputs{arguments.nodes, arguments.reading.names};
  for (const auto* const list : {&arguments.inputs, &arguments.exclude})
    inputs.insert(inputs.end(), list->begin(), list->end());
  refuse_to_replace(file, inputs);
  if (std::filesystem::exists(status) && !arguments.force) {
    throw invalid(shown_path(file) + " exists; name another file, or replace it with --force");
  }
  StagedFiles().begin(file_ = file);  // better to learn now than after the work
}

StagedFiles& Destination::staged() {
  if (staged_) return *staged_;
  writing_.emplace();
  staged_.emplace().begin(file_);
  return *staged_;
}

Output Destination::output() {
  if (!file_.empty()) return [this](std::string_view piece) { staged().write(piece); };
  // A table's names are printable already.
  return [this, escapes = format_ != TableFormat::aligned && isatty(STDOUT_FILENO) != 0](std::string_view piece) {
    console_.clear_progress();
    write_standard_output(escapes ? printable_lines(piece) : piece);
  };
}

void Destination::commit() {
  if (!file_.empty()) staged().commit();
}

}  // namespace kith::cli
