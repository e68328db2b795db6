#include "arguments.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "console.hpp"
#include "grammar.hpp"
#include "usage.hpp"

namespace kith::cli {
namespace {

const CLI::App& chosen_command(const CLI::App& app) {
  return app.get_subcommands().empty() ? app : chosen_command(*app.get_subcommands()[0]);
}

// "kith plugin new".
std::string full_name(const CLI::App& command) {
  return (command.get_parent() == nullptr ? "" : full_name(*command.get_parent()) + " ") + command.get_name();
}

std::vector<const CLI::App*> commands_within(const CLI::App& command) {
  return command.get_subcommands([](const CLI::App* inner) { return !inner->get_group().empty(); });
}

Usage usage_of(const CLI::App& command) {
  const std::string footer = command.get_footer();
  Usage found{command.get_name(),
              command.get_description(),
              std::string(trimmed(std::string_view(footer).substr(footer.find('\n') + 1))),
              {},
              {}};
  for (const CLI::Option* option : command.get_options()) {
    const bool is_flag = option->get_items_expected_max() == 0;
    found.options.push_back({option->get_name(), is_flag ? "" : option->get_type_name(), option->get_description(),
                             option == command.get_help_ptr() ? general_group : option->get_group()});
  }
  for (const CLI::App* inner : commands_within(command)) found.commands.push_back(usage_of(*inner));
  return found;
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

void refuse_options_beside_experiment(const CLI::App& command, const Arguments& given) {
  const bool splits_or_describes = given.command == "split" || given.command == "stats";
  if (given.command == "run" ? !given.network.empty() : !splits_or_describes || !is_experiment_file(given.inputs[0]))
    return;
  for (const CLI::Option* option : command.get_options()) {
    const bool of_network = option->get_group() == reading_group || option->get_name() == "--seed" ||
                            option->get_description().starts_with("for a network");
    if (of_network && option->count() > 0)
      throw invalid(option->get_name() + " is for a network's file; an experiment says that in its YAML");
  }
}

}  // namespace

bool is_experiment_file(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  return extension == ".yaml" || extension == ".yml" || extension == ".json";
}

Usage usage() {
  Arguments ignored;
  CLI::App app;
  add_commands(app, ignored);
  return usage_of(app);
}

std::optional<Arguments> parse_arguments(int count, const char* const* words) {
  Arguments given;
  CLI::App app;
  add_commands(app, given);
  app.footer("Examples:\n  kith predict friends.csv\n  kith run configs/quickstart.yaml\n  kith predict --help");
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
  refuse_options_beside_experiment(command, given);
  return given;
}

}  // namespace kith::cli
