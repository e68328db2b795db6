#include "record.hpp"

#include <kith/experiment/data_files.hpp>
#include <kith/io/files.hpp>

#include <fmt/chrono.h>
#include <sys/utsname.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <fstream>

namespace kith {
namespace {

using Json = nlohmann::ordered_json;

std::string json_text(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n"; }

Json value_json(const Parameter& parameter, double value) {
  if (parameter.abi.type == KITH_CHOICE) return format_value(parameter, value);
  return parameter.abi.type == KITH_INTEGER ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json grid_json(const Grid& grid) {
  Json given = Json::object();
  for (std::size_t i = 0; i < grid.axes.size(); ++i) {
    const Parameter& parameter = grid.plugin->parameters()[i];
    if (std::isnan(grid.axes[i][0])) continue;
    Json values = Json::array();
    for (const double value : grid.axes[i]) values.push_back(value_json(parameter, value));
    given[parameter.abi.name] = grid.swept[i] ? values : values[0];
  }
  return Json::object({{grid.plugin->name(), given}});
}

void add_text(Json& json, const char* key, const std::string& text) {
  if (!text.empty()) json[key] = text;
}

void add_file(Json& json, const char* key, const Experiment& experiment, const DataFile& file) {
  if (!file.path.empty()) json[key] = std::filesystem::absolute(locate(experiment, file)).lexically_normal();
}

void add_reading(Json& json, const ReadOptions& options) {
  add_text(json, "format", options.format);
  add_text(json, "member", options.member);
  add_text(json, "time", options.time);
  add_text(json, "weight", options.weight);
  if (options.directed) json["directed"] = true;
  add_text(json, "encoding", options.encoding);
  if (!options.na.empty()) json["na"] = options.na;
  if (options.names_side != 0) json["names_side"] = options.names_side;
  if (!options.columns.empty()) json["columns"] = options.columns;
  if (!options.where.empty()) json["where"] = options.where;
  if (options.header) json["header"] = *options.header;
  if (options.bipartite) json["bipartite"] = true;
  if (options.giant) json["component"] = "giant";
}

Json dataset_json(const Experiment& experiment, const Dataset& dataset) {
  Json json{{"name", dataset.name}};
  add_file(json, "path", experiment, dataset.file);
  add_text(json, "url", dataset.file.url);
  add_text(json, "sha256", dataset.file.sha256);
  if (dataset.generator.plugin != nullptr) {
    json["generator"] = grid_json(dataset.generator);
    json["repeats"] = dataset.repeats;
  }
  for (const GivenSplit& files : dataset.splits) {
    Json& split = json["splits"].emplace_back();
    GivenSplit::for_each(files, [&](const char* key, const DataFile& file) { add_file(split, key, experiment, file); });
  }
  add_file(json, "names", experiment, dataset.names);
  add_file(json, "attributes", experiment, dataset.attributes);
  add_text(json, "in_memory", dataset.network_hash);
  if (dataset.network && dataset.has_attributes()) json["attributes"] = "in memory";
  add_reading(json, dataset.options);
  return json;
}

Json split_json(const SplitPlan& plan) {
  if (plan.method == SplitPlan::Method::kfold)
    return {{"method", "kfold"}, {"folds", plan.folds}, {"repeats", plan.repeats}};
  const Json test = plan.test_swept ? Json(plan.test) : Json(plan.test[0]);
  if (plan.method == SplitPlan::Method::temporal) return {{"method", "temporal"}, {"test", test}};
  if (plan.method == SplitPlan::Method::per_node)
    return {{"method", "per_node"},
            {plan.leave == 0 ? "test" : "leave", plan.leave == 0 ? test : Json(plan.leave)},
            {"repeats", plan.repeats}};
  return {{"method", "holdout"}, {"test", test}, {"repeats", plan.repeats}, {"keep_connected", plan.keep_connected}};
}

Json method_json(const Method& method) {
  Json json;
  if (method.scores) {
    const DataFile& pattern = method.scores->pattern;
    json = {{"scores", pattern.path}, {"missing", method.scores->missing_last ? "last" : "error"}};
    add_text(json, "column", method.scores->column);
    add_reading(json, method.scores->options);
  } else if (method.vectors) {
    json = grid_json(method.grid).front();
    json["vectors"] = method.vectors->path;
  } else {
    json = grid_json(method.grid);
  }
  json["label"] = method.label_pattern;
  for (const std::size_t stage : method.stages)
    json["stages"].push_back(method.grid.plugin->parameters()[stage].abi.name);
  return json;
}

// With every default filled in. It is itself an experiment file.
Json experiment_json(const Experiment& experiment) {
  Json json{{"name", experiment.name}, {"seed", experiment.seed}, {"plugins", experiment.libraries}};
  for (const Dataset& dataset : experiment.datasets) json["datasets"].push_back(dataset_json(experiment, dataset));
  json["split"] = split_json(experiment.split);
  json["negatives"] = "all";
  if (const auto& sample = experiment.negatives) {
    json["negatives"] = {{"sample", sample->count}, {"like", sample->like == Sampling::degree ? "degree" : "uniform"}};
  }
  for (const Method& method : experiment.methods) json["indices"].push_back(method_json(method));
  for (const Metric& metric : experiment.metrics) json["metrics"].push_back(metric.name());
  if (const auto& tuning = experiment.tuning) {
    json["tune"] = {{"metric", tuning->metric ? experiment.metrics[*tuning->metric].name() : "each"},
                    {"using", tuning->on_test ? "test" : "validation"}};
    if (!tuning->on_test) json["tune"]["validation"] = tuning->validation;
  }
  add_text(json, "compare", experiment.compare);
  for (const FigurePlan& plan : experiment.figures) {
    Json& figure = json["figures"].emplace_back(Json{{"x", plan.x}, {"y", plan.y}});
    add_text(figure, "panels", plan.panels);
    add_text(figure, "name", plan.name);
  }
  json["report"] = experiment.report;
  return json;
}

// Either tells the file again: after the results have moved, or after the whole project has.
Json source_json(const Experiment& experiment, const std::filesystem::path& folder) {
  const auto real = [](const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path), ignored);
  };
  const std::filesystem::path file = real(experiment.file);
  return Json::parse(json_text({{"path", file}, {"from_folder", file.lexically_relative(real(folder))}}));
}

Json record_of(const Experiment& experiment, const std::map<std::string, std::string>& hashes,
               const std::vector<std::string>& files, const std::filesystem::path& folder) {
  Json json{{"format_version", results_format_version},
            {"kith", KITH_VERSION},
            {"experiment", experiment_json(experiment)},
            {"files", files},
            {"data", Json::array()}};
  if (!experiment.file.empty()) json["source"] = source_json(experiment, folder);
  for (const auto& [path, hash] : hashes) {
    json["data"].push_back({{"path", std::filesystem::absolute(path).lexically_normal()}, {"xxh128", hash}});
  }
  return json;
}

Json plugins_json(const Experiment& experiment, const Results& results) {
  std::map<std::string, const Plugin*> used;
  const auto note = [&](const Plugin* plugin) {
    if (plugin != nullptr) used[plugin->name()] = plugin;
  };
  for (const Dataset& dataset : experiment.datasets) note(dataset.generator.plugin);
  for (const Method& method : experiment.methods) note(method.grid.plugin);
  for (const Metric& metric : experiment.metrics) note(&metric.plugin());
  for (const std::string& name : results.called_indices) note(&experiment.metrics[0].plugin().catalogue().find(name));
  Json plugins = Json::array();
  for (const auto& entry : used) {
    const Plugin* const plugin = entry.second;
    Json& json = plugins.emplace_back(
        Json{{"name", plugin->name()}, {"kind", kind_name(plugin->kind())}, {"library", plugin->library()}});
    const auto hash = results.library_hashes.find(plugin->library());
    if (hash != results.library_hashes.end()) add_text(json, "xxh128", hash->second);
  }
  return plugins;
}

Json machine_json(const Resources& resources) {
  utsname system{};
  uname(&system);
  return {{"system", system.sysname},     {"architecture", system.machine},       {"processors", available_threads()},
          {"threads", resources.threads}, {"vector_bits", resources.vector_bits}, {"memory_budget", resources.memory},
          {"compiler", __VERSION__}};
}

Json timings_json(const Results& results) {
  Json timings{{"finished", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))},
               {"seconds", results.seconds},
               {"cells", results.cells},
               {"reused_cells", results.reused_cells}};
  for (const CaseResults& in_case : results.cases) {
    for (std::size_t entry = 0; entry < results.entries.size(); ++entry) {
      timings["indices"].push_back({{"dataset", in_case.dataset},
                                    {"setting", in_case.setting},
                                    {"label", results.entries[entry].label_pattern},
                                    {"seconds", in_case.seconds[entry]}});
    }
  }
  return timings;
}

}  // namespace

std::string run_record(const Experiment& experiment, const Results& results, const Resources& resources,
                       const RowCounts& rows, const std::filesystem::path& folder) {
  std::vector<std::string> files;
  files.reserve(rows.size());
  for (const auto& table : rows) files.push_back(table.first);
  Json json = record_of(experiment, results.data_hashes, files, folder);
  json["rows"] = rows;
  json["plugins"] = plugins_json(experiment, results);
  json["machine"] = machine_json(resources);
  json["machine"]["processes"] = results.processes;
  json["timings"] = timings_json(results);
  return json_text(json);
}

std::string splits_record(const Experiment& experiment, const std::map<std::string, std::string>& hashes,
                          const std::vector<std::string>& files, const std::filesystem::path& folder) {
  return json_text(record_of(experiment, hashes, files, folder));
}

std::string reading_record(const ReadOptions& options) {
  Json json;
  add_reading(json, options);
  const std::vector<std::uint8_t> bytes = Json::to_cbor(json);  // unlike text, it keeps what is not UTF-8
  return {bytes.begin(), bytes.end()};
}

std::string recorded_name(const Experiment& experiment) { return Json::parse(json_text(experiment.name)); }

std::optional<std::string> source_of_namesake(const Experiment& experiment, const std::filesystem::path& record) {
  std::ifstream file(record);
  const Json json = Json::parse(file, nullptr, false);
  const Json own = experiment.file.empty() ? Json() : source_json(experiment, record.parent_path());
  const auto recorded = [&](const char* pointer) {
    return json.is_object() && json.contains(Json::json_pointer(pointer)) ? json[Json::json_pointer(pointer)] : Json();
  };
  const Json source = recorded("/source/path");
  if (own.is_null() || !source.is_string() || source == own["path"] ||
      recorded("/source/from_folder") == own["from_folder"])
    return std::nullopt;
  const auto has = [](const Json& list, const char* key, const Json& value) {
    return std::any_of(list.begin(), list.end(),
                       [&](const Json& item) { return item.contains(key) && item[key] == value; });
  };
  for (const Dataset& dataset : experiment.datasets) {
    if (dataset.network) continue;
    if (dataset.generator.plugin != nullptr) {
      if (has(recorded("/experiment/datasets"), "generator", grid_json(dataset.generator))) return std::nullopt;
      continue;
    }
    const std::filesystem::path path =
        locate(experiment, dataset.splits.empty() ? dataset.file : dataset.splits[0].train);
    if (has(recorded("/data"), "path", std::filesystem::absolute(path).lexically_normal()) ||
        (std::filesystem::is_regular_file(path) && has(recorded("/data"), "xxh128", hash_bytes(read_bytes(path, {})))))
      return std::nullopt;
  }
  return source.get<std::string>();
}

}  // namespace kith
