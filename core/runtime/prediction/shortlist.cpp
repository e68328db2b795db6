#include "shortlist.hpp"

#include "selection.hpp"

namespace kith {
namespace {

constexpr auto in_order = [](const Prediction& a, const Prediction& b) { return ranks_before(a, b); };

}  // namespace

void Shortlist::offer_row(Node source, Entries row) {
  std::size_t next = 0;
  if (empty() && is_short()) {
    next = std::min(row.size(), row.size() <= few ? few : most_in_order);
    grow(kept_, few);
    sort_few(source, row.nodes.first(next), row.values.data(), simd_, kept_.data());
    size_ = std::min(next, count_);
    while (size_ > 0 && !ranks_before(kept_[size_ - 1], floor_)) --size_;
    if (size_ == count_) bar_ = kept_[size_ - 1];
  }
  for (; next < row.size(); ++next) offer({{source, row.nodes[next]}, row.values[next]});
}

void Shortlist::pile_up(Prediction prediction) {
  grow(kept_, size_ + 1);
  kept_[size_++] = prediction;
  if (size_ >= 2 * count_) settle();
}

void Shortlist::settle() {
  if (is_short() || size_ < count_) return;
  std::nth_element(kept_.data(), kept_.data() + count_ - 1, kept_.data() + size_, in_order);
  size_ = count_;
  bar_ = kept_[size_ - 1];
}

std::span<Prediction> Shortlist::take() {
  settle();
  if (!is_short()) std::sort(kept_.data(), kept_.data() + size_, in_order);
  bar_ = floor_;
  return {kept_.data(), std::exchange(size_, 0)};
}

}  // namespace kith
