#include "program.hpp"

#include <kith/runtime/executor.hpp>
#include <kith/runtime/text.hpp>

#include <malloc.h>

#include <algorithm>
#include <bit>
#include <csignal>
#include <map>

#include "commands/commands.hpp"

namespace kith::cli {
namespace {

Resources resources_for(const Arguments& arguments) {
  Resources resources{.cancel = &interrupted};
  if (arguments.threads != 0) resources.threads = arguments.threads;
  if (!arguments.memory.empty()) resources.memory = parse_bytes(arguments.memory);
  if (arguments.vector_bits != 0)
    resources.vector_bits = std::min(resources.vector_bits, std::bit_floor(arguments.vector_bits));
  return resources;
}

int dispatch(Arguments arguments, const Launch& launch) {
  const std::map<std::string_view, int (*)(Context&)> commands{{"run", run_command},
                                                               {"split", split_command},
                                                               {"fetch", fetch_command},
                                                               {"predict", predict_command},
                                                               {"score", score_command},
                                                               {"stats", stats_command},
                                                               {"generate", generate_command},
                                                               {"list", list_command},
                                                               {"report", report_command},
                                                               {"plugin new", plugin_new_command},
                                                               {"plugin check", plugin_check_command},
                                                               {"manual", manual_command},
                                                               {"complete", complete_command}};
  for (const std::filesystem::path& folder : arguments.plugin_folders) {
    if (!std::filesystem::is_directory(folder))
      throw invalid("--plugins needs a folder, and " + quote(folder.string()) + " is none");
  }
  Resources resources = resources_for(arguments);
  if (launch.adapt) launch.adapt(arguments, resources);
  Console console(arguments.quiet, resources.executor->process() != 0);
  Context context{arguments, resources, Catalogue(arguments.plugin_folders), console};
  context.resources.forecast = context.notes();
  return commands.at(arguments.command)(context);
}

int exit_status(kith_status status, const std::string& message, const Launch& launch) {
  Console console(false);
  if (launch.before_complaining) launch.before_complaining();
  if (status == KITH_CANCELLED) {
    console.warn(launch.name + interrupted_message);
    die_of_interruption();
    return 1;
  }
  console.warn(launch.name + ": " + message);
  return status == KITH_INVALID ? 2 : 1;
}

}  // namespace

void prepare_process() {
#ifdef M_MMAP_MAX
  // Freed arrays are reused, and not handed back to the system only to be faulted in again.
  mallopt(M_MMAP_MAX, 0);                // NOLINT(concurrency-mt-unsafe): no other thread exists yet
  mallopt(M_TRIM_THRESHOLD, 512 << 20);  // NOLINT(concurrency-mt-unsafe)
  // Page faults are a third of a small job, so a few threads share a heap, and the first begins with huge pages.
  mallopt(M_ARENA_MAX, static_cast<int>(available_threads() + 1) / 2);  // NOLINT(concurrency-mt-unsafe)
  Buffer<char>().reserve(32 << 20);
#endif
  handle_interruptions();
  static_cast<void>(std::signal(SIGPIPE, SIG_DFL));  // `kith predict | head` ends quietly
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));  // a quota then fails a write, which is reported
}

int run_program(int count, const char* const* words, const Launch& launch) {
  try {
    const std::optional<Arguments> arguments = parse_arguments(count, words);
    return arguments ? dispatch(*arguments, launch) : 0;
  } catch (const Error& error) {
    return exit_status(error.status(), error.what(), launch);
  } catch (const std::bad_alloc&) {
    return exit_status(KITH_NO_MEMORY, "out of memory; use fewer --threads, a cheaper index or a smaller network",
                       launch);
  } catch (const std::exception& error) {
    return exit_status(KITH_FAILED, error.what(), launch);
  }
}

}  // namespace kith::cli
