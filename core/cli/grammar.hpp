// Every command and option.
#pragma once

#include <CLI/CLI.hpp>

#include "arguments.hpp"

namespace kith::cli {

// Parsing with `app` then fills in `given`.
void add_commands(CLI::App& app, Arguments& given);

}  // namespace kith::cli
