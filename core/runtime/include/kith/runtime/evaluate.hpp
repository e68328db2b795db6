#pragma once

#include <kith/runtime/setup.hpp>
#include <kith/runtime/split.hpp>

namespace kith {

// Prepares an index on the training graph, ranks the test edges, and gives each metric's value under its name.
std::map<std::string, double> evaluate(const Split& split, std::string_view spec,
                                       const std::vector<std::string>& metrics = {"auc", "precision@100"},
                                       const Setup& setup = {});

}  // namespace kith
