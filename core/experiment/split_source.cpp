#include "split_source.hpp"

#include <kith/io/files.hpp>
#include <kith/runtime/generate.hpp>
#include <kith/runtime/text.hpp>
#include <kith/sdk/random.hpp>

#include <fmt/format.h>

#include "given_split.hpp"
#include "record.hpp"

namespace kith {

SplitSource::SplitSource(const Experiment& experiment, Resources resources, Notes notes)
    : experiment_(experiment), resources_(std::move(resources)), notes_(std::move(notes)) {
  const auto identify = [&](const DataFile& file) {
    contents_[&file] = file.path.empty()
                           ? ""
                           : fmt::format("{} {}", file.path.filename().string(), hashes_.at(locate(experiment, file)));
  };
  for (const Dataset& dataset : experiment.datasets) {
    if (!dataset.names.path.empty()) {
      const std::filesystem::path path = locate(experiment, dataset.names);
      if (!hashes_.contains(path)) add_hash(path, hash_bytes(read_bytes(path, resources_)), true);
    }
    if (!dataset.file.path.empty()) {
      std::shared_ptr<const Network> network = read_file(dataset, true);
      if (has_room_for(network->edges.size())) networks_[&dataset] = std::move(network);
    }
    for (const GivenSplit& files : dataset.splits) {
      std::shared_ptr<const Split> split = given_split(dataset, files, true);
      most_nodes_[&dataset] = std::max(most_nodes_[&dataset], split->nodes->count());
      if (has_room_for(split->train.view().edges())) given_[&files] = std::move(split);
      for (const DataFile* file : {&files.train, &files.test, &files.negatives, &files.nodes}) identify(*file);
    }
    identify(dataset.file);
    identify(dataset.names);
  }
}

// A file that is too large to keep is read again, and its cells must not be filed under another's hash.
void SplitSource::add_hash(const std::filesystem::path& path, const std::string& hash, bool first_time) {
  if (first_time) hashes_.try_emplace(path, hash);
  if (hashes_.at(path) != hash) throw failure(shown_path(path) + " changed during the run; run the experiment again");
}

SplitIdentity SplitSource::identity_of(const Case& of, unsigned split, LibraryHashes& libraries) const {
  const Dataset& dataset = *of.dataset;
  const SplitPlan& plan = experiment_.split;
  const unsigned each = splits_per_network(of);
  std::vector<std::string> parts{std::to_string(experiment_.seed), dataset.name, reading_record(dataset.options),
                                 contents_.at(&dataset.names), contents_.at(&dataset.file)};
  if (dataset.splits.empty()) {
    parts.push_back(fmt::format("{} {} {} {} {} {}", static_cast<int>(plan.method), plan.folds, of.test,
                                plan.keep_connected, (split - 1) / each, (split - 1) % each));
  } else {
    const GivenSplit& files = dataset.splits[split - 1];
    for (const DataFile* file : {&files.train, &files.test, &files.negatives, &files.nodes})
      parts.push_back(contents_.at(file));
    parts.push_back(seed_name(dataset, files));
  }
  if (const auto& sample = experiment_.negatives)
    parts.push_back(fmt::format("{} {}", sample->count, static_cast<int>(sample->like)));
  const Plugin* const generator = dataset.generator.plugin;
  if (generator != nullptr) {
    parts.push_back(generator->name() + " " + generator->describe(dataset.generator.points[of.generator_point]));
    parts.push_back(libraries.of(*generator));
  }
  return {hash_bytes(joined(parts, "\n")), generator == nullptr || !parts.back().empty()};
}

// The first network is always kept, as it is needed first.
bool SplitSource::has_room_for(std::size_t edges) {
  const bool fits =
      edges_kept_ == 0 || edges_kept_ + edges <= std::min<std::size_t>(5'000'000, resources_.memory / 100);
  if (fits) edges_kept_ += edges;
  return fits;
}

void SplitSource::note_once(const std::string& line) {
  const std::lock_guard lock(mutex_);
  if (noted_.insert(line).second) notes_(line);
}

std::shared_ptr<const Network> SplitSource::read_file(const Dataset& dataset, bool first_time) {
  const std::filesystem::path path = locate(experiment_, dataset.file);
  verify_checksum(dataset.file, path, resources_);
  LoadedNetwork loaded = in_experiment(
      dataset.file, true, [&] { return read_network(path, read_options(experiment_, dataset), resources_); });
  if (first_time) {
    note_once(loaded.note);
    for (const std::string& warning : loaded.warnings) note_once(warning);
  }
  add_hash(path, loaded.hash, first_time);
  return std::make_shared<const Network>(std::move(loaded.network));
}

std::shared_ptr<const Split> SplitSource::given_split(const Dataset& dataset, const GivenSplit& files,
                                                      bool first_time) {
  if (const auto kept = given_.find(&files); kept != given_.end()) return kept->second;
  LoadedSplit loaded = read_given_split(experiment_, dataset, files, resources_);
  if (first_time) {
    note_once(loaded.note);
    for (const std::string& warning : loaded.warnings) note_once(warning);
  }
  for (const auto& [path, hash] : loaded.hashes) add_hash(path, hash, first_time);
  const std::uint64_t seed = derive_seed(derive_seed(experiment_.seed, dataset.name), seed_name(dataset, files));
  if (!loaded.split.negatives) add_negatives(loaded.split, seed, dataset.name);
  return std::make_shared<const Split>(std::move(loaded.split));
}

// Splits in folders of their own may all have one file name, and must not all draw the same negatives.
std::string SplitSource::seed_name(const Dataset& dataset, const GivenSplit& files) const {
  std::string name = files.train.path.filename();
  if (std::ranges::count(dataset.splits, name,
                         [](const GivenSplit& other) { return other.train.path.filename().string(); }) == 1)
    return name;
  return fmt::format("{} {} {}", name, hashes_.at(locate(experiment_, files.train)),
                     hashes_.at(locate(experiment_, files.test)));
}

std::uint64_t SplitSource::network_seed(const Case& of, unsigned repeat) const {
  const Grid& grid = of.dataset->generator;
  const std::uint64_t seed = derive_seed(experiment_.seed, of.dataset->name);
  if (grid.plugin == nullptr) return seed;
  return derive_seed(seed, fmt::format("{} #{}", grid.plugin->describe(grid.points[of.generator_point]), repeat));
}

std::uint64_t SplitSource::seed_of(const Case& of, unsigned split, std::string_view purpose) const {
  const unsigned each = splits_per_network(of);
  const std::vector<GivenSplit>& given = of.dataset->splits;
  const std::string name =
      given.empty() ? std::to_string((split - 1) % each) : seed_name(*of.dataset, given[split - 1]);
  return derive_seed(network_seed(of, (split - 1) / each), fmt::format("{} of {}", purpose, name));
}

std::shared_ptr<const Network> SplitSource::network_of(const Case& of, unsigned repeat) {
  const Dataset& dataset = *of.dataset;
  if (!dataset.splits.empty()) {
    const std::shared_ptr<const Split> split = given_split(dataset, dataset.splits[0], false);
    Network whole{split->nodes, edges_of(split->train.view())};
    whole.edges.insert(whole.edges.end(), split->test.begin(), split->test.end());
    simplify(whole.edges, whole.nodes->count(), resources_);
    return std::make_shared<const Network>(std::move(whole));
  }
  if (dataset.generator.plugin == nullptr)
    return networks_.contains(&dataset) ? networks_[&dataset] : read_file(dataset, false);
  const Spec spec{dataset.generator.plugin, dataset.generator.points[of.generator_point]};
  Network network = generate(spec, network_seed(of, repeat), resources_);
  return std::make_shared<const Network>(dataset.options.giant ? giant_component(network) : std::move(network));
}

void SplitSource::add_negatives(Split& split, std::uint64_t seed, const std::string& whose) {
  if (!experiment_.negatives) return;
  const auto [count, like] = *experiment_.negatives;
  require_memory(100 * static_cast<double>(std::min(count, split.non_edges())), resources_.memory,
                 "the sampled negatives");
  split.negatives = sample_negatives(split, count, like, seed, resources_);
  if (split.negatives->size() == count) return;
  note_once(fmt::format("{}: {} asked for; using {}, since there are no more", whose,
                        counted(count, "negative was", "negatives were"),
                        counted(split.negatives->size(), "non-edge")));
}

std::shared_ptr<const Split> SplitSource::make_split(const Case& of, const Network& network, unsigned repeat,
                                                     unsigned place) {
  const SplitPlan& plan = experiment_.split;
  const auto seed = [&](unsigned shuffle) {
    return derive_seed(network_seed(of, repeat), fmt::format("shuffle {}", shuffle));
  };
  const std::string whose = of.title();
  Split split;
  switch (plan.method) {
    case SplitPlan::Method::kfold:
      split = kfold_split(network, place % plan.folds, plan.folds, seed(place / plan.folds));
      break;
    case SplitPlan::Method::holdout:
      split = holdout_split(network, of.test, plan.keep_connected, seed(place));
      break;
    case SplitPlan::Method::temporal:
      split = temporal_split(network, of.test);
      note_once(fmt::format("{}: {} and {} among the {} of the training period; dropped {} with a newer node", whose,
                            counted(split.train.view().edges(), "training edge"),
                            counted(split.test.size(), "test edge"), counted(split.nodes->count(), "node"),
                            counted(split.dropped, "test edge")));
  }
  add_negatives(split, seed_of(of, repeat * splits_per_network(of) + place + 1, "negatives"), whose);
  return std::make_shared<const Split>(std::move(split));
}

Split SplitSource::validation_split(const Case& of, unsigned number, const Split& outer) const {
  const Network train{outer.nodes, edges_of(outer.train.view()), outer.train_times};
  const double share = experiment_.tuning.value().validation;
  const bool keep_connected = experiment_.split.keep_connected && of.dataset->splits.empty();
  Split inner = train.times.empty() ? holdout_split(train, share, keep_connected, seed_of(of, number, "validation"))
                                    : temporal_split(train, share);
  if (outer.negatives) {
    const NegativeSample sample =
        experiment_.negatives.value_or(NegativeSample{outer.negatives->size(), Sampling::uniform});
    inner.negatives =
        sample_negatives(inner, sample.count, sample.like, seed_of(of, number, "validation negatives"), resources_);
  }
  return inner;
}

void SplitSource::visit_all(unsigned count, Node nodes, bool concurrently,
                            const std::function<void(unsigned, const Resources&)>& visit) const {
  // As many splits run at once as could each go dense within its share of the budget.
  const double worst_bytes = 24.0 * nodes * nodes + 1e8;
  const double at_once = concurrently ? std::min<double>({1.0 * count, 1.0 * resources_.threads,
                                                          static_cast<double>(resources_.memory) / worst_bytes})
                                      : 1;
  const unsigned teams = std::max(1U, static_cast<unsigned>(at_once));
  const unsigned together = teams == 1 ? 0 : count / teams * teams;
  Resources share = resources_.with_threads(resources_.threads / teams);
  if (teams > 1) share.memory = resources_.memory / 10 * 9 / teams;  // the rest is for what they have in common
  std::vector<char> is_done(count);
  parallel_for(resources_.with_threads(teams), together, [&](std::uint64_t place, unsigned /*worker*/) {
    try {
      visit(static_cast<unsigned>(place), share);
      is_done[place] = 1;
    } catch (const NeedsWholeBudget&) {
      // It waits until it can run alone.
    }
  });
  for (unsigned place = 0; place < count; ++place) {
    resources_.stop_if_cancelled();
    if (is_done[place] == 0) visit(place, resources_);
  }
}

void SplitSource::for_each_split(const Case& of, bool concurrently, const Visit& visit,
                                 const std::function<void(const Network&)>& inspect) {
  const Dataset& dataset = *of.dataset;
  if (!dataset.splits.empty()) {
    if (inspect) inspect(*network_of(of, 0));
    return visit_all(of.splits, most_nodes_[&dataset], concurrently, [&](unsigned place, const Resources& share) {
      visit(
          place + 1, [&] { return given_split(dataset, dataset.splits[place], false); }, share);
    });
  }
  const unsigned each = splits_per_network(of);
  for (unsigned repeat = 0; repeat < dataset.repeats; ++repeat) {
    std::shared_ptr<const Network> network;
    kith_error error{};
    kith_status status = KITH_OK;
    const auto load = [&] {
      if (!network && status == KITH_OK) status = guarded(&error, [&] { network = network_of(of, repeat); });
      return network != nullptr;
    };
    // Otherwise the network waits until a split of it is wanted.
    if (concurrently && each > 1 && resources_.threads > 1) load();
    if (inspect && repeat == 0 && load()) inspect(*network);
    visit_all(each, network ? network->nodes->count() : 0, concurrently, [&](unsigned place, const Resources& share) {
      const Make make = [&] {
        return load() ? make_split(of, *network, repeat, place) : throw Error(status, error.message);
      };
      visit(repeat * each + place + 1, make, share);
    });
  }
}

}  // namespace kith
