#pragma once

#include <kith/detail/sparse/product.hpp>
#include <kith/detail/walk/schedule.hpp>
#include <kith/detail/walk/walk_graph.hpp>

namespace kith::walk {

// Up to sixteen walks that list the nodes that they have reached, so a step costs only the edges that it crosses.
class SparseWalk {
 public:
  SparseWalk(const WalkGraph& walked, Simd simd)
      : walked_(walked), product_(walked.graph(), simd), frontier_(simd), spare_(simd) {}

  // The walks of one step. Each lane's totals are kept only at the nodes below its limit.
  void start(std::span<const Node> sources, std::span<const Node> limits, unsigned layers) {
    count_ = sources.size();
    std::copy(limits.begin(), limits.end(), limits_.begin());
    for (std::size_t lane = 0; lane < count_; ++lane)
      reached_[lane] = {walked_.graph().neighbours(sources[lane]), walked_.graph().weights(sources[lane]).data()};
    if (totals_.size() < layers) totals_.resize(layers, spare_);
    for (RowList& total : totals_) total.clear();
  }

  std::span<const Terms> frontier() const { return {reached_.data(), count_}; }
  // It has no rows before its first addition.
  const RowList& total(unsigned layer) const { return totals_[layer]; }

  // Gets ready for one more step, to the nodes below `limit`, and returns the edges that it crosses. If nobody will
  // read its frontier, a lone addition is made on the way.
  std::uint64_t plan_step(Node limit, std::span<const Schedule::Addition> additions, bool is_last) {
    additions_ = additions;
    adds_on_the_way_ = is_last && additions.size() == 1;
    for (std::size_t lane = 0; lane < count_; ++lane) reached_[lane].limit = is_last ? limits_[lane] : limit;
    SparseProduct::Formula formula = adds_on_the_way_ ? formula_for(additions[0]) : SparseProduct::Formula{};
    formula.through = walked_.through();
    return product_.start(frontier(), formula);
  }

  void step() {
    if (adds_on_the_way_) return finish_into(totals_[additions_[0].layer]);
    finish_into(frontier_);
    for (std::size_t lane = 0; lane < count_; ++lane) reached_[lane] = frontier_.terms(lane, limits_[lane]);
    for (const Schedule::Addition addition : additions_) add(addition);
  }

  // Calls use(value_at), where value_at(node) is the value of one lane's walk at any node. Only after a step.
  template <class Use>
  void look_up(std::size_t lane, Use&& use) {
    product_.look_up(reached_[lane], use);
  }

 private:
  SparseProduct::Formula formula_for(Schedule::Addition addition) const {
    return {.coefficient = addition.coefficient, .plus = addition.fresh ? nullptr : &totals_[addition.layer]};
  }

  void add(Schedule::Addition addition) {
    RowList& total = totals_[addition.layer];
    if (addition.fresh) {
      total.clear();
      for (const Terms& row : frontier()) total.append(row.nodes, row.values, {.limit = row.limit});
      return;
    }
    SparseProduct::Formula formula = formula_for(addition);
    formula.crosses_edges = false;
    product_.start(frontier(), formula);
    finish_into(total);
  }

  void finish_into(RowList& list) {
    product_.finish(spare_);
    std::swap(list, spare_);
  }

  const WalkGraph& walked_;
  SparseProduct product_;
  std::size_t count_ = 0;
  std::array<Node, lanes> limits_{};
  std::array<Terms, lanes> reached_;
  RowList frontier_, spare_;
  std::vector<RowList> totals_;
  std::span<const Schedule::Addition> additions_;
  bool adds_on_the_way_ = false;
};

}  // namespace kith::walk
