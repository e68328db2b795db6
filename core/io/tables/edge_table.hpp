// The steps that edge lists and lists of pairs share.
#pragma once

#include "edge_rows.hpp"

namespace kith {

// What the options say about the header.
HeaderHints header_hints(const ReadOptions& options);

// Takes the node columns from the options, or else from the table. Returns the readings to ask about, if it has
// several.
std::vector<Remedy> settle_node_columns(Layout& layout, const ReadOptions& options);
Question unclear_columns(const Layout& layout, std::vector<Remedy> remedies);

// The options' conditions, and nothing else.
RowPlan plan_of_conditions(const Layout& layout, const ReadOptions& options);
std::optional<std::size_t> column_among(const Layout& layout, std::initializer_list<std::string_view> names);

// Reads the rows, and says which role each column had.
Listing read_table(const Layout& layout, const RowPlan& plan, const ReadOptions& options, const Resources& resources);

}  // namespace kith
