#pragma once

#include <kith/sdk/buffer.hpp>
#include <kith/sdk/graph.hpp>
#include <kith/sdk/host.hpp>

#include <memory>

namespace kith {

// Another index, which the host prepares on any graph; see kith_other_indices. Make it in an index's constructor.
class OtherIndex {
 public:
  // `specs` are points of one index: {"hem k=2", "hem k=4"}. It may take `memory_share` of the caller's budget.
  // The graph's arrays must outlive it.
  OtherIndex(Host host, Graph graph, const std::vector<std::string>& specs, double memory_share = 0.5)
      : functions_(functions_of(host)), points_(specs.size()), other_(nullptr, functions_->close) {
    std::vector<const char*> texts;
    texts.reserve(specs.size());
    for (const std::string& spec : specs) texts.push_back(spec.c_str());
    const kith_graph view = graph.abi();
    const auto memory = static_cast<std::uint64_t>(memory_share * static_cast<double>(host.memory()));
    kith_other* other = nullptr;
    call_checked([&](kith_error* error) {
      return functions_->open(host.abi(), &view, texts.data(), static_cast<std::uint32_t>(texts.size()), memory, &other,
                              error);
    });
    other_.reset(other);
  }

  std::size_t points() const { return points_; }

  // result[point * pairs.size() + i], for non-edges of its graph. `parallel` is for the caller's constructor.
  Buffer<double> score(std::span<const Pair> pairs, bool parallel = false) const {
    Buffer<double> scores(points_ * pairs.size());
    call_checked([&](kith_error* error) {
      return functions_->score_pairs(other_.get(), pairs.data(), pairs.size(), parallel ? 1 : 0, scores.data(), error);
    });
    return scores;
  }

  // Writes scores[(point * sources.size() + s) * nodes + y], for up to 16 sources.
  void score_rows(std::span<const Node> sources, float* scores) const {
    if (functions_->size < offsetof(kith_other_indices, score_rows) + sizeof functions_->score_rows)
      throw failure("this Kith gives a plugin no rows of other indices; use one with plugin ABI 1.2 or later");
    call_checked([&](kith_error* error) {
      return functions_->score_rows(other_.get(), sources.data(), static_cast<std::uint32_t>(sources.size()), scores,
                                    error);
    });
  }

 private:
  static const kith_other_indices* functions_of(Host host) {
    const void* const found = host.abi()->extension(host.abi(), KITH_OTHER_INDICES);
    if (found == nullptr) throw failure("this host does not let a plugin call other indices");
    return static_cast<const kith_other_indices*>(found);
  }

  const kith_other_indices* functions_;
  std::size_t points_;
  std::unique_ptr<kith_other, void (*)(kith_other*)> other_;
};

}  // namespace kith
