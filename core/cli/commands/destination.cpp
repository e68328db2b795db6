#include "destination.hpp"

#include <kith/runtime/plugin.hpp>

#include <unistd.h>

namespace kith::cli {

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
  std::vector<std::filesystem::path> inputs{arguments.nodes, arguments.like, arguments.reading.names,
                                            arguments.reading.attributes};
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
