#include "row_scanner.hpp"

#include <kith/detail/batches.hpp>

#include <algorithm>
#include <array>

namespace kith {
namespace {

bool all_below(std::span<const Node> targets, Node limit, Simd simd) {
  return with_lanes(simd, [=]<class L>(L) {
    typename L::Mask strays = 0;
    for (std::size_t i = 0; i < targets.size(); i += L::count)
      strays |= L::load(&targets[i], L::present(i, targets.size())) >= limit;
    return strays == 0;
  });
}

}  // namespace

RowScanner::RowScanner(const PreparedIndex& index, Graph excluded)
    : index_(index),
      excluded_(excluded),
      scratch_(index.scratch()),
      simd_(index.vector_bits()),
      marks_(index.graph().nodes() + 1, 0),
      first_side_(index.nodes().first_side()),
      put_in_(index.points()) {}

void RowScanner::scan(std::span<const Node> sources, bool earlier_only) {
  sources_ = sources;
  mark(earlier_only);
  try {
    if (index_.has_rows()) {
      scan_plugin_rows(earlier_only);
    } else if (reach().distance() != 1) {
      for (unsigned lane = 0; lane < sources.size(); ++lane) scan_pairs(lane, earlier_only);
    }
    finish_sources();
  } catch (...) {
    unmark();
    throw;
  }
  unmark();
}

void RowScanner::scan_earlier(Node begin, Node end) {
  std::array<Node, KITH_MAX_SOURCES> sources{};
  while (begin < end) {
    index_.poll();
    std::size_t count = 0;
    while (count < sources.size() && begin < end) sources[count++] = reach().node_at(begin++);
    scan({sources.data(), count}, true);
  }
}

void RowScanner::mark(bool earlier_only) {
  on_first_ = on_second_ = 0;
  for (unsigned lane = 0; lane < sources_.size(); ++lane) {
    const Node x = sources_[lane];
    const auto bit = static_cast<Lanes>(1U << lane);
    for (const Node y : index_.graph().neighbours(x)) marks_[y] |= bit;
    for (const Node y : excluded_for(excluded_, x)) marks_[y] |= bit;
    marks_[x] |= earlier_only ? static_cast<Lanes>(2U * bit - 1) : bit;
    marks_[index_.nodes().other_role(x)] |= bit;
    if (index_.nodes().bipartite()) (x < first_side_ ? on_first_ : on_second_) |= bit;
  }
}

auto RowScanner::pack_ruled_out(unsigned asking) const {
  return [=, marks = marks_.data(), first_side = first_side_, on_first = on_first_, on_second = on_second_]<class L>(
             L, const auto& some) KITH_IN_KERNEL {
    using Words = typename L::template Pack<Node>;
    return L::has_any(L::gather(marks, some) | L::select(some < first_side, Words(on_first), Words(on_second)), asking);
  };
}

std::size_t RowScanner::places_ruled_out(std::span<const Node> targets, unsigned asking, std::uint32_t* places) const {
  return with_lanes(simd_, [=, is_ruled_out = pack_ruled_out(asking)]<class L>(L) {
    return places_where<L>(targets.size(), places, [=](std::size_t i) KITH_IN_KERNEL {
      return is_ruled_out(L{}, L::load(&targets[i], L::present(i, targets.size())));
    });
  });
}

bool RowScanner::keep_candidates(std::span<const Node> targets, const double* scores, unsigned lane,
                                 EntryList& kept) const {
  unsigned faults = 0;
  kept.clear();
  kept.append_where(targets, scores,
                    [&faults, is_ruled_out = pack_ruled_out(1U << lane)]<class L>(L, const auto& some,
                                                                                  const auto& values) KITH_IN_KERNEL {
                      faults |= L::not_finite(values);
                      return L::all & ~((values == 0) | is_ruled_out(L{}, some));
                    });
  return faults == 0;
}

void RowScanner::unmark() {
  for (const Node x : sources_) {
    for (const Node y : index_.graph().neighbours(x)) marks_[y] = 0;
    for (const Node y : excluded_for(excluded_, x)) marks_[y] = 0;
    marks_[x] = marks_[index_.nodes().other_role(x)] = 0;
  }
}

void RowScanner::scan_plugin_rows(bool earlier_only) {
  static constexpr auto shielded = [](const kith_row_sink* sink, const auto& body) {
    RowScanner& scanner = *static_cast<RowScanner*>(sink->host_data);
    try {
      if (!scanner.thrown_) body(scanner);
    } catch (...) {
      scanner.thrown_ = std::current_exception();
    }
  };
  const kith_row_sink sink{
      .size = sizeof sink,
      .open = [](const kith_row_sink* self,
                 const kith_block* block) { shielded(self, [&](RowScanner& it) { it.open_checked(*block); }); },
      .put = [](const kith_row_sink* self, std::uint32_t point,
                const double* scores) { shielded(self, [&](RowScanner& it) { it.put_checked(point, scores); }); },
      .host_data = this};
  awaited_ = 0;
  thrown_ = nullptr;
  index_.score_rows(scratch_, sources_, earlier_only, sink, floor());
  if (thrown_) std::rethrow_exception(thrown_);
  require_block_complete();
}

void RowScanner::require_block_complete() const {
  if (awaited_ != 0)
    throw index_.plugin().misbehaviour("opens a block, and does not score it for every point of its group");
}

void RowScanner::open_checked(const kith_block& block) {
  require_block_complete();
  const Node nodes = index_.graph().nodes();
  if (block.target_count > nodes || block.target_count * block.source_count > UINT32_MAX)
    throw index_.plugin().misbehaviour("delivers a block with more targets than there are nodes, or over 2^32 scores");
  if (block.group >= reach().groups().size() || block.source_count == 0 ||
      std::uint64_t{block.first_source} + block.source_count > sources_.size() ||
      !all_below({block.targets, block.target_count}, nodes, simd_)) {
    throw index_.plugin().misbehaviour("delivers a block whose group, sources or targets do not exist");
  }
  block_ = block;
  ++blocks_;
  awaited_ = reach().groups()[block.group].size();
  open(block_);
}

void RowScanner::put_checked(unsigned point, const double* scores) {
  if (awaited_ == 0 || point >= index_.points() || reach().group_of(point) != block_.group ||
      std::exchange(put_in_[point], blocks_) == blocks_) {
    throw index_.plugin().misbehaviour("delivers scores that do not belong to the open block");
  }
  --awaited_;
  put(block_, point, scores);
}

void RowScanner::list_within_distance(Node x) {
  const Graph graph = index_.graph();
  nearby_.clear();
  if (reach().distance() == 0) {
    for (Node y = 0; y < graph.nodes(); ++y) nearby_.push_back(y);
    return;
  }
  is_nearby_.resize(graph.nodes());
  is_nearby_[x] = true;
  nearby_.push_back(x);
  std::size_t next = 0;
  for (unsigned distance = 0; distance < reach().distance() && next < nearby_.size(); ++distance) {
    for (const std::size_t end = nearby_.size(); next < end; ++next) {
      for (const Node y : graph.neighbours(nearby_[next])) {
        if (is_nearby_[y]) continue;
        is_nearby_[y] = true;
        nearby_.push_back(y);
      }
    }
  }
  for (const Node y : nearby_) is_nearby_[y] = false;
}

void RowScanner::scan_pairs(unsigned lane, bool earlier_only) {
  const Node x = sources_[lane];
  list_within_distance(x);
  std::erase_if(nearby_, [&](Node y) {
    return ((ruled_out(y) >> lane & 1U) != 0 && !also_wants({x, y})) ||
           (earlier_only && reach().position_of(y) > reach().position_of(x));
  });
  constexpr std::size_t piece = 4096;
  for (std::size_t start = 0; start < nearby_.size(); start += piece) {
    index_.poll();
    const std::size_t count = std::min(piece, nearby_.size() - start);
    pairs_.resize(count);
    for (std::size_t i = 0; i < count; ++i) pairs_[i] = {x, nearby_[start + i]};
    grow(scores_, count * index_.points());
    index_.score_pairs(scratch_, pairs_, scores_.data());
    for (unsigned group = 0; group < reach().groups().size(); ++group) {
      const kith_block block{sizeof block, group, lane, 1, count, &nearby_[start]};
      open(block);
      for (const unsigned point : reach().groups()[group]) put(block, point, &scores_[point * count]);
    }
  }
}

std::size_t places_passing(const double* tile, std::size_t rows, std::span<const double> bars, Simd simd,
                           std::uint32_t* places) {
  return with_lanes(simd, [=]<class L>(L) {
    const std::size_t width = bars.size();
    const std::size_t parts = L::count == KITH_MAX_SOURCES ? 1 : (width + L::count - 1) / L::count;
    std::array<typename L::template Pack<double>, KITH_MAX_SOURCES / L::count> least{};
    for (std::size_t part = 0; part < parts; ++part)
      least[part] = L::load(&bars[part * L::count], L::present(part * L::count, width));
    std::size_t count = 0;
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t part = 0, column = 0; part < parts; ++part, column += L::count) {
        const auto kept = L::passing(L::load(tile + row * width + column, L::present(column, width)), least[part]);
        if (kept == 0) continue;
        L::compress(places + count, L::counting_from(row * KITH_MAX_SOURCES + column), kept);
        count += L::count_of(kept);
      }
    }
    return count;
  });
}

void for_row_batches(const PreparedIndex& index, Job& job, std::span<const Node> nodes,
                     const std::function<void(std::span<const Node>, std::span<const Node>, unsigned)>& scan) {
  struct Row {
    Node position, place;
  };
  Buffer<Row> rows(nodes.size());
  for (Node place = 0; place < nodes.size(); ++place) rows[place] = {index.reach().position_of(nodes[place]), place};
  if (!std::ranges::is_sorted(rows, {}, &Row::position)) std::ranges::sort(rows, {}, &Row::position);
  for_row_stretches(job, static_cast<Node>(nodes.size()), [&](Node begin, Node end, unsigned worker) {
    for (; begin < end; begin += KITH_MAX_SOURCES) {
      index.poll();
      const std::size_t count = std::min<Node>(KITH_MAX_SOURCES, end - begin);
      std::array<Node, KITH_MAX_SOURCES> places{};
      std::array<Node, KITH_MAX_SOURCES> sources{};
      for (std::size_t lane = 0; lane < count; ++lane) sources[lane] = nodes[places[lane] = rows[begin + lane].place];
      scan({sources.data(), count}, {places.data(), count}, worker);
    }
  });
}

void for_row_stretches(Job& job, Node rows, const std::function<void(Node, Node, unsigned)>& scan) {
  const Node stretch = KITH_MAX_SOURCES * std::clamp<Node>(rows / 16'384, 1, 64);
  job.run("scoring every pair", (rows + stretch - 1) / stretch, [&](std::uint64_t task, unsigned worker) {
    const auto begin = static_cast<Node>(task * stretch);
    scan(begin, std::min(rows, begin + stretch), worker);
  });
}

}  // namespace kith
