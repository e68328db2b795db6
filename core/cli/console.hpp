// Data goes to standard output; progress and notes go to standard error.
#pragma once

#include <kith/io/files.hpp>
#include <kith/io/table_writer.hpp>

#include <chrono>
#include <optional>

#include "arguments.hpp"
#include "interruption.hpp"

namespace kith::cli {

void write_standard_output(std::string_view bytes);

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

// Where a command's data goes: standard output, or the file that --out names.
class Destination {
 public:
  // `file` may be empty. Throws if it exists, unless --force is given and it is none of the inputs.
  Destination(const Arguments& arguments, const std::string& file, Console& console);

  TableFormat format() const { return format_; }
  Output output();
  void commit();

 private:
  StagedFiles& staged();

  Console& console_;
  TableFormat format_;
  std::string file_;  // empty for standard output
  std::optional<WritingFiles> writing_;
  std::optional<StagedFiles> staged_;
};

}  // namespace kith::cli
