// The exact best pairs, without keeping the scores of the rest.
//
// Each thread scans rows (top_scanner.hpp) and keeps the best that it has met (shortlist.hpp). Once that list is full,
// its last score is a bar, and a vector comparison discards nearly all of each later row (selection.hpp). An index may
// skip the rows that cannot reach the bar, so the hubs, whose pairs tend to score highest, go first. Far pairs are in
// no row: they are offered class by class, best first, until they fail the bar. Ties are broken by the nodes' numbers,
// so the order is total, and the threads' lists merge into the same answer however the rows were shared. Pairs that
// score 0 are passed over, and put in only if the list goes on below them (list_order.hpp).
#include <kith/runtime/top_lists.hpp>

#include <numeric>

#include "list_order.hpp"

namespace kith {
namespace {

// A scanner for each thread.
class Scanners {
 public:
  // `waiting` is the predictions that the caller holds.
  Scanners(const Search& search, const Resources& resources, double waiting)
      : search_(search),
        job_(search.index.budget().fit(resources, sizeof(Prediction) * waiting + 16.0 * search.index.graph().nodes(),
                                       bytes_for_each(search), "so many predictions")),
        scanners_(job_.resources().threads) {}

  Job& job() { return job_; }

  TopScanner& of(unsigned worker) {
    if (!scanners_[worker]) scanners_[worker] = std::make_unique<TopScanner>(search_);
    return *scanners_[worker];
  }

  // Scans whole rows, and calls done(scanner, places in `nodes`) after each batch.
  template <class Done>
  void scan_rows(std::span<const Node> nodes, Done&& done) {
    for_row_batches(search_.index, job_, nodes,
                    [&](std::span<const Node> sources, std::span<const Node> places, unsigned worker) {
                      of(worker).scan(sources, false);
                      done(of(worker), places);
                    });
  }
  void scan_rows(std::span<const Node> nodes) {
    scan_rows(nodes, [](TopScanner& /*scanner*/, std::span<const Node> /*places*/) {});
  }

  // Empties the lists of every thread and process into one, with `earlier`, which may hold the same pairs.
  std::vector<Prediction> best_of_all(std::span<const Prediction> earlier = {}) {
    std::vector<Prediction> found;
    for (const auto& scanner : scanners_) {
      if (scanner) std::ranges::copy(scanner->list(0).take(), std::back_inserter(found));
    }
    Pairs known;
    for (const Prediction& prediction : earlier) known.push_back(prediction.pair);
    std::sort(known.begin(), known.end());
    Shortlist merged(search_.count, {{0, 0}, -HUGE_VAL}, search_.index.vector_bits());
    for (const Prediction& prediction : job_.executor().gather(std::move(found))) {
      if (prediction.score != 0 && !std::binary_search(known.begin(), known.end(), prediction.pair))
        merged.offer(prediction);
    }
    for (const Prediction& prediction : earlier) merged.offer(prediction);
    const std::span<const Prediction> best = merged.take();
    return {best.begin(), best.end()};
  }

  // Of the one list that all scanners share.
  std::optional<std::uint64_t> negatives() {
    std::uint64_t all = 0;
    for (const auto& scanner : scanners_) {
      if (scanner) all += scanner->take_negatives(0).value_or(0);
    }
    job_.executor().sum({&all, 1});
    return search_.counts_negatives() ? std::optional(all) : std::nullopt;
  }

 private:
  static double bytes_for_each(const Search& search) {
    const double lists = search.scope == Scope::each_node ? KITH_MAX_SOURCES : 1;
    return 3 * sizeof(Prediction) * lists * static_cast<double>(search.count) + 4.0 * search.index.graph().nodes();
  }

  const Search& search_;
  Job job_;
  std::vector<std::unique_ptr<TopScanner>> scanners_;
};

// The rows of the hubs give a first bar, below which most other rows may be skipped unseen.
void set_bar_from_hubs(Search& search, const Resources& resources) {
  const PreparedIndex& index = search.index;
  const Graph graph = index.graph();
  if (index.reach().distance() != 2 || graph.nodes() < 10'000) return;
  std::vector<Node> hubs;
  for (Node x = 0; x < graph.nodes(); ++x) {
    if (std::uint64_t{graph.degree(x)} * graph.nodes() > 16 * graph.edges()) hubs.push_back(x);
  }
  std::ranges::sort(hubs, std::greater<>(),
                    [&](Node x) { return std::pair(graph.degree(x), index.reach().position_of(x)); });
  hubs.resize(std::min<std::size_t>(hubs.size(), graph.nodes() / 1000));
  Scanners scanners(search, resources, 0);
  scanners.job().run("scoring the hubs' pairs", hubs.size(), [&](std::uint64_t hub, unsigned worker) {
    const Node position = index.reach().position_of(hubs[hub]);
    scanners.of(worker).scan_earlier(position, position + 1);
  });
  const std::vector<Prediction> best = scanners.best_of_all();
  // Just below the last, whose score may come out with other low bits in a batch of rows.
  if (best.size() == search.count) search.bar.score = best.back().score - 1e-9 * std::abs(best.back().score);
}

// Which of a row's pairs are far is known only from the whole row, so this takes only the rows that have a chance.
std::vector<Prediction> with_far_pairs(Search& search, std::vector<Prediction> best, const Resources& resources) {
  search.scope = Scope::later_pairs;
  std::vector<unsigned> classes(search.index.reach().class_count());
  std::iota(classes.begin(), classes.end(), 0);
  std::ranges::stable_sort(classes, std::greater<>(), [&](unsigned of) { return search.far.best_for(of); });
  Scanners scanners(search, resources, 2.0 * static_cast<double>(search.count));
  const auto has_chance = [&](Node x) {
    return best.size() < search.count ||
           ranks_before({{x, x}, search.far.best_for(search.index.reach().class_of(x))}, best.back());
  };
  std::vector<Node> rows;
  std::size_t enough = 64;
  const auto scan = [&] {
    scanners.scan_rows(rows);
    best = scanners.best_of_all(best);
    rows.clear();
    enough *= 2;
  };
  for (const unsigned node_class : classes) {
    for (const Node x : search.far.members[node_class]) {
      if (!has_chance(x)) break;
      rows.push_back(x);
      if (rows.size() == enough) scan();
    }
  }
  scan();
  return best;
}

}  // namespace

std::vector<Prediction> top_pairs(const PreparedIndex& index, std::size_t count, const EdgeList& excluded,
                                  const Resources& resources) {
  if (count == 0) return {};
  Search search(index, Scope::each_pair_once, count, excluded, resources);
  std::vector<Prediction> best;
  std::optional<std::uint64_t> negatives;
  if (index.reach().has_near_pairs()) {
    set_bar_from_hubs(search, resources);
    Scanners scanners(search, resources, 4.0 * static_cast<double>(search.count));
    for_row_stretches(scanners.job(), index.graph().nodes(),
                      [&](Node begin, Node end, unsigned worker) { scanners.of(worker).scan_earlier(begin, end); });
    best = scanners.best_of_all();
    negatives = scanners.negatives();
  }
  if (index.reach().has_classes()) best = with_far_pairs(search, std::move(best), resources);
  level_ties(best);
  if (best.empty() || best.back().score > 0) return best;
  std::vector<Node> all(index.graph().nodes());
  std::iota(all.begin(), all.end(), 0);
  place_zeros(best, search, count, all, negatives);
  return best;
}

std::vector<Prediction> top_pairs_of(const PreparedIndex& index, std::span<const Node> nodes, std::size_t count,
                                     const EdgeList& excluded, const Resources& resources) {
  if (count == 0) return {};
  Search search(index, Scope::chosen_rows, count, excluded, resources);
  search.chosen.resize(index.graph().nodes());
  for (const Node x : nodes) search.chosen[x] = true;
  Scanners scanners(search, resources, 4.0 * static_cast<double>(search.count));
  scanners.scan_rows(nodes);
  std::vector<Prediction> best = scanners.best_of_all();
  level_ties(best);
  place_zeros(best, search, count, nodes, std::nullopt);
  return best;
}

void top_for_each_node(const PreparedIndex& index, std::span<const Node> nodes, std::size_t count,
                       const EdgeList& excluded, const Resources& resources,
                       const std::function<void(std::span<const Prediction>)>& take) {
  if (count == 0) return;
  const Search search(index, Scope::each_node, std::min<std::size_t>(count, index.graph().nodes()), excluded,
                      resources);
  // Results wait in memory until their turn, so only a window of nodes is worked on at a time.
  const std::size_t window =
      std::min(nodes.size(), std::clamp<std::size_t>(2'000'000 / search.count, KITH_MAX_SOURCES, 32'768));
  Scanners scanners(search, resources, static_cast<double>(window * search.count));
  Buffer<Prediction> lists(window * search.count);
  Buffer<std::uint64_t> sizes, negatives;
  for (std::size_t first = 0; first < nodes.size(); first += window) {
    sizes.assign(std::min(window, nodes.size() - first), 0);
    negatives.assign(sizes.size(), 0);
    scanners.job().begin_part(static_cast<double>(first) / static_cast<double>(nodes.size()),
                              static_cast<double>(sizes.size()) / static_cast<double>(nodes.size()));
    resources.executor->clear(std::as_writable_bytes(std::span(lists)));
    scanners.scan_rows(nodes.subspan(first, sizes.size()), [&](TopScanner& scanner, std::span<const Node> places) {
      for (unsigned lane = 0; lane < places.size(); ++lane) {
        const std::span<Prediction> best = scanner.list(lane).take();
        level_ties(best);
        std::ranges::copy(best, &lists[places[lane] * search.count]);
        sizes[places[lane]] = best.size();
        negatives[places[lane]] = scanner.take_negatives(lane).value_or(0);
      }
    });
    resources.executor->sum(sizes);
    resources.executor->sum(negatives);
    resources.executor->merge(std::span(lists));
    for (std::size_t place = 0; place < sizes.size(); ++place) {
      const std::span<const Prediction> list(&lists[place * search.count], sizes[place]);
      if (list.empty() || list.back().score > 0) {
        take(list);
        continue;
      }
      std::vector<Prediction> ordered(list.begin(), list.end());
      place_zeros(ordered, search, count, nodes.subspan(first + place, 1),
                  search.counts_negatives() ? std::optional(negatives[place]) : std::nullopt);
      take(ordered);
    }
  }
}

}  // namespace kith
