// In which order a case's splits are worked on, and how many at once.
#pragma once

#include <kith/results/results.hpp>
#include <kith/runtime/errors.hpp>

#include "cache/identity.hpp"
#include "data/datasets.hpp"

namespace kith {

// Of a cell that has no value. Throws if the cause is a cancellation.
Outcome outcome_of(const Error& error);

// Thrown by work on a split that ran out of its share of the memory. The split is visited again, alone.
struct NeedsWholeBudget {};

// The work on one split of one case. The split is made only once a cell has to be computed on it.
struct SplitTask {
  const PlannedCase& of;
  unsigned number;                                     // from 1
  std::function<std::shared_ptr<const Split>()> make;  // throws if the split cannot be made
  Resources resources;
  bool shares_memory = false;  // with other splits
  SplitIdentity identity = {};
  bool detailed = false;  // whether its cells keep curves and diagnostics
  bool for_validation = false;

  std::shared_ptr<const Split> made = nullptr;
  Outcome refusal = {};
  double training_edges = unset, test_edges = unset;

  bool is_refused() const { return refusal.is_visited(); }
  // Null if there is none, for the reason in `refusal`.
  const Split* split();
  // No result may depend on how many splits ran at once.
  void retry_alone_if_short(const Error& error) const {
    if (error.status() == KITH_NO_MEMORY && shares_memory) throw NeedsWholeBudget();
  }
};

// Calls `visit` for each split. With `concurrently`, small networks have a thread for each split. `inspect`, if given,
// sees the first network while it is at hand.
void for_each_split(const Datasets& datasets, const PlannedCase& of, const Resources& resources, bool concurrently,
                    const std::function<void(SplitTask)>& visit,
                    const std::function<void(const Network&)>& inspect = {});

}  // namespace kith
