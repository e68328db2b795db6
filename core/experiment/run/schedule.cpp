#include "schedule.hpp"

#include <kith/runtime/ranking.hpp>

#include <algorithm>

namespace kith {
namespace {

// Calls visit(place, share of the resources). As many run at once as could each go dense within its share of the
// memory.
void share_out_splits(unsigned count, Node nodes, const Resources& resources, bool concurrently,
                      const std::function<void(unsigned, const Resources&)>& visit) {
  const double worst_bytes = 24.0 * nodes * nodes + 1e8;
  const double fitting =
      std::min({1.0 * count, 1.0 * resources.threads, static_cast<double>(resources.memory) / worst_bytes});
  const unsigned at_once = concurrently ? std::max(1U, static_cast<unsigned>(fitting)) : 1;
  const unsigned together = at_once == 1 ? 0 : count / at_once * at_once;
  Resources share = resources.with_threads(resources.threads / at_once);
  if (at_once > 1) share.memory = resources.memory / 10 * 9 / at_once;  // the rest is for what they have in common
  std::vector<char> is_done(count);
  parallel_for(resources.with_threads(at_once), together, [&](std::uint64_t place, unsigned /*worker*/) {
    try {
      visit(static_cast<unsigned>(place), share);
      is_done[place] = 1;
    } catch (const NeedsWholeBudget&) {
      // It waits until it can run alone.
    }
  });
  for (unsigned place = 0; place < count; ++place) {
    resources.stop_if_cancelled();
    if (is_done[place] == 0) visit(place, resources);
  }
}

}  // namespace

Outcome outcome_of(const Error& error) {
  if (error.status() == KITH_CANCELLED) throw cancellation();
  const bool skipped = error.status() == KITH_UNDEFINED || error.status() == KITH_NO_MEMORY;
  return {skipped ? Outcome::Status::skipped : Outcome::Status::failed, unset, error.what()};
}

const Split* SplitTask::split() {
  if (made || is_refused()) return made.get();
  if (const std::optional<Error> error = error_from([&] { require_something_to_rank(*(made = make())); })) {
    made = nullptr;
    refusal = outcome_of(*error);
  } else {
    training_edges = static_cast<double>(made->train.view().edges());
    test_edges = static_cast<double>(made->test.size());
  }
  return made.get();
}

void for_each_split(const Datasets& datasets, const PlannedCase& of, const Resources& resources, bool concurrently,
                    const std::function<void(SplitTask)>& visit, const std::function<void(const Network&)>& inspect) {
  const Dataset& dataset = *of.source;
  const bool given = !dataset.splits.empty();
  if (given && inspect) inspect(*datasets.network(of, 0));
  const unsigned each = of.splits_per_network();
  for (unsigned repeat = 0; repeat < dataset.repeats; ++repeat) {
    std::shared_ptr<const Network> network;
    std::optional<Error> error;
    const auto load = [&] {
      if (!network && !error) error = error_from([&] { network = datasets.network(of, repeat); });
      return network != nullptr;
    };
    // Otherwise the network waits until a split of it is wanted.
    if (!given && concurrently && each > 1 && resources.threads > 1) load();
    if (!given && inspect && repeat == 0 && load()) inspect(*network);
    const Node nodes = given ? datasets.most_nodes(dataset) : network ? network->nodes->count() : 0;
    share_out_splits(each, nodes, resources, concurrently, [&](unsigned place, const Resources& share) {
      const unsigned number = repeat * each + place + 1;
      const auto make = [&] {
        if (given) return datasets.given_split(dataset, dataset.splits[place]);
        if (!load()) throw Error(error.value());
        return std::make_shared<const Split>(datasets.splitter().split(of, *network, number));
      };
      visit({of, number, make, share, share.memory != resources.memory});
    });
  }
}

}  // namespace kith
