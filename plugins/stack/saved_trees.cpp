// XGBoost saves each tree as arrays of numbers with an entry for each node, so no general JSON parser is needed. Its
// text dump would be shorter to read, but follows the program's locale.
#include <charconv>

#include "boosting.hpp"

namespace stack {
namespace {

kith::Error unreadable() { return kith::failure("stack cannot read the trees of this version of XGBoost"); }

// Every array under this key, in order.
template <class Number>
std::vector<std::vector<Number>> arrays_named(std::string_view json, const std::string& key) {
  const std::string opening = '"' + key + "\":[";
  const char* const end = json.data() + json.size();
  std::vector<std::vector<Number>> arrays;
  for (std::size_t at = json.find(opening); at != std::string_view::npos; at = json.find(opening, at + 1)) {
    std::vector<Number>& array = arrays.emplace_back();
    for (const char* next = json.data() + at + opening.size() - 1; *next != ']';) {
      const auto [stop, error] = std::from_chars(next + 1, end, array.emplace_back());
      if (error != std::errc() || stop == end) throw unreadable();
      next = stop;
    }
  }
  return arrays;
}

struct SavedTrees {
  std::vector<std::vector<int>> left, right;  // −1 at a leaf
  std::vector<std::vector<std::uint32_t>> feature;
  std::vector<std::vector<float>> value;  // a threshold, or a leaf's output
  std::vector<std::vector<double>> gain;

  void copy(std::size_t tree, std::size_t node, unsigned depth, BoostedTrees& into) const {
    if (left[tree].at(node) < 0) return into.forest.add_leaf(value.at(tree).at(node));
    if (depth == Forest::deepest) throw unreadable();
    copy(tree, left[tree][node], depth + 1, into);
    copy(tree, right.at(tree).at(node), depth + 1, into);
    const std::uint32_t tested = feature.at(tree).at(node);
    into.gains.at(tested) += gain.at(tree).at(node);
    into.forest.add_split(tested, value.at(tree).at(node));
  }
};

}  // namespace

BoostedTrees read_trees(std::string_view json, std::size_t features) {
  const SavedTrees saved{arrays_named<int>(json, "left_children"), arrays_named<int>(json, "right_children"),
                         arrays_named<std::uint32_t>(json, "split_indices"),
                         arrays_named<float>(json, "split_conditions"), arrays_named<double>(json, "loss_changes")};
  BoostedTrees trees{{}, std::vector<double>(features)};
  for (std::size_t tree = 0; tree < saved.left.size(); ++tree) {
    saved.copy(tree, 0, 0, trees);
    trees.forest.end_tree();
  }
  return trees;
}

}  // namespace stack
