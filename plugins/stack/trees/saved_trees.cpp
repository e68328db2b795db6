// XGBoost saves each tree as arrays with an entry for each node. Its text dump would follow the program's locale.
#include <nlohmann/json.hpp>

#include "boosting.hpp"

namespace stack {
namespace {

kith::Error unreadable() { return kith::failure("stack cannot read the trees of this version of XGBoost"); }

void copy_subtree(const nlohmann::json& tree, std::size_t node, unsigned depth, std::size_t features, Forest& into) {
  const auto field = [&](const char* name) -> const nlohmann::json& { return tree.at(name).at(node); };
  const float value = field("split_conditions");  // a threshold, or a leaf's output
  if (field("left_children").get<int>() < 0) return into.add_leaf(value);
  if (depth == Forest::deepest) throw unreadable();
  copy_subtree(tree, field("left_children"), depth + 1, features, into);
  copy_subtree(tree, field("right_children"), depth + 1, features, into);
  const std::uint32_t feature = field("split_indices");
  if (feature >= features) throw unreadable();
  into.add_split(feature, value);
}

}  // namespace

Forest read_trees(std::string_view json, std::size_t features) try {
  const nlohmann::json saved = nlohmann::json::parse(json);
  Forest trees;
  for (const nlohmann::json& tree : saved.at("learner").at("gradient_booster").at("model").at("trees")) {
    copy_subtree(tree, 0, 0, features, trees);
    trees.end_tree();
  }
  return trees;
} catch (const nlohmann::json::exception&) {
  throw unreadable();
}

}  // namespace stack
