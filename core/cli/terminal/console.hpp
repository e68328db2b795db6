// Data goes to standard output; progress and notes go to standard error.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace kith::cli {

void write_standard_output(std::string_view bytes);
// As `printable`, but line breaks stay.
std::string printable_lines(std::string_view text);

class Console {
 public:
  // A `silent` one shows no warnings either.
  explicit Console(bool quiet, bool silent = false);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { clear_progress(); }

  void note(const std::string& line);
  // Shown even with --quiet.
  void warn(const std::string& line);

  // Only on a terminal, and only for work that takes a noticeable time.
  bool shows_progress() const { return shows_progress_; }
  void progress(double share, const std::string& activity);
  void clear_progress();

 private:
  bool quiet_, silent_, shows_progress_;
  bool progress_shown_ = false;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now(), last_drawn_ = start_;
};

}  // namespace kith::cli
