#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "check/checks.hpp"
#include "commands.hpp"

namespace kith::cli {
namespace {

// The checks' graphs are small, so more than this is a fault, and the end of a range must not take the machine.
constexpr std::uint64_t most_memory = 1'000'000'000;

// A library, which only child processes open.
class Library {
 public:
  Library(const std::filesystem::path& file, const Arguments& arguments)
      : folders_{std::filesystem::absolute(file).parent_path()} {
    const std::string stem = file.stem();
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored))
      throw invalid(shown_path(file) + " is no file; build the plugin, and name its library: build/libkith_NAME.so");
    name_ = stem.substr(std::min(stem.size(), prefix.size()));
    if (!stem.starts_with(prefix) || file.extension() != ".so" || !is_plugin_name(name_))
      throw invalid(shown_path(file) +
                    " would never be found; name it libkith_NAME.so in lower case, as kith_add_plugin does");
    folders_.insert(folders_.end(), arguments.plugin_folders.begin(), arguments.plugin_folders.end());
  }

  const std::string& name() const { return name_; }

  Catalogue open() const {
    Catalogue catalogue(folders_);
    catalogue.load(name_);
    return catalogue;
  }

 private:
  static constexpr std::string_view prefix = "libkith_";

  std::vector<std::filesystem::path> folders_;
  std::string name_;
};

class Checker {
 public:
  Checker(Context& context, TableWriter& table) : context_(context), table_(table), resources_(context.resources) {
    resources_.memory = std::min(resources_.memory, most_memory);
  }

  void check(const Library& library) {
    const Verdict listing = run([&](const Doing& /*doing*/) {
      const Catalogue catalogue = library.open();
      std::string lines;
      for (const Plugin* plugin : catalogue.loaded())
        lines += fmt::format("{} {}\n", kind_name(plugin->kind()), plugin->name());
      return lines;
    });
    if (!listing.passed) return record(library.name(), "loading", listing);
    for (const std::string_view line : words(listing.detail, "\n")) {
      const std::string_view kind = words(line)[0];
      const std::string name(words(line)[1]);
      record(name, "loading",
             {true, name == library.name()
                        ? ""
                        : fmt::format("an experiment needs `plugins: [{}]` to find it", library.name())});
      for (const Check& check : kind == "index"    ? index_checks()
                                : kind == "metric" ? metric_checks()
                                                   : generator_checks()) {
        context_.console.progress(0, name + ": " + check.name);
        record(name, check.name, run([&](const Doing& doing) {
                 Catalogue catalogue = library.open();
                 return check.run({catalogue.find(name), resources_, doing});
               }));
      }
    }
  }

  std::uint64_t checks() const { return checks_; }
  std::uint64_t failures() const { return failures_; }

 private:
  Verdict run(const std::function<std::string(const Doing&)>& check) const {
    return isolated(check, context_.arguments.timeout, resources_);
  }

  void record(const std::string& plugin, const char* check, const Verdict& verdict) {
    ++checks_;
    failures_ += verdict.passed ? 0 : 1;
    constexpr std::string_view for_users = "; tell its author";
    std::string_view detail = verdict.detail;
    if (detail.ends_with(for_users)) detail.remove_suffix(for_users.size());
    table_.text(plugin).text(check).text(verdict.passed ? "ok" : "FAILED").text(detail);
  }

  Context& context_;
  TableWriter& table_;
  Resources resources_;
  std::uint64_t checks_ = 0, failures_ = 0;
};

}  // namespace

int plugin_check_command(Context& context) {
  std::vector<Library> libraries;
  for (const std::string& file : context.arguments.inputs) libraries.emplace_back(file, context.arguments);
  Destination destination(context.arguments, "", context.console);
  TableWriter table(destination.format(), {"plugin", "check", "result", "detail"}, destination.output());
  Checker checker(context, table);
  for (const Library& library : libraries) checker.check(library);
  table.finish();
  if (checker.failures() > 0)
    throw failure(fmt::format("{} of {} failed", checker.failures(), counted(checker.checks(), "check")));
  context.console.note(fmt::format("all {} passed", counted(checker.checks(), "check")));
  return 0;
}

}  // namespace kith::cli
