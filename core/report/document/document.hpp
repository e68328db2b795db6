// What a report says, apart from how it is written. All text is plain: each format escapes it.
#pragma once

#include <optional>

#include "drawing/drawing.hpp"

namespace kith::report {

struct Cell {
  std::string text;
  std::string spread = {};  // after a ±
  std::string marks = {};   // raised
  std::string note = {};    // below, on the page only
  bool bold = false;
  std::string remark = {};  // in brackets, in every format
};

struct Table {
  std::string name;  // of its files; without one, it is on the page only
  std::string caption;
  std::vector<std::string> heads = {};
  std::vector<std::vector<Cell>> rows = {};  // each begins with its own head
  // For each column, `l` for names, `p` for prose or `r` for numbers. The last letter serves the columns after it.
  std::string alignment = "lr";

  char align(std::size_t column) const { return alignment[std::min(column, alignment.size() - 1)]; }
};

// Shown in this order.
struct Block {
  std::string heading = {};
  std::vector<std::string> paragraphs = {};
  std::string fold = {};  // if not empty, the rest is hidden behind these words
  std::optional<Table> table = {};
  std::optional<Figure> figure = {};
};

struct Section {
  std::string title;
  std::vector<Block> blocks = {};
};

struct Document {
  std::string title, subtitle;
  std::vector<Section> sections = {};  // the first is the answer
};

std::string html_of(const Document& document);
std::string markdown_of(const Table& table);
// Floats for booktabs: as many as it takes to fit a page.
std::string latex_of(const Table& table);

}  // namespace kith::report
