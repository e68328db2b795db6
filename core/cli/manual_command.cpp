// `kith manual` writes the man page.
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "commands.hpp"
#include "usage.hpp"

namespace kith::cli {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text) escaped += letter == '-' ? "\\-" : letter == '\'' ? "\\(aq" : std::string(1, letter);
  return escaped;
}

std::string options_in(const Usage& command, std::string_view group) {
  std::string text;
  for (const OptionUsage& option : command.options) {
    if (option.group != group) continue;
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(option.name),
                        roff(option.is_positional() ? "" : option.value), roff(option.help));
  }
  return text;
}

std::string sections_of(const Usage& command, const std::string& title, std::string& reading) {
  std::string text;
  for (const Usage& inner : command.commands) text += sections_of(inner, title + " " + inner.name, reading);
  if (!command.commands.empty()) return text;
  std::string positionals;
  for (const OptionUsage& option : command.options) positionals += option.is_positional() ? " " + option.name : "";
  const std::string own_reading = options_in(command, reading_group);
  if (!own_reading.empty()) reading = own_reading;
  return fmt::format(".SS {}\n{}.{}\n{}.PP\n.EX\n{}\n.EE\n", roff(title + positionals), roff(command.help),
                     own_reading.empty() ? "" : " It takes the options for reading a network.",
                     options_in(command, "Options"), roff(command.example));
}

}  // namespace

int manual_command(Context& context) {
  const Usage all = usage();
  std::string reading;
  const std::string commands = sections_of(all, "kith", reading);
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
                                   KITH_VERSION, roff(all.help), commands, reading, options_in(all, general_group)));
  destination.commit();
  return 0;
}

}  // namespace kith::cli
