#pragma once

#include "layout.hpp"

namespace kith {

enum class Verdict { edge_list, adjacency_matrix, adjacency_list, unclear };

// Whether the contents of a table of three or more `used` columns bear out that the first two hold its nodes.
Verdict judge_columns(const Text& text, const Layout& layout, std::span<const std::size_t> used, bool bipartite);

}  // namespace kith
