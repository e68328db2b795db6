#pragma once

#include <kith/io/files.hpp>
#include <kith/io/table_writer.hpp>

#include <optional>

#include "options/arguments.hpp"
#include "terminal/console.hpp"
#include "terminal/interruption.hpp"

namespace kith::cli {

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
