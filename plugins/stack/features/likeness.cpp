#include "likeness.hpp"

#include <bit>
#include <utility>

namespace stack {

using kith::Node;

LikenessMeter::LikenessMeter(kith::Graph graph, Node hub, std::span<const float> all_squares)
    : graph_(graph), all_squares_(all_squares), marks_(graph.nodes()) {
  for (Node x = 0; x < graph.nodes(); ++x)
    marks_[x] = {0, 0, 0,
                 static_cast<std::uint16_t>(graph.degree(x) > std::min(hub, greatest_hub) ? 0 : graph.degree(x))};
}

void LikenessMeter::mark(std::span<const Node> first_steps, std::uint32_t first_turn) {
  const std::uint32_t turn = ++turn_;
  std::uint64_t bit = 1;
  for (const Node u : first_steps) {
    for (const Node z : graph_.neighbours(u).first(marks_[u].degree)) {
      Mark& own = marks_[z];
      own.first_steps = (own.turn == turn ? own.first_steps : 0) | bit;
      own.common = static_cast<std::uint16_t>((own.turn >= first_turn ? own.common : 0) + 1);
      own.turn = turn;
    }
    bit <<= 1U;
  }
}

void LikenessMeter::add_first_steps(std::span<const Node> first_steps, Node target, Likeness& likeness) const {
  std::array<std::uint64_t, std::bit_width(greatest_hub)> digits{};  // of 64 counters, the lowest first
  std::uint64_t ones = 0, twos = 0, reached = 0;
  std::size_t used = 2;
  for (const Node z : graph_.neighbours(target).first(marks_[target].degree)) {
    const Mark own = marks_[z];
    std::uint64_t carry = own.first_steps & -static_cast<std::uint64_t>((own.turn == turn_) & (own.degree != 0));
    reached |= carry;
    carry &= std::exchange(ones, ones ^ carry);
    carry &= std::exchange(twos, twos ^ carry);
    for (std::size_t digit = 2; carry != 0; used = std::max(used, ++digit))
      carry &= std::exchange(digits[digit], digits[digit] ^ carry);
  }
  digits[0] = ones;
  digits[1] = twos;
  for (; reached != 0; reached &= reached - 1) {
    const auto bit = static_cast<unsigned>(std::countr_zero(reached));
    Node common = 0;
    for (std::size_t digit = 0; digit < used; ++digit) common |= static_cast<Node>(digits[digit] >> bit & 1U) << digit;
    const Node u = first_steps[bit];
    likeness.add(jaccard(common, marks_[u].degree, marks_[target].degree), all_squares_[u]);
  }
}

void LikenessMeter::measure(std::span<const kith::Pair> pairs, Both* results) {
  std::fill_n(results, pairs.size(), Both{});
  if (turn_ > UINT32_MAX - greatest_hub) {
    for (Mark& own : marks_) own.turn = 0;
    turn_ = 0;
  }
  const Node x = pairs[0].source;
  const std::span<const Node> around = graph_.neighbours(x).first(marks_[x].degree);
  const std::uint32_t first_turn = turn_ + 1;
  for (std::size_t first = 0; first < around.size(); first += 64) {
    const std::span<const Node> some = around.subspan(first, std::min<std::size_t>(64, around.size() - first));
    mark(some, first_turn);
    for (std::size_t i = 0; i < pairs.size(); ++i) add_first_steps(some, pairs[i].target, results[i][1]);
  }
  std::array<Node, greatest_hub + 1> marked;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (results[i][1].values[0] == 0) continue;
    std::size_t count = 0;
    for (const Node z : graph_.neighbours(pairs[i].target)) {
      marked[count] = z;
      count += (marks_[z].turn >= first_turn) & (marks_[z].degree != 0);
    }
    Likeness likeness;
    for (const Node z : std::span(marked).first(count))
      likeness.add(jaccard(marks_[z].common, marks_[z].degree, marks_[x].degree), all_squares_[z]);
    results[i][0] = likeness;
  }
}

}  // namespace stack
