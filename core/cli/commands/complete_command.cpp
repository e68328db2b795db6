// `kith complete -- WORD...` lists what the last word could be, for the shells' completion. An empty list means a file.
#include <algorithm>

#include "commands.hpp"
#include "options/grammar.hpp"

namespace kith::cli {
namespace {

std::vector<std::string> plugin_names(Context& context, std::initializer_list<Kind> kinds) {
  std::vector<std::string> names;
  for (const Kind kind : kinds) std::ranges::copy(context.catalogue.names(kind), std::back_inserter(names));
  return names;
}

std::vector<std::string> candidates(Context& context, std::span<const std::string> before, std::string_view typed) {
  Grammar grammar;
  const CLI::App* command = &grammar.app;
  for (const std::string& word : before) {
    for (const CLI::App* inner : commands_within(*command)) command = inner->get_name() == word ? inner : command;
  }
  std::vector<std::string> found;
  for (const CLI::Option* option : command->get_options(&CLI::Option::nonpositional)) {
    found.push_back(option->get_name());
    if (before.empty() || before.back() != found.back() || option->get_items_expected_max() == 0) continue;
    return before.back() == "--index" ? plugin_names(context, {Kind::index}) : grammar.choices[option];
  }
  if (typed.starts_with('-')) return found;
  if (command->get_name() == "generate") return plugin_names(context, {Kind::generator});
  if (command->get_name() == "list") return plugin_names(context, {Kind::index, Kind::metric, Kind::generator});
  found.clear();
  for (const CLI::App* inner : commands_within(*command)) found.push_back(inner->get_name());
  return found;
}

}  // namespace

int complete_command(Context& context) {
  const std::span<const std::string> words = context.arguments.inputs;
  for (const std::string& candidate : candidates(context, words.first(words.size() - 1), words.back())) {
    if (candidate.starts_with(words.back())) write_standard_output(candidate + "\n");
  }
  return 0;
}

}  // namespace kith::cli
