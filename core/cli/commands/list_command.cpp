#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "commands.hpp"

namespace kith::cli {
namespace {

const char* or_empty(const char* text) { return text == nullptr ? "" : text; }

std::string default_of(const Parameter& parameter) {
  return std::isnan(parameter.abi.preset) ? "none" : format_value(parameter, parameter.abi.preset);
}

void describe(const Plugin& plugin, const Output& output) {
  const kith_plugin& about = plugin.descriptor();
  output(fmt::format("{} ({}): {}\n\n", plugin.name(), kind_name(plugin.kind()), about.summary));
  const auto line = [&](std::string_view title, std::string_view text) {
    if (!text.empty()) output(fmt::format("{:<9}{}\n", title, text));
  };
  line("formula", or_empty(about.formula));
  line("source", or_empty(about.source));
  line("cost", or_empty(about.cost));
  line("library", plugin.library().string());
  if (plugin.parameters().empty()) return;
  output("\n");
  TableWriter table(TableFormat::aligned, {"parameter", "default", "range", "meaning"}, output);
  for (const Parameter& parameter : plugin.parameters()) {
    table.text(parameter.abi.name)
        .text(default_of(parameter))
        .text(describe_range(parameter))
        .text(parameter.abi.description);
  }
  table.finish();
}

void list(const std::vector<const Plugin*>& plugins, TableFormat format, const Output& output) {
  const bool brief = format == TableFormat::aligned;
  std::vector<std::string> columns{"kind", "name", "summary"};
  if (!brief) columns.insert(columns.end(), {"formula", "source", "cost", "parameters"});
  TableWriter table(format, columns, output);
  for (const Plugin* plugin : plugins) {
    const kith_plugin& about = plugin->descriptor();
    table.text(kind_name(plugin->kind())).text(plugin->name()).text(about.summary);
    if (brief) continue;
    std::vector<std::string> parameters;
    for (const Parameter& parameter : plugin->parameters()) {
      parameters.push_back(fmt::format("{} (default {}, {}): {}", parameter.abi.name, default_of(parameter),
                                       describe_range(parameter), parameter.abi.description));
    }
    table.text(or_empty(about.formula))
        .text(or_empty(about.source))
        .text(or_empty(about.cost))
        .text(joined(parameters, "\n"));
  }
  table.finish();
}

}  // namespace

int list_command(Context& context) {
  Destination destination(context.arguments, "", context.console);
  if (!context.arguments.inputs.empty()) {
    const std::string& name = context.arguments.inputs[0];
    const Plugin& plugin = context.catalogue.find(name.substr(0, name.find('@')));
    destination.format() == TableFormat::aligned ? describe(plugin, destination.output())
                                                 : list({&plugin}, destination.format(), destination.output());
    return 0;
  }
  for (const std::string& fault : context.catalogue.load_all()) context.console.warn(fault);
  std::vector<const Plugin*> plugins = context.catalogue.loaded();
  std::ranges::stable_sort(plugins, {}, &Plugin::kind);
  list(plugins, destination.format(), destination.output());
  return 0;
}

}  // namespace kith::cli
