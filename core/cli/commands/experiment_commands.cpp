#include <kith/experiment/estimate.hpp>
#include <kith/experiment/folders.hpp>
#include <kith/report/report.hpp>
#include <kith/runtime/executor.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "commands.hpp"

namespace kith::cli {
namespace {

double two_digits(double value) { return parse_number(fmt::format("{:.2g}", value)).value_or(unset); }

void show_estimate(const Context& context, const RunEstimate& estimate, Destination& destination) {
  TableWriter table(destination.format(),
                    {"dataset", "setting", "splits", "label", "index", "points", "seconds", "megabytes", "obstacle"},
                    destination.output());
  std::uint64_t cells = 0;
  for (const auto& [of, method, seconds, bytes, obstacle] : estimate.methods) {
    table.text(of.dataset).text(of.setting).number(of.splits);
    table.text(method->label_pattern).text(method->index_name()).number(static_cast<double>(method->labels.size()));
    table.number(two_digits(seconds)).number(two_digits(bytes / 1e6)).text(obstacle);
    cells += of.splits * method->labels.size();
  }
  table.finish();
  context.console.note(fmt::format("the experiment is sound: up to {}, in about {} and {} on {}; nothing was run",
                                   counted(cells, "cell"), rough_time(estimate.seconds), rough_size(estimate.bytes),
                                   counted(context.resources.threads, "thread")));
}

// Returns whether there were any.
bool show_reasons(std::span<const std::string> reasons, std::string_view what, Console& console) {
  constexpr std::size_t most_shown = 8;
  for (const std::string& reason : reasons.first(std::min(reasons.size(), most_shown)))
    console.warn(fmt::format("{} {}", what, printable(reason)));
  if (reasons.size() > most_shown) console.warn(fmt::format("{} more cells; results.csv has every reason", what));
  return !reasons.empty();
}

// What an experiment file with this one network, and these options as its keys, would say.
Experiment experiment_on_network(const Arguments& arguments) {
  Experiment experiment;
  experiment.name = experiment.datasets.emplace_back(dataset_of(arguments.inputs[0], arguments.reading)).name;
  experiment.seed = arguments.seed;
  experiment.data_folders = arguments.data_folders;
  SplitPlan& plan = experiment.split;
  if (arguments.folds != 0) plan.folds = arguments.folds;
  plan.repeats = arguments.repeats;
  plan.keep_connected = arguments.keep_connected;
  if (!arguments.test.empty()) {
    plan.method = SplitPlan::Method::holdout;
    plan.test = {parse_value(real("--test", unset, "").above(0).below(1), arguments.test)};
  }
  if (arguments.splits_per_node || arguments.leave != 0) {
    plan.method = SplitPlan::Method::per_node;
    plan.leave = arguments.leave;
    if (arguments.test.empty()) plan.test = {NodeShare().share};
  } else if (!arguments.reading.time.empty() && arguments.reading.time != "none") {
    if (arguments.folds != 0 || plan.repeats != 1 || plan.keep_connected) {
      throw invalid("--time holds out the newest edges, once; drop --folds, --repeats and --keep-connected");
    }
    plan.method = SplitPlan::Method::temporal;
  }
  if (arguments.negatives != 0) experiment.negatives = NegativeSample{arguments.negatives, Sampling::uniform};
  return experiment;
}

}  // namespace

int run_command(Context& context) {
  const Arguments& arguments = context.arguments;
  Console& console = context.console;
  Destination destination(arguments, "", console);
  Experiment experiment = context.load(arguments.inputs[0]);
  if (!arguments.network.empty()) {
    experiment.datasets = {dataset_of(arguments.network, arguments.reading)};
    experiment.name += "-" + experiment.datasets[0].name;  // another experiment, with results of its own
  }
  const std::filesystem::path folder = arguments.out.empty() ? "results/" + experiment.name : arguments.out;
  const bool leads = context.resources.executor->process() == 0;
  std::optional<FolderLock> lock;
  if (leads && !arguments.dry_run) lock.emplace(folder);
  if (leads) check_results_folder(experiment, folder, arguments.force);
  if (arguments.dry_run) {
    if (leads) show_estimate(context, estimate_experiment(experiment, context.resources, context.notes()), destination);
    return 0;
  }
  Observer observer{.notes = context.notes()};
  if (console.shows_progress())
    observer.progress = [&](double share, const std::string& activity) { console.progress(share, activity); };
  const Results results = run_experiment(experiment, context.resources, observer, {folder, arguments.fresh});
  if (!leads) return 0;
  const WritingFiles writing;
  write_results_with_report(experiment, results, context.resources, folder, context.warnings());
  if (destination.format() == TableFormat::aligned) {
    write_overview(results, destination.output());
  } else {
    write_summary(results, destination.format(), destination.output());
    if (experiment.tuning && experiment.tuning->on_test)
      console.note("the points in tuned.csv were chosen on the TEST edges");
  }
  show_reasons(results.reasons(Outcome::Status::ok), "beware of", console);
  show_reasons(results.reasons(Outcome::Status::skipped), "skipped", console);
  const bool failed = show_reasons(results.reasons(Outcome::Status::failed), "failed", console);
  if (results.reused_cells > 0)
    console.note(fmt::format("reused {} and computed {}; --fresh computes them all",
                             counted(results.reused_cells, "cell"),
                             counted(results.cells - results.reused_cells, "cell")));
  console.note(fmt::format("results are in {} ({:.2f} s)", shown_path(folder), results.seconds));
  if (experiment.report) console.note("the report is " + shown_path(folder / report_page_name));
  return failed ? 1 : 0;
}

int report_command(Context& context) {
  const std::filesystem::path folder = context.arguments.inputs[0];
  // A folder that is missing is not made; reading it gives the error.
  std::optional<FolderLock> lock;
  if (std::filesystem::is_directory(folder)) lock.emplace(folder);
  const WritingFiles writing;
  write_report(folder, context.resources, context.warnings());
  context.console.note("the report is " + shown_path(folder / report_page_name));
  return 0;
}

int split_command(Context& context) {
  const Arguments& arguments = context.arguments;
  const Experiment experiment =
      is_experiment_file(arguments.inputs[0]) ? context.load(arguments.inputs[0]) : experiment_on_network(arguments);
  const WritingFiles writing;
  const std::size_t count =
      write_splits(experiment, arguments.out, arguments.force, context.resources, context.notes());
  context.console.note(fmt::format("{} in {}", counted(count, "split is", "splits are"), shown_path(arguments.out)));
  return 0;
}

int fetch_command(Context& context) {
  const WritingFiles writing;
  const std::size_t failures = fetch(context.load(context.arguments.inputs[0]), context.resources, context.warnings());
  if (failures > 0) throw failure(counted(failures, "network is", "networks are") + " still missing");
  return 0;
}

}  // namespace kith::cli
