#include <kith/io/files.hpp>
#include <kith/io/read.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "layout.hpp"

namespace kith {
namespace {

using Json = nlohmann::json;

// Iterating over a single value gives that value, so a list of one needs no case of its own.
IndexEntry entry_of(const Json& json) {
  IndexEntry entry{"scores", json.at("label"), {}, json.value("stages", std::vector<std::string>())};
  const auto take = [&](const std::string& index, const Json& parameters) {
    entry.index = index;
    for (const auto& parameter : parameters.items()) {
      for (const Json& value : parameter.value())
        entry.values[parameter.key()].push_back(value.is_string() ? value.get<std::string>() : format_number(value));
    }
  };
  for (const auto& item : json.items()) {
    if (item.value().is_object()) take(item.key(), item.value());
  }
  if (json.value("vectors", Json()).is_string()) {  // its parameters stand beside its file
    take("vectors", json);
    for (const char* const key : {"vectors", "label"}) entry.values.erase(key);
  }
  return entry;
}

SplitPlan split_plan_of(const Json& json) {
  using enum SplitPlan::Method;
  const std::string method = json.at("method");
  SplitPlan plan;
  plan.method = method == "kfold" ? kfold : method == "holdout" ? holdout : method == "per_node" ? per_node : temporal;
  plan.leave = json.value("leave", 0U);
  plan.folds = json.value("folds", plan.folds);
  plan.repeats = json.value("repeats", plan.repeats);
  plan.keep_connected = json.value("keep_connected", false);
  if (!json.contains("test")) return plan;
  const Json& test = json.at("test");
  plan.test_swept = test.is_array();
  plan.test = plan.test_swept ? test.get<std::vector<double>>() : std::vector{test.get<double>()};
  return plan;
}

void read_experiment(const Json& json, Results& results) {
  Protocol& protocol = results.protocol;
  protocol.name = json.at("name");
  protocol.seed = json.at("seed");
  for (const Json& dataset : json.at("datasets")) {
    const Json splits = dataset.value("splits", Json::array());
    const auto any_has = [&](const char* key) {
      return std::any_of(splits.begin(), splits.end(), [key](const Json& split) { return split.contains(key); });
    };
    results.datasets[dataset.at("name")] = {
        dataset.contains("splits"),     dataset.contains("generator"), dataset.contains("component"),
        dataset.contains("bipartite"),  dataset.value("repeats", 1U),  dataset.contains("directed"),
        dataset.contains("attributes"), any_has("validation"),         any_has("edge_negatives")};
  }
  protocol.split = split_plan_of(json.at("split"));
  if (const Json& negatives = json.at("negatives"); negatives.is_object()) {
    protocol.negatives =
        NegativeSample{negatives.at("sample"), negatives.at("like") == "degree" ? Sampling::degree : Sampling::uniform};
  }
  for (const Json& entry : json.at("indices")) results.entries.push_back(entry_of(entry));
  tell_apart(results.entries);
  results.metrics = json.at("metrics").get<std::vector<std::string>>();
  if (json.contains("tune")) {
    const Json& tune = json.at("tune");
    const auto metric = std::ranges::find(results.metrics, tune.at("metric").get<std::string>());
    Tuning& tuning = protocol.tuning.emplace(Tuning{{}, tune.at("using") == "test", tune.value("validation", 0.0)});
    if (metric != results.metrics.end()) tuning.metric = metric - results.metrics.begin();
  }
  protocol.report = json.value("report", true);
  protocol.compare = json.value("compare", "");
  for (const Json& figure : json.value("figures", Json::array()))
    protocol.figures.push_back({figure.at("x"), figure.at("y"), figure.value("panels", ""), figure.value("name", "")});
}

RunRecord record_of(const Json& json) {
  if (json.at("format_version") > results_format_version) throw invalid("it is in the format of a newer Kith");
  RunRecord record;
  Results& results = record.results;
  results.version = json.at("kith");
  record.files = json.at("files").get<std::vector<std::string>>();
  record.rows = json.value("rows", record.rows);
  read_experiment(json.at("experiment"), results);
  if (results.metrics.empty() || results.protocol.split.test.empty()) throw invalid("a list in it is empty");
  results.threads = json.at("machine").at("threads");
  results.processes = json.at("machine").value("processes", 1U);
  const Json& timings = json.at("timings");
  results.cells = timings.value("cells", std::size_t{0});
  results.reused_cells = timings.value("reused_cells", std::size_t{0});
  results.seconds = timings.at("seconds");
  for (const Json& timing : timings.at("indices")) {
    const std::pair<std::string, std::string> of(timing.at("dataset"), timing.at("setting"));
    record.entry_seconds[of].push_back(timing.at("seconds"));
  }
  return record;
}

}  // namespace

RunRecord read_run_record(const std::filesystem::path& folder, const Resources& resources) {
  const std::filesystem::path path = folder / run_record_name;
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
    throw invalid(fmt::format("{} is no results folder, as it has no {}; name the folder that `kith run` wrote",
                              shown_path(folder), run_record_name));
  }
  const Buffer<char> bytes = read_bytes(path, resources);
  try {
    return record_of(Json::parse(bytes.begin(), bytes.end()));
  } catch (const std::exception& error) {
    throw invalid(fmt::format("cannot use {}: {}; {}", shown_path(path), printable(error.what()), damage_remedy));
  }
}

}  // namespace kith
