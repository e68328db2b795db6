// The words that people name columns with.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kith {

using Fields = std::vector<std::string>;

// Two columns whose names differ in one telling word: source_id and target_id, protein1 and protein2.
struct NamedPair {
  std::size_t first, second;
  // 0: source and target themselves. 1: the rest of the names are words for nodes. 2: they are any words.
  int doubt;
  bool is_unmistakable;  // source and target, or from and to: words that are no nodes
};

// The least doubtful first.
std::vector<NamedPair> named_pairs(const Fields& names);

// Whether the field is made of words that name columns, such as "user_id", "Friend" or "weight".
bool is_column_word(std::string_view field);
// Whether it names something about an edge, such as "weight" or "date", and so no node.
bool names_a_value(std::string_view field);
// Whether it names the answer to be learned, as "label" and "class" do.
bool names_a_label(std::string_view field);
// The field's words, less a closing number or letter: what "node1" and "Node_2" share.
std::string stem_of(std::string_view field);
// Whether two columns' names speak of two kinds of thing: 3 for userId and movieId, 1 for any two different names, 0 if
// there are none, and -1 for source and target, or user and friend.
int signs_of_two_kinds(std::string_view first, std::string_view second);

// The column of this name, whatever its letter case, spaces and punctuation.
std::optional<std::size_t> column_named(const Fields& names, std::string_view wanted);

}  // namespace kith
