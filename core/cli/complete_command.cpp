// `kith complete -- WORD...` lists what the last word could be, for the shells' completion. An empty list means a file.
#include <kith/runtime/text.hpp>

#include <algorithm>

#include "commands.hpp"
#include "usage.hpp"

namespace kith::cli {
namespace {

std::vector<std::string> plugin_names(Context& context, std::initializer_list<Kind> kinds) {
  std::vector<std::string> names;
  for (const Kind kind : kinds) std::ranges::copy(context.catalogue.names(kind), std::back_inserter(names));
  return names;
}

std::vector<std::string> values_of(Context& context, const OptionUsage& option) {
  if (option.value == "SPEC") return plugin_names(context, {Kind::index});
  if (option.name == "--format") return format_names();
  const std::vector<std::string_view> choices = words(option.value, "|");
  if (choices.empty() || lower_case(option.value) != option.value) return {};
  return {choices.begin(), choices.end()};
}

std::vector<std::string> candidates(Context& context, std::span<const std::string> before, std::string_view typed) {
  const Usage all = usage();
  const Usage* command = &all;
  for (const std::string& word : before) {
    const auto inner = std::ranges::find(command->commands, word, &Usage::name);
    if (inner != command->commands.end()) command = &*inner;
  }
  std::vector<std::string> found;
  for (const OptionUsage& option : command->options) {
    if (option.is_positional()) continue;
    if (!before.empty() && before.back() == option.name && !option.value.empty()) return values_of(context, option);
    found.push_back(option.name);
  }
  if (typed.starts_with('-')) return found;
  if (command->name == "generate") return plugin_names(context, {Kind::generator});
  if (command->name == "list") return plugin_names(context, {Kind::index, Kind::metric, Kind::generator});
  found.clear();
  for (const Usage& inner : command->commands) found.push_back(inner.name);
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
