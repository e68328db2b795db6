#pragma once

#include <kith/detail/entries.hpp>
#include <kith/runtime/prepared_index.hpp>

#include <cmath>
#include <exception>

#include "support/memory_budget.hpp"

namespace kith {

// A graph of excluded pairs may have no nodes, so that the usual lack of them costs nothing.
inline std::span<const Node> excluded_for(const Graph& excluded, Node x) {
  return excluded.nodes() == 0 ? std::span<const Node>() : excluded.neighbours(x);
}

// One thread's way through an index's rows. It takes them from the cheapest form on offer, checks them against the
// ABI's rules, and hands them to a subclass, which can ask which pairs are candidates.
class RowScanner {
 public:
  // Pairs in `excluded` are no candidates, just as the index's own edges are none.
  RowScanner(const PreparedIndex& index, Graph excluded);
  RowScanner(const RowScanner&) = delete;
  RowScanner& operator=(const RowScanner&) = delete;
  virtual ~RowScanner() = default;

  // At most KITH_MAX_SOURCES sources; see kith_rows.
  void scan(std::span<const Node> sources, bool earlier_only);
  // The rows at these positions of the index's order, each pair from its later end.
  void scan_earlier(Node begin, Node end);

 protected:
  using Lanes = std::uint16_t;  // one bit for each source

  virtual void open(const kith_block& block) = 0;
  virtual void put(const kith_block& block, unsigned point, const double* scores) = 0;
  // Called once the sources' rows are all delivered.
  virtual void finish_sources() {}
  // Whether a pair that is no candidate is to be scored all the same, where the index gives no rows.
  virtual bool also_wants(Pair /*pair*/) const { return false; }
  // Scores below it are of no interest.
  virtual double floor() const { return -HUGE_VAL; }

  const PreparedIndex& index() const { return index_; }
  const PreparedIndex::Scratch& scratch() const { return scratch_; }
  const DeclaredReach& reach() const { return index_.reach(); }
  Node source(unsigned lane) const { return sources_[lane]; }
  unsigned source_count() const { return static_cast<unsigned>(sources_.size()); }
  // The sources for which `target` is no candidate.
  unsigned ruled_out(Node target) const { return marks_[target] | (target < first_side_ ? on_first_ : on_second_); }
  // Lists the places of the targets that are no candidates for one of `asking`. `places` has room for 16 more.
  std::size_t places_ruled_out(std::span<const Node> targets, unsigned asking, std::uint32_t* places) const;
  // Replaces `kept` with the entries that are candidates for this source and not 0, which may be its own. Returns
  // whether all are finite.
  bool keep_candidates(std::span<const Node> targets, const double* scores, unsigned lane, EntryList& kept) const;

 private:
  // The same as `ruled_out`, for the kernels: it tells which of a pack of targets are so for one of `asking`.
  auto pack_ruled_out(unsigned asking) const;
  void mark(bool earlier_only);
  void unmark();
  void scan_plugin_rows(bool earlier_only);
  void open_checked(const kith_block& block);
  void put_checked(unsigned point, const double* scores);
  void require_block_complete() const;
  void scan_pairs(unsigned lane, bool earlier_only);
  void list_within_distance(Node x);

  const PreparedIndex& index_;
  Graph excluded_;
  PreparedIndex::Scratch scratch_;
  std::span<const Node> sources_;
  Simd simd_;
  Buffer<Lanes> marks_;  // for each node, and one spare
  Node first_side_;
  Lanes on_first_ = 0, on_second_ = 0;  // in a bipartite network, the sources on each side

  kith_block block_{};
  std::size_t awaited_ = 0;            // points of the open block that are yet to come
  std::uint64_t blocks_ = 0;           // opened so far
  std::vector<std::uint64_t> put_in_;  // for each point, the last block that it came in
  std::exception_ptr thrown_;          // may not pass through the plugin

  Buffer<Node> nearby_;
  std::vector<bool> is_nearby_;
  Pairs pairs_;
  Buffer<double> scores_;
};

// For a tile with a bar for each column, lists row · KITH_MAX_SOURCES + column for the scores that pass as in
// EntryFilter. `places` has space for one row more. Returns how many.
std::size_t places_passing(const double* tile, std::size_t rows, std::span<const double> bars, Simd simd,
                           std::uint32_t* places);

// Calls scan(sources, places, worker) for batches of these nodes, in the index's order. `places` are theirs in `nodes`.
void for_row_batches(const PreparedIndex& index, Job& job, std::span<const Node> nodes,
                     const std::function<void(std::span<const Node>, std::span<const Node>, unsigned)>& scan);

// Calls scan(begin, end, worker) for stretches of [0, rows). Stretches begin at multiples of
// KITH_MAX_SOURCES, whatever the number of threads.
void for_row_stretches(Job& job, Node rows, const std::function<void(Node, Node, unsigned)>& scan);

}  // namespace kith
