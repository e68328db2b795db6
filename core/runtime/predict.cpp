#include <kith/runtime/predict.hpp>

#include <numeric>

#include "top_scanner.hpp"

namespace kith {
namespace {

class Scanners {
 public:
  explicit Scanners(const Search& search) : search_(search), scanners_(search.index.resources().threads) {}

  TopScanner& of(unsigned worker) {
    if (!scanners_[worker]) scanners_[worker] = std::make_unique<TopScanner>(search_);
    return *scanners_[worker];
  }

  // Scans whole rows, in the index's order, and calls done(scanner, places in `nodes`) after each batch.
  template <class Done>
  void scan_rows(std::span<const Node> nodes, Done&& done) {
    std::vector<Node> places(nodes.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::sort(places, {}, [&](Node place) { return search_.index.position_of(nodes[place]); });
    for_row_stretches(
        search_.index.resources(), static_cast<Node>(nodes.size()), [&](Node begin, Node end, unsigned worker) {
          for (; begin < end; begin += KITH_MAX_SOURCES) {
            const auto batch = std::span(places).subspan(begin, std::min<Node>(KITH_MAX_SOURCES, end - begin));
            std::array<Node, KITH_MAX_SOURCES> sources{};
            for (std::size_t lane = 0; lane < batch.size(); ++lane) sources.at(lane) = nodes[batch[lane]];
            of(worker).scan({sources.data(), batch.size()}, false);
            done(of(worker), batch);
          }
        });
  }

  std::vector<Prediction> best_of_all() {
    Shortlist merged(search_.count, search_.floor);
    for (const auto& scanner : scanners_) {
      if (!scanner) continue;
      for (const Prediction& prediction : scanner->list(0).take()) merged.offer(prediction);
    }
    return merged.take();
  }

 private:
  const Search& search_;
  std::vector<std::unique_ptr<TopScanner>> scanners_;
};

void require_room(const Search& search) {
  require_memory(96 * static_cast<double>(search.count), search.index.resources().memory, "so many predictions");
}

}  // namespace

std::vector<Prediction> top_pairs(const PreparedIndex& index, std::size_t count, const Edges& excluded) {
  if (index.has_classes()) {
    // Which of a row's pairs are far is known only from the whole row.
    std::vector<Node> all(index.graph().nodes());
    std::iota(all.begin(), all.end(), 0);
    return top_pairs_of(index, all, count, excluded);
  }
  const Search search(index, Scope::each_pair_once, count, excluded);
  require_room(search);
  Scanners scanners(search);
  for_row_stretches(index.resources(), count == 0 ? 0 : index.graph().nodes(),
                    [&](Node begin, Node end, unsigned worker) { scanners.of(worker).scan_earlier(begin, end); });
  return scanners.best_of_all();
}

std::vector<Prediction> top_pairs_of(const PreparedIndex& index, std::span<const Node> nodes, std::size_t count,
                                     const Edges& excluded) {
  if (count == 0) return {};
  Search search(index, Scope::chosen_rows, count, excluded);
  require_room(search);
  search.chosen.resize(index.graph().nodes());
  for (const Node x : nodes) search.chosen[x] = true;
  Scanners scanners(search);
  scanners.scan_rows(nodes, [](TopScanner& /*scanner*/, std::span<const Node> /*places*/) {});
  return scanners.best_of_all();
}

void top_for_each_node(const PreparedIndex& index, std::span<const Node> nodes, std::size_t count,
                       const Edges& excluded, const std::function<void(std::span<const Prediction>)>& take) {
  if (count == 0) return;
  const Search search(index, Scope::each_node, std::min<std::size_t>(count, index.graph().nodes()), excluded);
  Scanners scanners(search);
  // Results wait in memory until their turn, so only a window of nodes is worked on at a time.
  const std::size_t window = std::clamp<std::size_t>(2'000'000 / search.count, KITH_MAX_SOURCES, 65'536);
  for (std::size_t first = 0; first < nodes.size(); first += window) {
    std::vector<std::vector<Prediction>> lists(std::min(window, nodes.size() - first));
    scanners.scan_rows(nodes.subspan(first, lists.size()), [&](TopScanner& scanner, std::span<const Node> places) {
      for (unsigned lane = 0; lane < places.size(); ++lane) lists[places[lane]] = scanner.list(lane).take();
    });
    for (const std::vector<Prediction>& list : lists) take(list);
  }
}

}  // namespace kith
