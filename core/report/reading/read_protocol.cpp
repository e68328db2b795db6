#include <kith/experiment/folders.hpp>
#include <kith/io/files.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "study.hpp"

namespace kith::report {
namespace {

using Json = nlohmann::json;

// Iterating over a single value gives that value, so a list of one needs no case of its own.
IndexEntry entry_of(const Json& json) {
  IndexEntry entry{"scores", json.at("label"), {}, json.value("stages", std::vector<std::string>()), json.at("label")};
  for (const auto& item : json.items()) {
    if (!item.value().is_object()) continue;
    entry.index = item.key();
    for (const auto& parameter : item.value().items()) {
      for (const Json& value : parameter.value())
        entry.values[parameter.key()].push_back(value.is_string() ? value.get<std::string>() : format_number(value));
    }
  }
  return entry;
}

// Entries may share a label, as 'hem k=2' and 'hem k=3' do. Their names then say how they differ.
void tell_apart(std::vector<IndexEntry>& entries) {
  std::map<std::string, std::vector<IndexEntry*>> namesakes;
  for (IndexEntry& entry : entries) namesakes[entry.label_pattern].push_back(&entry);
  for (const auto& named : namesakes) {
    const std::vector<IndexEntry*>& group = named.second;
    for (IndexEntry* const entry : group) {
      if (std::ranges::any_of(group, [&](const IndexEntry* other) { return other->index != entry->index; }))
        entry->name += " " + entry->index;
      for (const auto& parameter : entry->values) {
        const auto differs = [&](const IndexEntry* other) {
          const auto found = other->values.find(parameter.first);
          return other->index == entry->index && (found == other->values.end() || found->second != parameter.second);
        };
        if (std::ranges::any_of(group, differs))
          entry->name += fmt::format(" {}={}", parameter.first, joined(parameter.second, ","));
      }
    }
  }
}

SplitPlan split_of(const Json& json) {
  using enum SplitPlan::Method;
  const std::string method = json.at("method");
  SplitPlan plan;
  plan.method = method == "kfold" ? kfold : method == "holdout" ? holdout : temporal;
  plan.folds = json.value("folds", plan.folds);
  plan.repeats = json.value("repeats", plan.repeats);
  plan.keep_connected = json.value("keep_connected", false);
  if (!json.contains("test")) return plan;
  const Json& test = json.at("test");
  plan.test_swept = test.is_array();
  plan.test = plan.test_swept ? test.get<std::vector<double>>() : std::vector{test.get<double>()};
  return plan;
}

void read_experiment(const Json& json, Protocol& protocol) {
  protocol.name = json.at("name");
  protocol.seed = json.at("seed");
  for (const Json& dataset : json.at("datasets")) {
    protocol.datasets[dataset.at("name")] = {dataset.contains("splits"), dataset.contains("generator"),
                                             dataset.contains("component"), dataset.contains("bipartite"),
                                             dataset.value("repeats", 1U)};
  }
  protocol.split = split_of(json.at("split"));
  if (const Json& negatives = json.at("negatives"); negatives.is_object()) {
    protocol.negatives =
        NegativeSample{negatives.at("sample"), negatives.at("like") == "degree" ? Sampling::degree : Sampling::uniform};
  }
  for (const Json& entry : json.at("indices")) protocol.entries.push_back(entry_of(entry));
  tell_apart(protocol.entries);
  protocol.metrics = json.at("metrics").get<std::vector<std::string>>();
  if (json.contains("tune")) {
    const Json& tune = json.at("tune");
    const auto metric = std::ranges::find(protocol.metrics, tune.at("metric").get<std::string>());
    Tuning& tuning = protocol.tuning.emplace(Tuning{{}, tune.at("using") == "test", tune.value("validation", 0.0)});
    if (metric != protocol.metrics.end()) tuning.metric = metric - protocol.metrics.begin();
  }
  protocol.compare = json.value("compare", "");
  for (const Json& figure : json.value("figures", Json::array()))
    protocol.figures.push_back({figure.at("x"), figure.at("y"), figure.value("panels", ""), figure.value("name", "")});
}

Protocol protocol_of(const Json& json) {
  if (json.at("format_version") > results_format_version) throw invalid("it is in the format of a newer Kith");
  Protocol protocol;
  protocol.version = json.at("kith");
  protocol.files = json.at("files").get<std::vector<std::string>>();
  protocol.rows = json.value("rows", protocol.rows);
  read_experiment(json.at("experiment"), protocol);
  if (protocol.metrics.empty() || protocol.split.test.empty()) throw invalid("a list in it is empty");
  protocol.threads = json.at("machine").at("threads").get<unsigned>() * json.at("machine").value("processes", 1U);
  protocol.reused_cells = json.at("timings").value("reused_cells", std::size_t{0});
  protocol.seconds = json.at("timings").at("seconds");
  for (const Json& timing : json.at("timings").at("indices")) {
    const std::pair<std::string, std::string> testbed(timing.at("dataset"), timing.at("setting"));
    protocol.entry_seconds[testbed].push_back(timing.at("seconds"));
  }
  return protocol;
}

}  // namespace

Protocol read_protocol(const std::filesystem::path& folder, const Resources& resources) {
  const std::filesystem::path path = folder / run_record_name;
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
    throw invalid(fmt::format("{} is no results folder, as it has no {}; name the folder that `kith run` wrote",
                              shown_path(folder), run_record_name));
  }
  const Buffer<char> bytes = read_bytes(path, resources);
  try {
    return protocol_of(Json::parse(bytes.begin(), bytes.end()));
  } catch (const std::exception& error) {
    throw invalid(fmt::format("cannot use {}: {}; restore the file, or run the experiment again", shown_path(path),
                              printable(error.what())));
  }
}

}  // namespace kith::report
