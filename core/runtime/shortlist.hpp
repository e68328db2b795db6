#pragma once

#include <kith/runtime/predict.hpp>

#include <algorithm>

namespace kith {

// Keeps the best of what it is offered. Most offers fail one comparison with the bar; the rest pile up, and the pile
// is cut back whenever it has doubled.
class Shortlist {
 public:
  // Nothing at or below `floor` is taken.
  Shortlist(std::size_t count, double floor) : count_(count), floor_{{0, 0}, floor}, bar_(floor_) {}

  // For a list that is empty.
  void keep(std::size_t count) { count_ = count; }
  double bar() const { return bar_.score; }

  // False if it cannot be among the best.
  bool offer(Prediction prediction) {
    if (!ranks_before(prediction, bar_)) return false;
    kept_.push_back(prediction);
    if (kept_.size() >= 2 * count_) cut();
    return true;
  }

  // Best first. Leaves the list as new.
  std::vector<Prediction> take() {
    if (kept_.size() > count_) cut();
    std::sort(kept_.begin(), kept_.end(), Order());
    std::vector<Prediction> best = kept_;
    kept_.clear();
    bar_ = floor_;
    return best;
  }

 private:
  struct Order {
    bool operator()(const Prediction& a, const Prediction& b) const { return ranks_before(a, b); }
  };

  void cut() {
    std::nth_element(kept_.begin(), kept_.begin() + static_cast<std::ptrdiff_t>(count_ - 1), kept_.end(), Order());
    kept_.resize(count_);
    bar_ = kept_.back();
  }

  std::size_t count_;
  Prediction floor_, bar_;
  std::vector<Prediction> kept_;
};

}  // namespace kith
