#pragma once

#include <array>

#include "header.hpp"

namespace kith {

// How a table's rows are to be read.
struct Layout {
  Dialect dialect;
  Header header;
  const char* data = nullptr;  // where the first row of data begins
  std::array<std::size_t, 2> nodes{0, 1};
  std::size_t width = 2;     // of the header, or else of the widest row sampled
  bool guessed = false;      // the user did not choose the node columns, so rows that contradict the guess are errors
  bool numbered = false;     // every node sampled is a number
  bool text_extras = false;  // further columns hold words, and not only numbers

  // A column by name, or by position from 1.
  std::size_t column(const Text& text, const std::string& wanted) const;
  std::string column_title(std::size_t column) const;
};

// Throws if the nodes' columns are unclear, or if the text is no edge list.
Layout find_layout(const Text& text, const Sample& sample, const ReadOptions& options, const Fields& wanted);

}  // namespace kith
