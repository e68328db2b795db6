#pragma once

#include <kith/experiment/run.hpp>
#include <kith/io/lists.hpp>

#include "destination.hpp"

namespace kith::cli {

struct Context {
  const Arguments& arguments;
  Resources resources;
  Catalogue catalogue;
  Console& console;

  Notes notes() const {
    return [this](const std::string& line) { console.note(line); };
  }
  Notes warnings() const {
    return [this](const std::string& line) { console.warn(line); };
  }
  Experiment load(const std::filesystem::path& path) {
    return load_experiment(path, catalogue, arguments.data_folders);
  }
  // Notes how the file was read.
  Network noted(LoadedNetwork loaded) const {
    console.note(loaded.note);
    for (const std::string& warning : loaded.warnings) console.warn(warning);
    return std::move(loaded.network);
  }
  PairFile read_pairs(const std::filesystem::path& path, std::function<bool(std::string_view)> is_node) const {
    try {
      return {path, resources, std::nullopt, {arguments.pair_reading, arguments.reading, std::move(is_node)}};
    } catch (const Question& question) {
      throw question.as_options(pairs_prefix);
    }
  }
};

// Returns work(). If the index has no value on the command's network, that is bad usage, and the error names both.
template <class Work>
auto on_network(const Context& context, const Spec& spec, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (error.status() != KITH_UNDEFINED) throw;
    throw invalid(shown_path(context.arguments.inputs[0]) + ": '" + text_of(spec) + "': " + error.what());
  }
}

// Each returns its exit status, or throws.
int run_command(Context& context);
int split_command(Context& context);
int fetch_command(Context& context);
int predict_command(Context& context);
int score_command(Context& context);
int stats_command(Context& context);
int generate_command(Context& context);
int list_command(Context& context);
int report_command(Context& context);
int plugin_new_command(Context& context);
int plugin_check_command(Context& context);
int manual_command(Context& context);
int complete_command(Context& context);

}  // namespace kith::cli
