#pragma once

#include <kith/sdk/other_index.hpp>

#include <functional>

#include "calls.hpp"
#include "likeness.hpp"
#include "node_features.hpp"
#include "table.hpp"

namespace stack {

// Describes the non-edges of one graph, whose forms must outlive it. The columns are other indices' scores, then the
// ends' likeness to each other's neighbours, then the features of each end, and then combinations of those. The last
// column, nearness, is left to the caller.
class Features {
 public:
  // The part of the memory budget that it gives to other indices.
  static constexpr double memory_share = 0.6;

  // For one thread at a time.
  struct Scratch {
    explicit Scratch(const Features& features);

    Table table;
    std::vector<LikenessMeter> meters;
    kith::Pairs plain;                   // without direction: the pairs that are no edges there
    kith::Buffer<std::uint32_t> places;  // and where those are among all
    kith::Buffer<float> listed, rows;    // the columns up to the likeness, for all pairs; and other indices' rows
    std::vector<LikenessMeter::Both> likeness;
  };
  // Takes the table of the pairs from `first` on, and may change it.
  using Take = std::function<void(std::size_t first, Table& table)>;

  // Other indices may have `share` of the part that is theirs.
  Features(Threads threads, const Forms& forms, const Scope& scope, double share = 1);

  const std::vector<std::string>& names() const { return names_; }
  // The columns that are the scores of other indices come first.
  std::size_t indices() const { return indices_; }
  std::size_t column(const std::string& name) const;

  // Works on the calling thread. Adjacent pairs with one source share their walks and solves. If the pairs fill much of
  // the rows of up to 16 sources, name those in `whole_rows`.
  void describe(std::span<const kith::Pair> pairs, std::span<const kith::Node> whole_rows, Scratch& scratch,
                const Take& take) const;

 private:
  struct Called {
    Form form;
    kith::OtherIndex index;
  };
  struct Combination {
    enum class Kind { ratio, product, sum, difference, jaccard, resistance } kind;
    std::array<std::size_t, 3> of;
  };

  void name_combinations();
  void score_listed(const Called& called, std::span<const kith::Pair> pairs, const Scratch& scratch,
                    float* columns) const;
  void score_rows(const Called& called, std::span<const kith::Pair> pairs, std::span<const kith::Node> sources,
                  Scratch& scratch, float* columns) const;
  void measure_likeness(std::size_t meter, std::span<const kith::Pair> pairs, Scratch& scratch, float* columns) const;
  bool is_turned(kith::Pair pair) const;
  void add_ends(std::span<const kith::Pair> pairs, Table& table) const;
  void add_combinations(Table& table) const;

  kith::Host host_;
  const Forms& forms_;
  Scope scope_;
  NodeFeatures nodes_;
  std::vector<Called> called_;
  std::vector<Form> metered_;
  std::vector<Combination> combinations_;
  std::vector<std::string> names_;
  std::size_t indices_ = 0, listed_ = 0;  // where those columns end, and those of likeness
};

// The name of a node's feature at one end of a pair. End 0 has the lower degree, or is on the first side.
inline std::string of_end(const std::string& name, int end) { return name + (end == 0 ? " (x)" : " (y)"); }

}  // namespace stack
