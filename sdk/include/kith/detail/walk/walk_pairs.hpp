// The sums of a Schedule for listed pairs.
#pragma once

#include <kith/detail/overlap.hpp>
#include <kith/detail/walk/walker.hpp>

namespace kith::walk {

class PairWalks {
 public:
  PairWalks(const WalkGraph& walked, const Numbering& numbering, const Schedule& schedule, Simd simd)
      : walked_(walked), numbering_(numbering), schedule_(schedule), simd_(simd) {}

  // Calls take(group, sums) for each of the schedule's groups, with a sum for each of the batch's pairs.
  template <class Take>
  void sum(Walker& walker, const SourceBatch& batch, std::span<const Pair> pairs, Take&& take) {
    ends_.clear();
    for (const auto [x, y] : pairs.first(batch.first_pair[batch.count]).subspan(batch.first_pair[0]))
      ends_.push_back({numbering_.walked(x), numbering_.walked(y)});
    const std::size_t count = ends_.size();
    grow(weights_, count);
    grow(sums_, count * schedule_.layers());
    const bool meets = meeting_is_cheaper(batch);
    if (!meets) start(walker, batch);
    for (unsigned length = 2; length <= schedule_.longest(); ++length) {
      const Schedule::Step& step = schedule_.at(length);
      if (!meets && length < schedule_.longest()) walker.step({}, 0);
      if (step.additions.empty()) continue;
      meets ? meet(length) : read(walker, batch, length);
      for (const auto [layer, coefficient, fresh] : step.additions) {
        double* const sums = &sums_[layer * count];
        for (std::size_t i = 0; i < count; ++i) sums[i] = (fresh ? 0 : sums[i]) + coefficient * weights_[i];
      }
      for (const Schedule::Group& group : step.finished) take(group, &sums_[group.layer * count]);
    }
  }

 private:
  // A walk serves all of a source's pairs. Where those are few, short walks are better found from both ends.
  bool meeting_is_cheaper(const SourceBatch& batch) const {
    if (schedule_.longest() != 3) return schedule_.longest() == 2;
    const Graph graph = walked_.graph();
    const std::uint64_t typical = 2 * graph.edges() / graph.nodes();
    std::uint64_t meeting = 0;
    for (const auto [x, y] : ends_) {
      const Node own = graph.degree(x);
      const Node other = walked_.behind().degree(y);
      const bool turns = !walked_.is_one_way() && own > other;
      meeting += (turns ? other : own) * costs::meeting(typical + (turns ? own : other));
    }
    std::uint64_t walking = 0;
    for (std::size_t lane = 0; lane < batch.count; ++lane)
      walking += graph.degree(numbering_.walked(batch.sources[lane])) * costs::walking(typical);
    return meeting < walking;
  }

  void meet(unsigned length) {
    const Graph graph = walked_.graph();
    const auto through = [&](Node z) { return walked_.through(z); };
    const bool is_plain = !walked_.is_one_way() && !graph.weighted();
    const auto two_steps = [&](Node x, Node y) {
      return is_plain ? overlap(graph, x, y, simd_, through) : overlap(graph, x, walked_.behind(), y, through);
    };
    for (Pair& pair : ends_) {
      if (!walked_.is_one_way() && graph.degree(pair.source) > graph.degree(pair.target))
        std::swap(pair.source, pair.target);
      __builtin_prefetch(graph.neighbours(pair.source).data());
      __builtin_prefetch(walked_.behind().neighbours(pair.target).data());
    }
    for (std::size_t i = 0; length == 3 && i < ends_.size(); ++i) graph.prefetch_paths({&ends_[i].source, 1});
    for (std::size_t i = 0; i < ends_.size(); ++i) {
      const auto [x, y] = ends_[i];
      weights_[i] = length == 2 ? two_steps(x, y) : 0;
      if (length == 2) continue;
      for (std::size_t step = 0; step < graph.degree(x); ++step) {
        const Node z = graph.neighbours(x)[step];
        if (const double rest = two_steps(z, y); rest != 0) weights_[i] += graph.weight(x, step) * through(z) * rest;
      }
    }
  }

  void start(Walker& walker, const SourceBatch& batch) const {
    std::array<Node, lanes> sources{};
    std::array<Node, lanes> limits{};
    for (std::size_t lane = 0; lane < batch.count; ++lane) sources[lane] = numbering_.walked(batch.sources[lane]);
    limits.fill(std::ranges::max(ends_, {}, &Pair::target).target + 1);
    walker.start({sources.data(), batch.count}, {limits.data(), batch.count}, schedule_.longest(), 0);
  }

  // The last step is taken at the targets only.
  void read(Walker& walker, const SourceBatch& batch, unsigned length) {
    for (std::size_t lane = 0; lane < batch.count; ++lane) {
      walker.look_up(lane, [&](const auto& value_at) {
        for (std::size_t i = batch.first_pair[lane]; i < batch.first_pair[lane + 1]; ++i) {
          const std::size_t place = i - batch.first_pair[0];
          const Node y = ends_[place].target;
          weights_[place] = length == schedule_.longest() ? walked_.arriving(y, value_at) : value_at(y);
        }
      });
    }
  }

  const WalkGraph& walked_;
  const Numbering& numbering_;
  const Schedule& schedule_;
  Simd simd_;
  std::vector<Pair> ends_;
  Buffer<double> weights_, sums_;
};

}  // namespace kith::walk
