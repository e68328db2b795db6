#include <kith/report/report.hpp>

#include "commands.hpp"

namespace kith::cli {

int report_command(Context& context) {
  const std::filesystem::path folder = context.arguments.inputs[0];
  // A folder that is missing is not made; reading it gives the error.
  std::optional<FolderLock> lock;
  if (std::filesystem::is_directory(folder)) lock.emplace(folder);
  const WritingFiles writing;
  write_report(folder, context.resources, [&](const std::string& line) { context.console.warn(line); });
  context.console.note("the report is " + shown_path(folder / report_page_name));
  return 0;
}

}  // namespace kith::cli
