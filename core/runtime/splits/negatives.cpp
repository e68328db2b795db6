#include <kith/runtime/split.hpp>
#include <kith/sdk/random.hpp>

#include <algorithm>
#include <cmath>

namespace kith {
namespace {

class Sampler {
 public:
  Sampler(const Split& split, Sampling sampling, std::uint64_t seed, const Resources& resources)
      : split_(split),
        resources_(resources.inner().with_threads(1)),
        test_(split.nodes->count(), split.held_out()),
        random_(seed) {
    const Nodes& nodes = *split.nodes;
    for (Node x = 0; x < nodes.count(); ++x) {
      const Node weight = sampling == Sampling::uniform ? 1 : split.train.view().degree(x) + test_.view().degree(x);
      weights_.push_back(weight);
      if (weight == 0) continue;
      Side& side = x < nodes.first_side() ? first_ : second_;
      side.nodes.push_back(x);
      side.urn.insert(side.urn.end(), weight, x);
    }
  }

  EdgeList sample(std::uint64_t count) {
    const std::uint64_t size = first_.nodes.size();
    const std::uint64_t pairs = split_.nodes->bipartite() ? size * second_.nodes.size() : size * (size - 1) / 2;
    // Rejection needs room to miss; without it, listing every pair costs no more than the edges and the sample do.
    const bool crowded =
        pairs / 4 <= count + split_.train.view().edges() + test_.view().edges() + (split_.nodes->directed() ? size : 0);
    return {crowded ? choose_among_all(count) : draw(count), resources_};
  }

 private:
  struct Side {
    Buffer<Node> nodes;
    Buffer<Node> urn;  // each node as often as it weighs
  };

  const Side& other_side() const { return split_.nodes->bipartite() ? second_ : first_; }
  bool is_ruled_out(Pair pair) const {
    return !split_.nodes->may_link(pair) || split_.train.view().linked(pair.source, pair.target) ||
           test_.view().linked(pair.source, pair.target);
  }

  // Each round draws as many pairs as are missing, so the sample is the first `count` distinct non-edges drawn.
  Pairs draw(std::uint64_t count) {
    const auto from = [this](const Side& side) { return side.urn[random_.below(side.urn.size())]; };
    Pairs sorted;
    while (sorted.size() < count) {
      resources_.stop_if_cancelled();
      Pairs drawn(count - sorted.size());
      for (Pair& pair : drawn) pair = {from(first_), from(other_side())};
      const auto before = std::ssize(sorted);
      for (const Pair pair : EdgeList(std::move(drawn), resources_)) {
        if (!is_ruled_out(pair) && !std::binary_search(sorted.begin(), sorted.begin() + before, pair))
          sorted.push_back(pair);
      }
      std::inplace_merge(sorted.begin(), sorted.begin() + before, sorted.end());
    }
    return sorted;
  }

  // The pairs whose exponential clocks ring first are a weighted sample (Efraimidis and Spirakis 2006).
  Pairs choose_among_all(std::uint64_t count) {
    std::vector<std::pair<double, Pair>> clocks;
    for (const Node x : first_.nodes) {
      resources_.stop_if_cancelled();
      for (const Node y : other_side().nodes) {
        if (y <= x || is_ruled_out({x, y})) continue;
        clocks.emplace_back(-std::log1p(-random_.uniform()) / weights_[x] / weights_[y], Pair{x, y});
      }
    }
    count = std::min<std::uint64_t>(count, clocks.size());
    std::nth_element(clocks.begin(), clocks.begin() + static_cast<std::ptrdiff_t>(count), clocks.end());
    Pairs chosen(count);
    for (std::size_t i = 0; i < count; ++i) chosen[i] = clocks[i].second;
    return chosen;
  }

  const Split& split_;
  Resources resources_;
  OwnedGraph test_;
  Random random_;
  Buffer<Node> weights_;
  Side first_, second_;
};

}  // namespace

EdgeList sample_negatives(const Split& split, std::uint64_t count, Sampling sampling, std::uint64_t seed,
                          const Resources& resources) {
  return Sampler(split, sampling, seed, resources).sample(count);
}

}  // namespace kith
