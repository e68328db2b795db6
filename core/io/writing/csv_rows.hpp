#pragma once

#include <kith/io/table_writer.hpp>

namespace kith {

// One cell, quoted if need be.
void append_csv(std::string& out, std::string_view text);

// Replaces `out` with the rows [begin, end) of TableWriter::pair_rows.
void format_csv_rows(const Nodes& nodes, std::span<const Pair> pairs, std::span<const std::span<const double>> columns,
                     std::size_t begin, std::size_t end, Buffer<char>& out);

}  // namespace kith
