#pragma once

#include <kith/experiment/results.hpp>

#include "split_source.hpp"

namespace kith {

// Of a cell that has no value. Throws if the cause is a cancellation.
inline Outcome outcome_of(kith_status status, std::string reason) {
  if (status == KITH_CANCELLED) throw cancellation();
  const bool skipped = status == KITH_UNDEFINED || status == KITH_NO_MEMORY;
  return {skipped ? Outcome::Status::skipped : Outcome::Status::failed, unset, std::move(reason)};
}

// One split of one case. It is made only once a cell has to be computed on it.
struct Trial {
  const Case& of;
  unsigned number;
  SplitIdentity identity;
  SplitSource::Make make;
  Resources resources;
  bool detailed = false;  // whether its cells keep curves and diagnostics
  bool for_validation = false;

  std::shared_ptr<const Split> made = nullptr;
  Outcome refusal = {};
  double training_edges = unset, test_edges = unset;

  bool is_refused() const { return refusal.status != Outcome::Status::unvisited; }

  // Null if there is none, for the reason in `refusal`.
  const Split* split() {
    if (made || is_refused()) return made.get();
    kith_error error{};
    const kith_status status = guarded(&error, [&] { require_something_to_rank(*(made = make())); });
    if (status == KITH_OK) {
      training_edges = static_cast<double>(made->train.view().edges());
      test_edges = static_cast<double>(made->test.size());
    } else {
      made = nullptr;
      refusal = outcome_of(status, error.message);
    }
    return made.get();
  }
};

}  // namespace kith
