// `kith manual` writes the man page.
#include <fmt/format.h>

#include "commands.hpp"
#include "options/grammar.hpp"

namespace kith::cli {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text) escaped += letter == '-' ? "\\-" : letter == '\'' ? "\\(aq" : std::string(1, letter);
  return escaped;
}

std::string options_under(std::string_view heading, const CLI::App& command) {
  std::string text;
  for (const CLI::Option* option : command.get_options()) {
    if (heading != (option == command.get_help_ptr() ? general_heading : option->get_group())) continue;
    const bool has_value = option->nonpositional() && option->get_items_expected_max() > 0;
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(option->get_name()),
                        roff(has_value ? option->get_type_name() : ""), roff(option->get_description()));
  }
  return text;
}

std::string sections_of(const Grammar& grammar, const CLI::App& command, std::string title) {
  std::string text;
  for (const CLI::App* inner : commands_within(command))
    text += sections_of(grammar, *inner, title + " " + inner->get_name());
  if (!text.empty()) return text;
  for (const CLI::Option* option : command.get_options(&CLI::Option::get_positional)) title += " " + option->get_name();
  const bool reads = !options_under(reading_heading, command).empty();
  return fmt::format(".SS {}\n{}.{}\n{}.PP\n.EX\n{}\n.EE\n", roff(title), roff(command.get_description()),
                     reads ? " It takes the options for reading a network." : "",
                     options_under(CLI::OptionDefaults().get_group(), command), roff(grammar.examples.at(&command)));
}

}  // namespace

int manual_command(Context& context) {
  const Grammar grammar;
  const std::string commands = sections_of(grammar, grammar.app, "kith");
  const std::string reading = options_under(reading_heading, *grammar.app.get_subcommand("stats"));
  Destination destination(context.arguments, context.arguments.out, context.console);
  destination.output()(fmt::format(R"(.TH KITH 1 "" "kith {}"
.nh
.ad l
.SH NAME
kith \- exact, fast link prediction
.SH SYNOPSIS
\fBkith\fR \fICOMMAND\fR [\fIOPTIONS\fR]
.SH DESCRIPTION
{}
Data goes to standard output, and notes to standard error.
.SH COMMANDS
{}.SH OPTIONS FOR READING A NETWORK
{}.SH OPTIONS OF EVERY COMMAND
{}.SH ENVIRONMENT
.TP
.B KITH_PLUGIN_PATH
further folders of plugins, parted by colons
.TP
.B KITH_DATA
further folders of networks, parted by colons
.SH EXIT STATUS
0 for done, 1 for failed, and 2 for bad usage or input.
.SH SEE ALSO
The manual is in share/doc/kith, and example experiments are in share/kith/configs, under the prefix of the installation.
)",
                                   KITH_VERSION, roff(grammar.app.get_description()), commands, reading,
                                   options_under(general_heading, grammar.app)));
  destination.commit();
  return 0;
}

}  // namespace kith::cli
