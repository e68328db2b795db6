#include "datasets.hpp"

#include <kith/runtime/generate.hpp>

#include <algorithm>

namespace kith {

Datasets::Datasets(const Experiment& experiment, Resources resources, Notes notes, bool keeps_edge_data)
    : resources_(std::move(resources)),
      notes_(std::move(notes)),
      seeds_(experiment.seed, hashes_),
      reader_{experiment, resources_, notes_, hashes_, keeps_edge_data},
      splitter_{experiment, resources_, notes_, seeds_} {
  std::size_t kept = 0;
  // The first network is always kept, as it is needed first.
  const auto has_room_for = [&](std::size_t edges) {
    const bool fits = kept == 0 || kept + edges <= std::min<std::size_t>(5'000'000, resources_.memory / 100);
    if (fits) kept += edges;
    return fits;
  };
  for (const Dataset& dataset : experiment.datasets) {
    reader_.hash_names(dataset);
    if (dataset.network) {
      if (experiment.split.method == SplitPlan::Method::temporal && dataset.network->edges.times().empty())
        throw invalid(dataset.name + " has no times for a temporal split; name their column with `time`");
      networks_[&dataset] = dataset.network;
    }
    if (!dataset.file.path.empty()) {
      auto network = std::make_shared<const Network>(reader_.network(dataset));
      if (has_room_for(network->edges.size())) networks_[&dataset] = std::move(network);
    }
    for (const GivenSplit& files : dataset.splits) {
      std::shared_ptr<const Split> split = given_split(dataset, files);
      most_nodes_[&dataset] = std::max(most_nodes_[&dataset], split->nodes->count());
      if (has_room_for(split->train.view().edges())) given_[&files] = std::move(split);
    }
  }
}

std::shared_ptr<const Network> Datasets::network(const PlannedCase& of, unsigned repeat) const {
  const Dataset& dataset = *of.source;
  if (const auto kept = networks_.find(&dataset); kept != networks_.end()) return kept->second;
  if (!dataset.splits.empty()) {
    const std::shared_ptr<const Split> split = given_split(dataset, dataset.splits[0]);
    EdgeList whole(concatenated(edges_of(split->train.view()), split->held_out()), resources_);
    return std::make_shared<const Network>(Network{split->nodes, std::move(whole)});
  }
  if (dataset.generator.plugin == nullptr) return std::make_shared<const Network>(reader_.network(dataset));
  const Spec spec{dataset.generator.plugin, dataset.generator.points[of.generator_point]};
  Network network = generate(spec, seeds_.of_network(of, repeat), resources_);
  return std::make_shared<const Network>(dataset.options.giant ? giant_component(network) : std::move(network));
}

std::shared_ptr<const Split> Datasets::given_split(const Dataset& dataset, const GivenSplit& files) const {
  if (const auto kept = given_.find(&files); kept != given_.end()) return kept->second;
  Split split = reader_.given_split(dataset, files);
  if (!split.negatives) splitter_.add_negatives(split, seeds_.of_negatives(dataset, files), dataset.name);
  return std::make_shared<const Split>(std::move(split));
}

}  // namespace kith
