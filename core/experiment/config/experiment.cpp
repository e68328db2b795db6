#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "parse.hpp"

namespace kith {
namespace {

SplitPlan parse_split(const Yaml& node) {
  using enum SplitPlan::Method;
  constexpr Parameter methods = choice("method", "kfold|holdout|temporal|per_node", "");
  SplitPlan plan;
  if (node.is_map()) node.allow_only("method folds test leave repeats keep_connected");
  if (const Yaml* const method = node.is_map() ? node.find("method") : &node)
    plan.method = static_cast<SplitPlan::Method>(method->value(methods));
  if (plan.method == per_node) plan.test = {NodeShare().share};
  if (!node.is_map()) return plan;
  for (const Yaml& entry : node.entries()) {
    const auto require = [&](bool applies, std::string_view method) {
      if (!applies)
        throw entry.error(
            fmt::format("`{}` goes with `method: {}`; remove it, or change the method", entry.key(), method));
    };
    if (entry.key() == "folds") {
      require(plan.method == kfold, "kfold");
      plan.folds = static_cast<unsigned>(entry.value(integer("folds", 10, "").between(2, 1000)));
    } else if (entry.key() == "test") {
      require(plan.method != kfold, "holdout");
      plan.test = parse_axis(entry, real("test", 0.1, "").above(0).below(1));
      plan.test_swept = !entry.is_text();
    } else if (entry.key() == "leave") {
      require(plan.method == per_node, "per_node");
      if (node.find("test") != nullptr) throw entry.error("`leave` and `test` both say how much to hold out; keep one");
      plan.leave = static_cast<unsigned>(entry.value(integer("leave", 1, "").between(1, 1e6)));
    } else if (entry.key() == "repeats") {
      require(plan.method != temporal, "holdout");
      plan.repeats = static_cast<unsigned>(entry.value(integer("repeats", 1, "").between(1, 1000)));
    } else if (entry.key() == "keep_connected") {
      plan.keep_connected = entry.boolean();
      require(plan.method == holdout || !plan.keep_connected, "holdout");
    }
  }
  return plan;
}

std::optional<NegativeSample> parse_negatives(const Yaml& node) {
  if (!node.is_map()) {
    if (lower_case(node.text()) == "all") return std::nullopt;
    throw node.error(fmt::format("`negatives` must be all or {{sample: COUNT}}, not {}", quote(node.text())));
  }
  node.allow_only("sample like");
  const Yaml* const like = node.find("like");
  return NegativeSample{
      static_cast<std::uint64_t>(node.require("sample").value(integer("sample", 1, "").between(1, 1e9))),
      static_cast<Sampling>(like == nullptr ? 0 : like->value(choice("like", "uniform|degree", "")))};
}

std::vector<Metric> parse_metrics(const Yaml& root, Catalogue& catalogue) {
  const Yaml* const node = root.find("metrics");
  if (node == nullptr)
    return root.here([&] { return std::vector<Metric>{{catalogue, "auc"}, {catalogue, "precision@100"}}; });
  std::vector<Metric> metrics;
  for (const Yaml& item : node->items()) {
    const std::string& text = item.text();
    Metric metric = item.here([&] { return Metric(catalogue, text); });
    if (std::ranges::count(metrics, metric.name(), &Metric::name) > 0)
      throw item.error(metric.name() + " is listed twice; keep one");
    metrics.push_back(std::move(metric));
  }
  return metrics;
}

Tuning parse_tuning(const Yaml& node, const std::vector<Metric>& metrics) {
  Tuning tuning;
  if (node.is_map()) {
    node.allow_only("metric using validation");
    if (const Yaml* const on = node.find("using"))
      tuning.on_test = on->value(choice("using", "validation|test", "")) == 1;
    if (const Yaml* const share = node.find("validation")) {
      if (tuning.on_test) throw share->error("`validation` goes with `using: validation`; remove it");
      tuning.validation = share->value(real("validation", 0.1, "").above(0).below(1));
    }
  }
  const std::size_t place = parse_listed_metric(node.is_map() ? node.require("metric") : node, metrics, "tune", "each");
  if (place < metrics.size()) tuning.metric = place;
  return tuning;
}

unsigned splits_of(const Dataset& dataset, const SplitPlan& plan) {
  if (!dataset.splits.empty()) return static_cast<unsigned>(dataset.splits.size());
  return dataset.repeats * plan.repeats * (plan.method == SplitPlan::Method::kfold ? plan.folds : 1);
}

void check_whole(const Yaml& root, const Experiment& experiment) {
  double points = 0;
  for (const Method& method : experiment.methods) {
    points += static_cast<double>(method.labels.size());
    if (!method.stages.empty() && !experiment.tuning)
      throw root.require("indices").error("`stages` needs `tune`; add, say, `tune: auc`");
  }
  double splits = 0;
  for (const Dataset& dataset : experiment.datasets) {
    const std::size_t settings =
        std::max<std::size_t>(dataset.generator.points.size(), 1) * experiment.split.test.size();
    splits += static_cast<double>(settings) * splits_of(dataset, experiment.split);
    if (dataset.generator.plugin != nullptr && experiment.split.method == SplitPlan::Method::temporal) {
      throw root.require("split").error(
          fmt::format("the generated network {} has no times; use another `method`", quote(dataset.name)));
    }
  }
  // A split costs about what a few rows do, even with nothing to score.
  if (splits * (points * static_cast<double>(experiment.metrics.size()) + 3) > max_result_rows) {
    throw root.error(fmt::format("the experiment has over {}, the limit; sweep less, or part it in two",
                                 counted(max_result_rows, "result")));
  }
}

Experiment experiment_of(const Yaml& root, Catalogue& catalogue,
                         const std::vector<std::filesystem::path>& data_folders) {
  if (!root.is_map()) throw root.error("is no experiment: it needs keys such as `datasets` and `indices`");
  root.allow_only("name seed plugins datasets split negatives indices metrics tune compare figures report");
  Experiment experiment;
  const Yaml* const name = root.find("name");
  experiment.name = name == nullptr ? checked_name(root, root.file().stem()) : checked_name(*name, name->text());
  if (const Yaml* const seed = root.find("seed"))
    experiment.seed = static_cast<std::uint64_t>(seed->value(integer("seed", 1, "").at_least(0)));
  if (const Yaml* const plugins = root.find("plugins"); plugins != nullptr && !plugins->is_empty()) {
    for (const Yaml& library : plugins->items()) {
      experiment.libraries.push_back(library.text());
      library.here([&] { catalogue.load(experiment.libraries.back()); });
    }
  }
  experiment.datasets = parse_datasets(root.require("datasets"), catalogue);
  if (const Yaml* const split = root.find("split")) experiment.split = parse_split(*split);
  if (const Yaml* const negatives = root.find("negatives")) experiment.negatives = parse_negatives(*negatives);
  if (const Yaml* const indices = root.find("indices")) experiment.methods = parse_methods(*indices, catalogue);
  experiment.metrics = parse_metrics(root, catalogue);
  if (const Yaml* const tune = root.find("tune")) experiment.tuning = parse_tuning(*tune, experiment.metrics);
  if (const Yaml* const compare = root.find("compare")) experiment.compare = parse_compare(*compare, experiment);
  if (const Yaml* const figures = root.find("figures")) experiment.figures = parse_figures(*figures, experiment);
  if (const Yaml* const report = root.find("report")) experiment.report = report->boolean();
  check_whole(root, experiment);

  experiment.data_folders = data_folders;
  if (const char* const listed = std::getenv("KITH_DATA")) {  // NOLINT(concurrency-mt-unsafe): only read
    for (const std::string_view folder : words(listed, ":")) experiment.data_folders.emplace_back(folder);
  }
  return experiment;
}

}  // namespace

std::size_t parse_listed_metric(const Yaml& node, const std::vector<Metric>& metrics, std::string_view use,
                                std::string_view also) {
  std::vector<std::string> names;
  names.reserve(metrics.size() + 1);
  for (const Metric& listed : metrics) names.push_back(listed.name());
  if (!also.empty()) names.emplace_back(also);
  const auto found = std::ranges::find(names, lower_case(node.text()));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  throw node.error(fmt::format("{} is not among `metrics`, so it cannot {}; {}", quote(node.text()), use,
                               suggest(node.text(), names)));
}

Experiment load_experiment(const std::filesystem::path& path, Catalogue& catalogue,
                           const std::vector<std::filesystem::path>& data_folders) {
  Experiment experiment = experiment_of(Yaml::load(path), catalogue, data_folders);
  experiment.file = path;
  return experiment;
}

Experiment parse_experiment(std::string text, const std::string& name, Catalogue& catalogue,
                            const std::vector<std::filesystem::path>& data_folders) {
  return experiment_of(Yaml::parse(std::move(text), name), catalogue, data_folders);
}

Dataset dataset_of(const std::filesystem::path& path, const ReadOptions& options) {
  Dataset dataset;
  dataset.name = network_name(path);
  dataset.file.path = path;
  dataset.names.path = options.names;
  dataset.attributes.path = options.attributes;
  dataset.options = options;
  return dataset;
}

std::vector<PlannedCase> cases_of(const Experiment& experiment) {
  std::vector<PlannedCase> cases;
  for (const Dataset& dataset : experiment.datasets) {
    const unsigned splits = splits_of(dataset, experiment.split);
    if (!dataset.splits.empty()) {
      cases.push_back({{dataset.name, "", splits}, &dataset});
      continue;
    }
    const Grid& grid = dataset.generator;
    for (std::size_t point = 0; point < std::max<std::size_t>(grid.points.size(), 1); ++point) {
      Values swept = grid.points.empty() ? Values() : grid.points[point];
      for (std::size_t i = 0; i < swept.size(); ++i) swept[i] = grid.swept[i] ? swept[i] : unset;
      for (const double test : experiment.split.test) {
        std::string setting = grid.plugin == nullptr ? "" : grid.plugin->describe(swept);
        if (experiment.split.test_swept) setting += " test=" + format_number(test);
        cases.push_back({{dataset.name, std::string(trimmed(setting)), splits}, &dataset, point, test});
      }
    }
  }
  return cases;
}

}  // namespace kith
