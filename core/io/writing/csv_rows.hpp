#pragma once

#include <kith/io/table_writer.hpp>

#include <array>

namespace kith {

inline constexpr std::size_t widest_number = 32;

// Writes numbers, and remembers their text: most indices give the same scores again and again.
class RecentNumbers {
 public:
  char* put(char* at, double value);

 private:
  static constexpr unsigned place_bits = 13;

  struct Entry {
    std::uint64_t bits = 0, size = 1;
    std::array<char, widest_number> text{'0'};
  };

  std::array<Entry, 1U << place_bits> entries_;
};

// One cell, quoted if need be.
void append_csv(std::string& out, std::string_view text);

// Replaces `out` with the rows [begin, end) of TableWriter::pair_rows.
void format_csv_rows(const Nodes& nodes, std::span<const Pair> pairs, std::span<const std::span<const double>> columns,
                     std::size_t begin, std::size_t end, RecentNumbers& numbers, Buffer<char>& out);

}  // namespace kith
