#pragma once

#include <kith/detail/entries.hpp>
#include <kith/runtime/top_lists.hpp>

#include <cmath>

namespace kith {

inline double below_its_ties(double score) { return score - std::abs(score) * 0x1p-39; }

// Keeps the best of what it is offered. Most offers fail one comparison with the bar. A short list takes the rest in
// order; in a long one they pile up, and the pile is cut back whenever it has doubled.
class Shortlist {
 public:
  // Only what ranks before `floor` is taken.
  Shortlist(std::size_t count, Prediction floor, Simd simd) : count_(count), floor_(floor), bar_(floor), simd_(simd) {}

  // For a list that is empty.
  void keep(std::size_t count) { count_ = count; }
  std::size_t count() const { return count_; }
  bool empty() const { return size_ == 0; }
  // Whether it keeps its entries in order, and so always knows its last.
  bool is_short() const { return count_ <= most_in_order; }
  // No lower score can be among the best.
  double bar() const { return below_its_ties(bar_.score); }
  // Whether nothing that ranks after this could be among the best.
  bool is_full_by(const Prediction& prediction) const { return !ranks_before(prediction, bar_); }

  // False if it cannot be among the best.
  bool offer(Prediction prediction) {
    if (!ranks_before(prediction, bar_)) return false;
    is_short() ? insert(prediction) : pile_up(prediction);
    return true;
  }
  // The scores are finite, and the lists have space for 15 more.
  void offer_row(Node source, Entries row);

  // Raises the bar as far as it can go.
  void settle();
  // Best first, and valid until the next offer. Leaves the list as new.
  std::span<Prediction> take();

 private:
  static constexpr std::size_t most_in_order = 32;

  void insert(Prediction prediction) {
    grow(kept_, size_ + 1);
    std::size_t place = size_;
    for (; place > 0 && ranks_before(prediction, kept_[place - 1]); --place) kept_[place] = kept_[place - 1];
    kept_[place] = prediction;
    size_ = std::min(size_ + 1, count_);
    if (size_ == count_) bar_ = kept_[size_ - 1];
  }
  void pile_up(Prediction prediction);

  std::size_t count_;
  Prediction floor_, bar_;
  Simd simd_;
  std::size_t size_ = 0;
  Buffer<Prediction> kept_;
};

}  // namespace kith
