// What the trial of `predict` can do within its budget. Work is counted, so the plan is the same on every machine.
#pragma once

#include <kith/runtime/choose_index.hpp>

namespace kith {

inline constexpr unsigned trial_folds = 10;

struct TrialPlan {
  std::vector<Spec> specs;
  std::size_t nodes_asked = 0;  // in each round, for lists of each node
  unsigned rounds = 1;
};

// Notes in `choice`, which has the budget, what is tried and what is not.
TrialPlan plan_trial(const Network& network, std::span<const Contender> contenders, const Request& request,
                     Choice& choice, const Resources& resources);

// The seconds that an index which learns would take to score the candidates for an answer.
double seconds_to_rerank(const Network& network, const Request& request);

}  // namespace kith
