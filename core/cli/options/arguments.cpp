#include "arguments.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "grammar.hpp"
#include "terminal/console.hpp"

namespace kith::cli {
namespace {

const CLI::App& chosen_command(const CLI::App& app) {
  return app.get_subcommands().empty() ? app : chosen_command(*app.get_subcommands()[0]);
}

// "kith plugin new".
std::string full_name(const CLI::App& command) {
  return (command.get_parent() == nullptr ? "" : full_name(*command.get_parent()) + " ") + command.get_name();
}

Error unexpected(const CLI::App& app) {
  const CLI::App& command = chosen_command(app);
  const std::string word = app.remaining(true).at(0);
  std::vector<std::string> valid;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : command.get_options()) {
      if (option->nonpositional()) valid.push_back(option->get_name());
    }
    return invalid(fmt::format("unknown option {}; {}", quote(word), suggest(word.substr(0, word.find('=')), valid)));
  }
  if (commands_within(command).empty()) {
    return invalid(fmt::format(
        "{} is one argument too many; put an index and its parameters in one pair of quotes, and see `{} --help`",
        quote(word), full_name(command)));
  }
  for (const CLI::App* known : commands_within(command)) valid.push_back(known->get_name());
  return invalid(fmt::format("unknown command {}; {}", quote(word), suggest(word, valid)));
}

// Whether the command takes its networks from an experiment, where it could take a network's file.
bool reads_experiment(const Arguments& given) {
  if (given.command == "run") return given.network.empty();
  return (given.command == "split" || given.command == "stats") && is_experiment_file(given.inputs[0]);
}

}  // namespace

bool is_experiment_file(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  return extension == ".yaml" || extension == ".yml" || extension == ".json";
}

std::optional<Arguments> parse_arguments(int count, const char* const* words) {
  Grammar grammar;
  Arguments& given = grammar.given;
  CLI::App& app = grammar.app;
  try {
    app.parse(count, words);
  } catch (const CLI::CallForVersion& version) {
    write_standard_output(fmt::format("{}\n", version.what()));
    return std::nullopt;
  } catch (const CLI::Success&) {
    write_standard_output(app.help());
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    if (app.remaining_size(true) > 0) throw unexpected(app);
    throw invalid(fmt::format("{}; see `{} --help`", error.what(), full_name(chosen_command(app))));
  }
  const CLI::App& command = chosen_command(app);
  if (!commands_within(command).empty()) throw invalid("a command is needed\n\n" + app.help());
  given.command = full_name(command).substr(app.get_name().size() + 1);
  for (const CLI::Option* option : command.get_options()) {
    if (option->count() > 0 && grammar.network_only.contains(option) && reads_experiment(given))
      throw invalid(option->get_name() + " is for a network's file; an experiment says that in its YAML");
  }
  return given;
}

}  // namespace kith::cli
