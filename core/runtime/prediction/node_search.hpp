#pragma once

#include "top_scanner.hpp"

namespace kith {

// One node's best pairs at a time, for any number of threads. Its scanners are kept, as each is as large as the graph.
class NodeSearch {
 public:
  explicit NodeSearch(const PreparedIndex& index) : index_(index) {}

  std::vector<Prediction> best_for(Node x, std::size_t count, const Resources& resources) const {
    std::vector<Prediction> best;
    if (count == 0) return best;
    scanners_.borrow([&] { return std::make_unique<TopScanner>(search(resources)); },
                     [&](const std::unique_ptr<TopScanner>& scanner) { best = scanner->best_for(x, count); });
    return best;
  }

 private:
  const Search& search(const Resources& resources) const {
    const std::lock_guard lock(mutex_);
    if (!search_) search_.emplace(index_, Scope::each_node, 1, EdgeList(), resources);
    return *search_;
  }

  const PreparedIndex& index_;
  mutable std::mutex mutex_;
  mutable std::optional<Search> search_;
  Pool<std::unique_ptr<TopScanner>> scanners_;
};

}  // namespace kith
