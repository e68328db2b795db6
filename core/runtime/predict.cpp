#include <kith/runtime/predict.hpp>

#include <cmath>
#include <limits>
#include <numeric>

#include "row_scanner.hpp"
#include "shortlist.hpp"

namespace kith {
namespace {

// The far scores of an index with classes, arranged so that a row can take its best far pairs and stop.
struct FarScores {
  struct Against {
    double score;
    unsigned node_class;
  };

  explicit FarScores(const PreparedIndex& index) {
    if (!index.has_classes()) return;
    const unsigned classes = index.class_count();
    require_memory(16.0 * classes * classes, index.resources().memory, "the scores of the classes");
    members.resize(classes);
    for (Node x = 0; x < index.graph().nodes(); ++x) members[index.class_of(x)].push_back(x);
    std::vector<double> scores(classes);
    for (unsigned a = 0; a < classes; ++a) {
      index.score_classes(0, a, scores);
      std::vector<Against>& row = best_first.emplace_back();
      for (unsigned b = 0; b < classes; ++b) {
        if (!std::isfinite(scores[b]))
          throw index.misbehaviour("gives a pair of classes a score that is NaN or infinite");
        if (scores[b] != 0) row.push_back({scores[b], b});
      }
      std::ranges::stable_sort(row, std::greater<>(), &Against::score);
    }
  }

  std::vector<std::vector<Node>> members;  // of each class, ascending
  std::vector<std::vector<Against>> best_first;
};

enum class Scope {
  each_pair_once,  // the rows hold each pair once, from either end
  chosen_rows,     // whole rows into one list; a pair of two chosen nodes counts from the lower
  each_node,       // a list for each row
};

struct Search {
  Search(const PreparedIndex& prepared, Scope how, std::size_t most, const Edges& excluded_edges)
      : index(prepared),
        scope(how),
        count(std::max<std::uint64_t>(1, std::min<std::uint64_t>(most, index.nodes().pair_count()))),
        // Where distant pairs score 0, a negative score is worse than nothing.
        floor(index.distance() == 0 || index.has_classes() ? -std::numeric_limits<double>::infinity() : 0),
        excluded(index.graph().nodes(), excluded_edges),
        far(index) {}

  const PreparedIndex& index;
  Scope scope;
  std::size_t count;
  double floor;
  OwnedGraph excluded;
  FarScores far;
  std::vector<bool> chosen;
};

class TopScanner : public RowScanner {
 public:
  explicit TopScanner(const Search& search)
      : RowScanner(search.index, search.excluded.view()),
        search_(search),
        lists_(search.scope == Scope::each_node ? KITH_MAX_SOURCES : 1, Shortlist(search.count, search.floor)),
        delivered_(search.index.has_classes() ? search.index.graph().nodes() : 0, 0) {}

  Shortlist& list(unsigned lane) { return lists_[search_.scope == Scope::each_node ? lane : 0]; }

 private:
  void open(const kith_block& block) override {
    if (!index().has_classes()) return;
    const auto lanes = static_cast<Lanes>(((1U << block.source_count) - 1) << block.first_source);
    for (const Node y : std::span(block.targets, block.target_count)) {
      if (delivered_[y] == 0) touched_.push_back(y);
      delivered_[y] |= lanes;
    }
  }

  void put(const kith_block& block, unsigned /*point*/, const double* scores) override {
    for (unsigned column = 0; column < block.source_count; ++column) {
      const unsigned lane = block.first_source + column;
      double bar = list(lane).bar();
      for (std::size_t t = 0; t < block.target_count; ++t) {
        const double score = scores[t * block.source_count + column];
        if (score < bar && score >= std::numeric_limits<double>::lowest()) [[likely]] {
          continue;
        }
        if (score == 0 || !is_candidate(lane, block.targets[t])) continue;
        const Pair pair{source(lane), block.targets[t]};
        if (!std::isfinite(score)) throw index().not_finite(score, pair);
        list(lane).offer({search_.scope == Scope::each_pair_once ? ordered(pair) : pair, score});
        bar = list(lane).bar();
      }
    }
  }

  bool is_candidate(unsigned lane, Node y) const {
    return (ruled_out(y) >> lane & 1U) == 0 &&
           !(search_.scope == Scope::chosen_rows && y < source(lane) && search_.chosen[y]);
  }

  void finish_sources() override {
    if (!index().has_classes()) return;
    for (unsigned lane = 0; lane < source_count(); ++lane) offer_far_pairs(lane);
    for (const Node y : touched_) delivered_[y] = 0;
    touched_.clear();
  }

  void offer_far_pairs(unsigned lane) {
    const Node x = source(lane);
    const Nodes& nodes = index().nodes();
    const bool on_first = x < nodes.first_side();
    const Node end = on_first ? nodes.count() : nodes.first_side();
    Node begin = nodes.bipartite() && on_first ? nodes.first_side() : 0;
    if (search_.scope == Scope::chosen_rows && all_chosen_) begin = std::max(begin, x);
    for (const auto [score, node_class] : search_.far.best_first[index().class_of(x)]) {
      if (score < list(lane).bar()) return;
      const std::vector<Node>& members = search_.far.members[node_class];
      for (auto y = std::ranges::lower_bound(members, begin); y != members.end() && *y < end; ++y) {
        if ((delivered_[*y] >> lane & 1U) == 0 && is_candidate(lane, *y) && !list(lane).offer({{x, *y}, score})) break;
      }
    }
  }

  const Search& search_;
  std::vector<Shortlist> lists_;
  Buffer<Lanes> delivered_;
  std::vector<Node> touched_;
  bool all_chosen_ = std::ranges::all_of(search_.chosen, std::identity());
};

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
