#pragma once

#include <kith/runtime/prepared_index.hpp>
#include <kith/runtime/top_lists.hpp>

#include "drawing.hpp"

namespace kith::report {

// A ladder. The predicted link is its top rung, and each path behind it is one below.
Drawing path_diagram(const PreparedIndex& index, Prediction prediction, std::size_t row);

}  // namespace kith::report
