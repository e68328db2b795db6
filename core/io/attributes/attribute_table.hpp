// Files about the nodes: tables, Matrix Market, NumPy's .npy and word2vec's text.
#pragma once

#include <kith/runtime/names.hpp>

#include "bytes/source.hpp"

namespace kith {

inline constexpr Node max_attribute_columns = 10'000'000;

struct AttributeTable {
  std::string file, hash;
  std::string how;  // a phrase on how it was read
  SparseRows rows;
  Nodes::AttributeNames column_names;
  std::vector<std::string> names;   // of each row's node; none if the format only numbers its rows
  Node first_number = 0;            // from which it then counts
  std::vector<std::uint8_t> sides;  // of each row's node, 0 or 1, once they are known
  std::string node_column;          // its name
};

struct AttributeHints {
  bool are_vectors = false;  // so every cell is a number, and none is missing
  bool has_sides = false;    // a column named `side` is then no attribute
  std::function<bool(std::string_view)> is_node;
  std::string encoding = {};
};

AttributeTable read_attribute_file(const std::filesystem::path& path, const AttributeHints& hints,
                                   const Resources& resources);

// The readers that it chooses among.
AttributeTable read_attribute_table(const Text& text, const AttributeHints& hints, const Resources& resources);
AttributeTable read_npy(const Text& text, const Resources& resources);

// Throws past the limits.
void require_attributes_fit(const Text& text, double columns, double values, const Resources& resources);

}  // namespace kith
