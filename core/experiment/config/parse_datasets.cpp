#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "parse.hpp"

namespace kith {
namespace {

constexpr std::string_view reading_keys =
    "format member columns header where weight time directed attributes names names_side bipartite na encoding";
constexpr std::size_t max_includes = 100;

void parse_dataset_options(const Yaml& node, Dataset& dataset) {
  parse_read_options(node, dataset.options);
  if (const Yaml* const names = node.find("names")) dataset.names = parse_file(names);
  if (const Yaml* const attributes = node.find("attributes")) dataset.attributes = parse_file(attributes);
}

void parse_address(const Yaml& node, DataFile& file) {
  if (const Yaml* const sha256 = node.find("sha256")) {
    file.sha256 = lower_case(sha256->text());
    if (file.sha256.size() != 64 || file.sha256.find_first_not_of("0123456789abcdef") != std::string::npos) {
      throw sha256->error("`sha256` must be 64 hexadecimal digits, as `sha256sum FILE` prints");
    }
  }
  const Yaml* const url = node.find("url");
  if (url == nullptr) return;
  file.url = url->text();
  if (!file.url.starts_with("https://") && !file.url.starts_with("http://"))
    throw url->error("`url` must begin with https:// or http://");
  if (file.sha256.empty())
    throw url->error("a `url` needs a `sha256`, so that everyone gets the same network; `sha256sum FILE` prints it");
}

GivenSplit parse_given_split(const Yaml& node) {
  GivenSplit files;
  std::string keys;
  GivenSplit::for_each(files, [&](const char* key, const DataFile& /*file*/) { keys += fmt::format("{} ", key); });
  node.allow_only(keys);
  for (const char* const key : {"train", "test"}) node.require(key);
  GivenSplit::for_each(files, [&](const char* key, DataFile& file) {
    file = parse_file(node.find(key));
    if (!file.path.empty() && std::string_view(key).starts_with("validation_") && node.find("validation") == nullptr)
      throw node.require(key).error(fmt::format("`{}` goes with `validation`; add that file, or remove this", key));
  });
  return files;
}

Dataset parse_dataset(const Yaml& node, Catalogue& catalogue) {
  Dataset dataset;
  if (!node.is_map()) {
    dataset.file = parse_file(&node);
    dataset.name = checked_name(node, network_name(dataset.file.path));
    return dataset;
  }
  if (const Yaml* const generator = node.find("generator")) {
    node.allow_only("name generator repeats component");
    dataset.generator = parse_axes(*generator, Kind::generator, catalogue);
    dataset.generator.points = multiply(*generator, *dataset.generator.plugin, dataset.generator.axes);
    dataset.name = dataset.generator.plugin->name();
    if (const Yaml* const repeats = node.find("repeats"))
      dataset.repeats = static_cast<unsigned>(repeats->value(integer("repeats", 1, "").between(1, 1000)));
  } else if (const Yaml* const splits = node.find("splits")) {
    node.allow_only(fmt::format("name splits {}", reading_keys));
    for (const Yaml& split : splits->items()) dataset.splits.push_back(parse_given_split(split));
    dataset.name = "given";
  } else {
    node.allow_only(fmt::format("name path generator splits include url sha256 component {}", reading_keys));
    dataset.file = parse_file(&node.require("path"));
    parse_address(node, dataset.file);
    dataset.name = network_name(dataset.file.path);
  }
  parse_dataset_options(node, dataset);
  const Yaml* const name = node.find("name");
  dataset.name = name == nullptr ? checked_name(node, dataset.name) : checked_name(*name, name->text());
  return dataset;
}

class DatasetParser {
 public:
  explicit DatasetParser(Catalogue& catalogue) : catalogue_(catalogue) {}

  std::vector<Dataset> parse(const Yaml& list) {
    std::vector<Dataset> datasets;
    std::set<std::string> names;
    for (const Yaml& item : list.items()) {
      const bool includes = item.is_map() && item.find("include") != nullptr;
      for (Dataset& dataset : includes ? include(item) : std::vector{parse_dataset(item, catalogue_)}) {
        if (!names.insert(dataset.name).second) {
          throw item.error(fmt::format("two datasets are named {}; give one another `name`", quote(dataset.name)));
        }
        datasets.push_back(std::move(dataset));
      }
    }
    return datasets;
  }

 private:
  std::vector<Dataset> include(const Yaml& node) {
    node.allow_only("include only component");
    if (++includes_ > max_includes)
      throw node.error(fmt::format("over {} files are included, the limit; does one include itself?", max_includes));
    const std::filesystem::path path = node.file().parent_path() / node.require("include").text();
    const Yaml file = node.here([&] { return Yaml::load(path); });
    std::vector<Dataset> all = parse(file.is_map() ? file.require("datasets") : file);
    for (Dataset& dataset : all) {
      parse_dataset_options(node, dataset);
      if (dataset.options.giant && !dataset.splits.empty())
        throw node.error("`component` does not apply to given splits; remove it");
    }
    const Yaml* const only = node.find("only");
    if (only == nullptr) return all;
    std::vector<std::string> names;
    names.reserve(all.size());
    for (const Dataset& dataset : all) names.push_back(dataset.name);
    std::vector<Dataset> chosen;
    for (const Yaml& wanted : only->items()) {
      const auto found = std::ranges::find(all, wanted.text(), &Dataset::name);
      if (found == all.end()) {
        throw wanted.error(fmt::format("{} has no dataset {}; {}", shown_path(path), quote(wanted.text()),
                                       suggest(wanted.text(), names)));
      }
      chosen.push_back(*found);
    }
    return chosen;
  }

  Catalogue& catalogue_;
  std::size_t includes_ = 0;
};

}  // namespace

void parse_read_options(const Yaml& node, ReadOptions& options) {
  for (const Yaml& entry : node.entries()) {
    const std::string& key = entry.key();
    if (key == "format") options.format = entry.text();
    if (key == "member") options.member = entry.text();
    if (key == "time") options.time = entry.text();
    if (key == "weight") options.weight = entry.text();
    if (key == "directed") options.directed = entry.boolean();
    if (key == "encoding") options.encoding = entry.text();
    if (key == "header") options.header = entry.boolean();
    if (key == "bipartite") options.bipartite = entry.boolean();
    if (key == "names_side")
      options.names_side = static_cast<unsigned>(entry.value(integer("names_side", 1, "").between(1, 2)));
    if (key == "component") options.giant = entry.value(choice("component", "all|giant", "")) == 1;
    if (key == "where" || key == "columns" || key == "na") {
      std::vector<std::string>& list = key == "where" ? options.where : key == "na" ? options.na : options.columns;
      if (key != "where" && entry.is_text()) list = comma_list(entry.text());
      for (const Yaml& item : list.empty() ? entry.items() : std::span<const Yaml>()) list.push_back(item.text());
    }
    entry.here([&] { check_options(options); });
  }
}

DataFile parse_file(const Yaml* node) {
  if (node == nullptr) return {};
  return {node->text(), node->file().parent_path(), node->place()};
}

std::string checked_name(const Yaml& node, const std::string& name) {
  if (name.empty() || name == "." || name == ".." || name.size() > 200 || name.find('/') != std::string::npos ||
      std::ranges::any_of(name, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; })) {
    throw node.error(fmt::format("{} cannot be a folder's name; give a `name` with no slash", quote(name)));
  }
  return name;
}

std::vector<Dataset> parse_datasets(const Yaml& node, Catalogue& catalogue) {
  return DatasetParser(catalogue).parse(node);
}

}  // namespace kith
