#include "reading.hpp"

#include <kith/io/files.hpp>
#include <kith/io/split_files.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace kith {
namespace {

struct Part {
  const DataFile* file;
  std::string_view role;
  std::size_t listed = 0;
  EdgeList edges = {};
  Dropped dropped = {};
};

void refuse_overlap(const Nodes& nodes, const Part& a, const Part& b, const Resources& resources) {
  parallel_pieces(resources, b.edges.size(), 32'768, [&](std::uint64_t first, std::uint64_t last, unsigned /*worker*/) {
    const Pair* const end = a.edges.data() + a.edges.size();
    const Pair* other = std::lower_bound(a.edges.data(), end, b.edges[first]);
    for (const Pair pair : std::span(b.edges).subspan(first, last - first)) {
      // Long strides first, and then a search with no branch.
      while (end - other >= 32 && other[31] < pair) other += 32;
      if (end - other >= 32) {
        for (const int half : {16, 8, 4, 2, 1}) other += half * static_cast<int>(other[half - 1] < pair);
      }
      while (other != end && *other < pair) ++other;
      if (other == end || !(*other == pair)) continue;
      throw invalid(fmt::format("{}: the pair {} is in both {} and {}; remove it from one", b.file->place,
                                nodes.describe(pair), shown_path(a.file->path), shown_path(b.file->path)));
    }
  });
}

void refuse_strangers(const Split& split, const GivenSplit& files) {
  const Graph train = split.train.view();
  const auto is_known = [&](Pair edge) { return train.degree(edge.source) + train.degree(edge.target) > 0; };
  if (split.test.size() < 3 || train.edges() == 0 || std::ranges::any_of(split.test, is_known)) return;
  throw invalid(fmt::format("{}: no node of {}, as in {}, has an edge in {}; spell the names alike in both",
                            files.test.place, shown_path(files.test.path), split.nodes->describe(split.test[0]),
                            shown_path(files.train.path)));
}

// The dataset's options, with its file of names located.
ReadOptions read_options(const Experiment& experiment, const Dataset& dataset) {
  ReadOptions options = dataset.options;
  if (!dataset.names.path.empty()) options.names = locate(experiment, dataset.names);
  options.needs_times = experiment.split.method == SplitPlan::Method::temporal && dataset.splits.empty();
  return options;
}

}  // namespace

void DatasetReader::hash_names(const Dataset& dataset) const {
  if (dataset.names.path.empty()) return;
  const std::filesystem::path path = locate(experiment, dataset.names);
  const auto known = hashes.by_path().find(path);
  hashes.add(dataset.names, path,
             known == hashes.by_path().end() ? hash_bytes(read_bytes(path, resources)) : known->second);
}

Network DatasetReader::network(const Dataset& dataset) const {
  const std::filesystem::path path = locate(experiment, dataset.file);
  verify_checksum(dataset.file, path, resources);
  LoadedNetwork loaded = in_experiment(
      dataset.file, true, [&] { return read_network(path, read_options(experiment, dataset), resources); });
  hashes.add(dataset.file, path, loaded.hash);
  notes(loaded.note);
  for (const std::string& warning : loaded.warnings) notes(warning);
  return std::move(loaded.network);
}

Split DatasetReader::given_split(const Dataset& dataset, const GivenSplit& files) const {
  const auto path_of = [&](const DataFile& file) { return file.path.empty() ? file.path : locate(experiment, file); };
  const SplitFiles paths{path_of(files.train), path_of(files.test), path_of(files.negatives), path_of(files.nodes)};
  SplitListing read = in_experiment(
      files.train, true, [&] { return read_split_files(paths, read_options(experiment, dataset), resources); });
  Listing& all = read.listing;
  const std::map<std::string, std::string> hash_at(read.hashes.begin(), read.hashes.end());
  for (const DataFile* file : {&files.train, &files.test, &files.negatives, &files.nodes}) {
    if (!file->path.empty()) hashes.add(*file, path_of(*file), hash_at.at(path_of(*file)));
  }
  const std::vector<std::string> warnings = warnings_of(all, paths.train);
  std::vector<Part> parts{{&files.train, "training edge", read.sizes[0]}, {&files.test, "test edge", read.sizes[1]}};
  if (read.sizes.size() > 2)
    parts.push_back({paths.negatives.empty() ? &files.test : &files.negatives, "negative", read.sizes[2]});

  Split split;
  split.nodes = number_nodes(all.listed, resources);
  Pairs& pairs = all.listed.pairs;
  for (std::size_t i = parts.size() - 1; i > 0; --i) {
    const auto first = pairs.end() - static_cast<std::ptrdiff_t>(parts[i].listed);
    parts[i].edges = EdgeList(Pairs(first, pairs.end()), resources, &parts[i].dropped);
    pairs.erase(first, pairs.end());
  }
  parts[0].edges = EdgeList(std::move(pairs), resources, &parts[0].dropped);
  std::string note =
      fmt::format("{}: {}; {}", shown_path(files.train.path), joined(all.how),
                  counted(split.nodes->count(), "node") + (split.nodes->bipartite() ? " of two kinds" : ""));
  Dropped dropped;
  for (const Part& part : parts) {
    dropped = {dropped.loops + part.dropped.loops, dropped.repeats + part.dropped.repeats};
    note += ", " + counted(part.edges.size(), part.role);
  }
  for (std::size_t b = 1; b < parts.size(); ++b) {
    for (std::size_t a = 0; a < b; ++a) refuse_overlap(*split.nodes, parts[a], parts[b], resources);
  }
  split.train = graph_of(split.nodes->count(), parts[0].edges, resources);
  split.test = std::move(parts[1].edges);
  refuse_strangers(split, files);
  if (parts.size() > 2) split.negatives = std::move(parts[2].edges);
  notes(note + describe(dropped));
  for (const std::string& warning : warnings) notes(warning);
  return split;
}

}  // namespace kith
