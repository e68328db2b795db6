// What a run gathers for its report alone: networks' statistics, curves and diagnostics.
#pragma once

#include <kith/experiment/results.hpp>

namespace kith {

// How many of a case's splits keep their curves and diagnostics, so that memory and files stay bounded. Cases count
// from 0.
std::size_t detailed_splits(const Experiment& experiment, std::size_t case_number);

// Drops the details of every point but those that stand for their labels.
void keep_shown_details(const Experiment& experiment, CaseResults& results);

NetworkFacts facts_of(const Network& network, const Resources& resources);

}  // namespace kith
