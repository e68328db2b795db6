#include "splitter.hpp"

#include <kith/runtime/text.hpp>
#include <kith/sdk/random.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace kith {

Split Splitter::split(const PlannedCase& of, const Network& network, unsigned number) const {
  const unsigned place = of.place_of(number);
  const SplitPlan& plan = experiment.split;
  const auto seed = [&](unsigned shuffle) {
    return derive_seed(seeds.of_network(of, of.repeat_of(number)), fmt::format("shuffle {}", shuffle));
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
    case SplitPlan::Method::per_node:
      split = per_node_split(network, {of.test, plan.leave}, seed(place));
      break;
    case SplitPlan::Method::temporal:
      split = temporal_split(network, of.test);
      notes(fmt::format("{}: {} and {} among the {} of the training period; dropped {} with a newer node", whose,
                        counted(split.train.view().edges(), "training edge"), counted(split.test.size(), "test edge"),
                        counted(split.nodes->distinct(), "node"), counted(split.dropped, "test edge")));
  }
  add_negatives(split, seeds.of_split(of, number, "negatives"), whose);
  return split;
}

Split Splitter::split_training_edges(const PlannedCase& of, unsigned number, const Split& outer) const {
  if (!outer.validation.empty()) {
    Split given{outer.nodes, outer.train, outer.validation, outer.validation_negatives};
    given.edge_negatives = outer.validation_edge_negatives;
    return given;
  }
  const Network train = outer.training_network();
  const double share = experiment.tuning.value().validation;
  const SplitPlan plan = of.source->splits.empty() ? experiment.split : SplitPlan();
  const std::uint64_t seed = seeds.of_split(of, number, "validation");
  if (plan.method == SplitPlan::Method::per_node) return per_node_split(train, {share, plan.leave}, seed);
  return outer.is_temporal ? temporal_split(train, share) : holdout_split(train, share, plan.keep_connected, seed);
}

Split Splitter::validation_split(const PlannedCase& of, unsigned number, const Split& outer) const {
  Split inner = split_training_edges(of, number, outer);
  if (outer.negatives && !inner.negatives) {
    const NegativeSample sample =
        experiment.negatives.value_or(NegativeSample{outer.negatives->size(), Sampling::uniform});
    inner.negatives = sample_negatives(inner, sample.count, sample.like,
                                       seeds.of_split(of, number, "validation negatives"), resources);
  }
  return inner;
}

void Splitter::add_negatives(Split& split, std::uint64_t seed, const std::string& whose) const {
  if (!experiment.negatives) return;
  const auto [count, like] = *experiment.negatives;
  require_memory(100 * static_cast<double>(std::min(count, split.non_edges())), resources.memory,
                 "the sampled negatives");
  split.negatives = sample_negatives(split, count, like, seed, resources);
  if (split.negatives->size() == count) return;
  notes(fmt::format("{}: {} asked for; using {}, since there are no more", whose,
                    counted(count, "negative was", "negatives were"), counted(split.negatives->size(), "non-edge")));
}

}  // namespace kith
