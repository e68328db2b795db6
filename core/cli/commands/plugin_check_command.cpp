#include <kith/conformance/check.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <map>

#include "commands.hpp"

namespace kith::cli {

int plugin_check_command(Context& context) {
  using conformance::Status;
  const Arguments& arguments = context.arguments;
  Destination destination(arguments, "", context.console);
  const conformance::Options options{arguments.plugin_folders, static_cast<double>(arguments.timeout),
                                     context.resources,
                                     [&](const std::string& check) { context.console.progress(0, check); }};
  TableWriter table(destination.format(), {"plugin", "check", "result", "detail"}, destination.output());
  const std::vector results = conformance::check_libraries({arguments.inputs.begin(), arguments.inputs.end()}, options);
  std::map<std::string_view, std::uint64_t> counts;
  for (const auto& [plugin, check, verdict] : results) {
    const char* word = verdict.status == Status::passed    ? "ok"
                       : verdict.status == Status::skipped ? "skipped"
                                                           : "FAILED";
    const char* remedy = verdict.status == Status::timed_out ? ", or raise --timeout" : "";
    table.text(plugin).text(check).text(word).text(verdict.detail + remedy);
    ++counts[word];
  }
  table.finish();
  if (counts["FAILED"] > 0)
    throw failure(fmt::format("{} of {} failed", counts["FAILED"], counted(results.size(), "check")));
  const std::string passed = counted(counts["ok"], "check") + " passed";
  context.console.note(counts["skipped"] == 0
                           ? "all " + passed
                           : fmt::format("{}, and {} skipped", passed, counted(counts["skipped"], "was", "were")));
  return 0;
}

}  // namespace kith::cli
