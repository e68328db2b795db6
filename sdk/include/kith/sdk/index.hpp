// An index as a C++ class. The kernels in kith/kernels are such classes; write one for what they do not cover:
//
//   Index(Host, Graph, Sweep);
//   struct Scratch { explicit Scratch(const Index&); };               optional
//   Reach reach() const;                                              optional
//   void score_pairs(Scratch&, std::span<const Pair>, PairScores) const;
//   void score_rows(Scratch&, const Rows&) const;                     optional
//   void score_classes(unsigned point, unsigned node_class, std::span<double>) const;   with Reach::node_class
//   std::span<const kith_diagnostic> diagnostics(unsigned point) const;                 optional: see kith_diagnostics
//   const char* summary(unsigned point) const;                                          optional, with the next
//   std::vector<kith_diagnostic> raising(Scratch&, unsigned point, Pair) const;         see kith_explaining
//   const char* proposers() const;                                    optional: see kith_reranking
//   std::span<const Node> stand_ins() const;                          optional: see kith_twins
#pragma once

#include <kith/sdk/graph.hpp>
#include <kith/sdk/host.hpp>
#include <kith/sdk/weights.hpp>

#include <span>
#include <type_traits>
#include <vector>

// In a concept: the type has no such member, or else `use` compiles. A hook of the wrong type is so never passed over.
#define KITH_OPTIONAL(member, ...) (!requires { &member; } || requires { __VA_ARGS__; })

namespace kith {

// See kith_reach. The spans must live as long as the index.
struct Reach {
  unsigned distance = 0;
  unsigned class_count = 0;
  std::span<const std::uint32_t> node_class = {};
  std::span<const std::uint32_t> point_group = {};
  std::span<const Node> order = {};

  void write_to(kith_reach& reach) const {
    reach.distance = distance;
    reach.class_count = class_count;
    reach.node_class = node_class.empty() ? nullptr : node_class.data();
    reach.point_group = point_group.empty() ? nullptr : point_group.data();
    reach.order = order.empty() ? nullptr : order.data();
  }
};

class PairScores {
 public:
  PairScores(double* scores, std::size_t pairs) : scores_(scores), pairs_(pairs) {}
  double& operator()(std::size_t point, std::size_t pair) const { return scores_[point * pairs_ + pair]; }
  // Those of the pairs from this one on.
  PairScores from(std::size_t pair) const { return {scores_ + pair, pairs_}; }

 private:
  double* scores_;
  std::size_t pairs_;
};

// The rows that the host wants, and the way to deliver them. See kith_rows and kith_block.
class Rows {
 public:
  Rows(const kith_rows& rows, const kith_row_sink& sink) : rows_(rows), sink_(sink) {}

  std::span<const Node> sources() const { return {rows_.sources, rows_.source_count}; }
  bool earlier_only() const { return rows_.earlier_only != 0; }
  double floor() const { return rows_.floor; }

  void open_row(unsigned group, unsigned source, std::span<const Node> targets) const {
    open({sizeof(kith_block), group, source, 1, targets.size(), targets.data()});
  }
  // All the sources at once.
  void open_tile(unsigned group, std::span<const Node> targets) const {
    open({sizeof(kith_block), group, 0, rows_.source_count, targets.size(), targets.data()});
  }
  void put(std::size_t point, const double* scores) const { sink_.put(&sink_, static_cast<unsigned>(point), scores); }
  void open(const kith_block& block) const { sink_.open(&sink_, &block); }

 private:
  const kith_rows& rows_;
  const kith_row_sink& sink_;
};

struct NoScratch {
  template <class Index>
  explicit NoScratch(const Index& /*index*/) {}
};

// One formula for each point, made from whichever it accepts: the graph and the point, one of them, or nothing.
// A kernel may offer more, to follow those two.
template <class Formula, class... More>
std::vector<Formula> formulas_of(Graph graph, Sweep sweep, const More&... more) {
  std::vector<Formula> formulas;
  formulas.reserve(sweep.size());
  for (const Point& point : sweep) {
    if constexpr (std::is_aggregate_v<Formula>) {
      formulas.emplace_back();
    } else if constexpr (std::is_constructible_v<Formula, Graph, Point, const More&...>) {
      formulas.emplace_back(graph, point, more...);
    } else if constexpr (std::is_constructible_v<Formula, Graph, Point>) {
      formulas.emplace_back(graph, point);
    } else if constexpr (std::is_constructible_v<Formula, Graph>) {
      formulas.emplace_back(graph);
    } else {
      formulas.emplace_back(point);
    }
  }
  return formulas;
}

namespace detail {

template <class Index>
typename Index::Scratch scratch_of(int /*preferred*/);
template <class Index>
NoScratch scratch_of(long /*otherwise*/);

template <class Index, class Scratch = decltype(scratch_of<Index>(0))>
concept IndexClass = requires(const Index index, Scratch scratch, std::span<const Pair> pairs, Rows rows) {
  index.score_pairs(scratch, pairs, {nullptr, 0});
  requires KITH_OPTIONAL(Index::reach, Reach(index.reach()));
  requires KITH_OPTIONAL(Index::score_rows, index.score_rows(scratch, Rows(rows)));
};

[[gnu::noinline]] inline std::vector<Point> points_of(std::span<const Parameter> parameters, const double* values,
                                                      unsigned count) {
  std::vector<Point> points;
  for (unsigned p = 0; p < count; ++p) {
    if (!share_sweep(parameters, values, values + p * parameters.size()))
      throw invalid("points that differ in a parameter such as `weight` cannot share a sweep; prepare each alone");
    points.emplace_back(parameters, values + p * parameters.size());
  }
  return points;
}

// A kernel that is compiled once for all its formulas, as the index of one. `Make` gives it what that one supplies.
template <class Kernel, class Formula, auto Make>
struct WithFormula : Kernel {
  using Definition = Formula;
  WithFormula(Host host, Graph graph, Sweep sweep) : Kernel(host, graph, sweep, Make) {}
};

template <class Index, const auto& Parameters, Weights Accepted = Weights::none>
struct IndexFunctions {
  static_assert(IndexClass<Index>, "an index needs the members that head kith/sdk/index.hpp, with those types");
  using Scratch = decltype(scratch_of<Index>(0));

  struct Prepared {
    Prepared(Host host, Graph graph, const double* values, unsigned count)
        : points(points_of(Parameters, values, count)),
          weights(Accepted == Weights::none || count == 0 ? EdgeWeights()
                                                          : EdgeWeights(host, graph, points[0], Accepted)),
          index(host, weights.applied_to(graph), points) {}
    std::vector<Point> points;
    EdgeWeights weights;
    Index index;
  };

  static const Index& index(const void* prepared) { return static_cast<const Prepared*>(prepared)->index; }

  static kith_status prepare(const kith_index* /*self*/, const kith_host* host, const kith_graph* graph,
                             const double* values, unsigned count, void** prepared, kith_reach* reach,
                             kith_error* error) {
    return guarded(error, [&] {
      *prepared = new Prepared(Host(host), Graph(*graph), values, count);
      if constexpr (requires(const Index& it) { it.reach(); }) Reach(index(*prepared).reach()).write_to(*reach);
    });
  }

  static const void* extension([[maybe_unused]] const char* id) {
    if constexpr (requires { &Index::diagnostics; }) {
      static constexpr kith_diagnostics functions{
          sizeof(kith_diagnostics),
          [](const void* prepared, unsigned point, const kith_diagnostic** first) -> std::uint64_t {
            const std::span<const kith_diagnostic> all = index(prepared).diagnostics(point);
            *first = all.data();
            return all.size();
          }};
      if (std::string_view(id) == KITH_DIAGNOSTICS) return &functions;
    }
    if constexpr (requires { &Index::raising; }) {
      static constexpr kith_explaining functions{
          sizeof(kith_explaining),
          [](const void* prepared, unsigned point) -> const char* { return index(prepared).summary(point); },
          [](const void* prepared, void* scratch, unsigned point, Pair pair, kith_diagnostic* features,
             std::uint32_t* count, kith_error* error) {
            return guarded(error, [&] {
              const std::vector<kith_diagnostic> all =
                  index(prepared).raising(*static_cast<Scratch*>(scratch), point, pair);
              *count = std::min(*count, static_cast<std::uint32_t>(all.size()));
              std::copy_n(all.begin(), *count, features);
            });
          }};
      if (std::string_view(id) == KITH_EXPLAINING) return &functions;
    }
    if constexpr (requires { &Index::proposers; }) {
      static constexpr kith_reranking functions{
          sizeof(kith_reranking), [](const void* prepared) -> const char* { return index(prepared).proposers(); }};
      if (std::string_view(id) == KITH_RERANKING) return &functions;
    }
    if constexpr (requires { &Index::stand_ins; }) {
      static constexpr kith_twins functions{sizeof(kith_twins), [](const void* prepared, const Node** first) {
                                              *first = index(prepared).stand_ins().data();
                                              return static_cast<std::uint32_t>(index(prepared).stand_ins().size());
                                            }};
      if (std::string_view(id) == KITH_TWINS) return &functions;
    }
    return nullptr;
  }

  static constexpr kith_index table() {
    kith_index functions{};
    functions.size = sizeof functions;
    functions.prepare = prepare;
    functions.release = [](void* prepared) { delete static_cast<Prepared*>(prepared); };
    functions.new_scratch = [](const void* prepared, void** scratch, kith_error* error) {
      return guarded(error, [&] { *scratch = new Scratch(index(prepared)); });
    };
    functions.free_scratch = [](void* scratch) { delete static_cast<Scratch*>(scratch); };
    functions.score_pairs = [](const void* prepared, void* scratch, const Pair* pairs, std::uint64_t count,
                               double* scores, kith_error* error) {
      return guarded(error, [&] {
        index(prepared).score_pairs(*static_cast<Scratch*>(scratch), {pairs, count}, {scores, count});
      });
    };
    if constexpr (requires { &Index::score_rows; }) {
      functions.score_rows = [](const void* prepared, void* scratch, const kith_rows* rows, const kith_row_sink* sink,
                                kith_error* error) {
        return guarded(error, [&] { index(prepared).score_rows(*static_cast<Scratch*>(scratch), {*rows, *sink}); });
      };
    }
    if constexpr (requires { &Index::score_classes; }) {
      functions.score_classes = [](const void* prepared, unsigned point, unsigned node_class, double* scores,
                                   kith_error* error) {
        const Index& it = index(prepared);
        return guarded(error, [&] { it.score_classes(point, node_class, {scores, it.reach().class_count}); });
      };
    }
    functions.extension = extension;
    return functions;
  }
};

}  // namespace detail
}  // namespace kith
