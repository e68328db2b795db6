#include <kith/runtime/prepared_index.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "other_indices.hpp"
#include "plugins/host_services.hpp"
#include "support/current_call.hpp"
#include "without_direction.hpp"

namespace kith {
namespace {

bool loses_direction(const Plugin& index, const Nodes& nodes) {
  return nodes.directed() && !index.has_flag(KITH_DIRECTED);
}

}  // namespace

std::string note_on_direction(const Plugin& index, const Nodes& nodes) {
  if (!loses_direction(index, nodes)) return "";
  return index.name() +
         " sees the network without direction, so a pair whose reverse arc exists has no score, and ranks last";
}

PreparedIndex::PreparedIndex(const Plugin& plugin, const Nodes& nodes, Graph graph, std::span<const Values> points,
                             const Resources& resources, std::uint64_t seed, const HostServices* caller)
    : plugin_(plugin),
      nodes_(nodes),
      functions_(loses_direction(plugin, nodes) ? WithoutDirection::functions() : plugin.index()),
      attributes_(nodes.attributes() == nullptr ? kith_attributes{} : nodes.attributes()->abi()),
      graph_(graph_to_give(graph, points)),
      points_(static_cast<unsigned>(points.size())),
      host_(std::make_unique<HostServices>(plugin, resources, seed, other_indices(), caller)),
      prepared_(nullptr, functions_.release),
      reach_(prepare(points, seed, caller), plugin, graph.nodes(), points_) {
  graph_.past = nullptr;  // which need not outlive the preparation
}

PreparedIndex::~PreparedIndex() = default;

kith_graph PreparedIndex::graph_to_give(Graph graph, std::span<const Values> points) const {
  for (const Values& point : points) {
    if (point.size() == plugin_.parameters().size()) continue;
    throw invalid(fmt::format("{} takes {}; begin with Plugin::defaults, or use parse_spec", plugin_.name(),
                              counted(plugin_.parameters().size(), "value")));
  }
  if (nodes_.attributes() != nullptr) graph = graph.with_attributes(&attributes_);
  const std::uint32_t read = plugin_.edge_data_read(points);
  if ((read & KITH_WEIGHTS) == 0) graph = graph.with_edge_data({}, graph.edge_times());
  if ((read & KITH_TIMES) == 0) graph = graph.with_edge_data(graph.edge_weights(), {}).with_past(nullptr);
  return graph.with_first_side(nodes_.bipartite() ? nodes_.first_side() : 0, nodes_.directed()).abi();
}

kith_reach PreparedIndex::prepare(std::span<const Values> points, std::uint64_t seed, const HostServices* caller) {
  if (loses_direction(plugin_, nodes_)) {
    auto* const adapter = new WithoutDirection(plugin_, nodes_, graph(), points, host_->resources(), seed, caller);
    prepared_.reset(adapter);
    without_direction_ = adapter;
    return adapter->reach();
  }
  const CurrentCall call(host_->resources());
  for (const Values& point : points) values_.insert(values_.end(), point.begin(), point.end());
  // The graph, and the list of edges that it was made from.
  const auto graph_bytes = 12 * std::uint64_t{graph().nodes()} + 16 * graph().edges() + nodes_.names().bytes() +
                           16 * (graph().edge_weights().size() + graph().edge_times().size()) +
                           (nodes_.attributes() == nullptr ? 0 : 12 * nodes_.attributes()->values.size());
  if (caller == nullptr) Host(host_->abi()).require_memory(static_cast<double>(graph_bytes), "the network");
  kith_reach reach{};
  reach.size = sizeof reach;
  void* prepared = nullptr;
  const kith_index& index = plugin_.index();
  call_checked([&](kith_error* error) {
    return index.prepare(&index, host_->abi(), &graph_, values_.data(), points_, &prepared, &reach, error);
  });
  prepared_.reset(prepared);
  return reach;
}

const PreparedIndex& PreparedIndex::inner() const {
  return without_direction_ == nullptr ? *this : without_direction_->index();
}

const EdgeList& PreparedIndex::unscored() const {
  static const EdgeList none;
  return without_direction_ == nullptr ? none : without_direction_->unscored();
}

const MemoryBudget& PreparedIndex::budget() const { return inner().host_->budget(); }

unsigned PreparedIndex::vector_bits() const { return host_->resources().vector_bits; }

void PreparedIndex::poll() const {
  if (CurrentCall::wants_stop(host_->resources())) throw cancellation();
}

template <class Extension>
const Extension* PreparedIndex::extension(const char* id) const {
  const auto find = plugin_.index().extension;
  return find == nullptr ? nullptr : static_cast<const Extension*>(find(id));
}

std::vector<Diagnostic> PreparedIndex::diagnostics(unsigned point) const {
  const auto* const functions = extension<kith_diagnostics>(KITH_DIAGNOSTICS);
  if (functions == nullptr) return {};
  const kith_diagnostic* first = nullptr;
  const std::uint64_t count = functions->list(inner().prepared_.get(), point, &first);
  std::vector<Diagnostic> all;
  for (const kith_diagnostic& listed : std::span(first, count)) all.push_back({listed.name, listed.value});
  return all;
}

std::string PreparedIndex::summary(unsigned point) const {
  const auto* const functions = extension<kith_explaining>(KITH_EXPLAINING);
  return functions == nullptr ? "" : functions->summary(inner().prepared_.get(), point);
}

std::vector<Diagnostic> PreparedIndex::raising(unsigned point, Pair pair, std::uint32_t most) const {
  const auto* const functions = without_direction_ == nullptr ? extension<kith_explaining>(KITH_EXPLAINING) : nullptr;
  if (functions == nullptr) return {};
  std::vector<kith_diagnostic> features(most);
  spare_scratches_.borrow([&] { return scratch(); },
                          [&](const Scratch& own) {
                            call_checked([&](kith_error* error) {
                              return functions->raising(prepared_.get(), own.get(), point, pair, features.data(), &most,
                                                        error);
                            });
                          });
  std::vector<Diagnostic> named;
  for (std::size_t i = 0; i < std::min<std::size_t>(most, features.size()); ++i)
    named.push_back({features[i].name, features[i].value});
  return named;
}

std::vector<std::string> PreparedIndex::proposers() const {
  const auto* const functions = extension<kith_reranking>(KITH_RERANKING);
  const char* const listed = functions == nullptr ? nullptr : functions->proposers(inner().prepared_.get());
  std::vector<std::string> specs;
  for (const std::string_view spec : words(listed == nullptr ? "" : listed, ";")) specs.emplace_back(trimmed(spec));
  return specs;
}

std::span<const Node> PreparedIndex::stand_ins() const {
  const auto* const functions = without_direction_ == nullptr ? extension<kith_twins>(KITH_TWINS) : nullptr;
  const Node* first = nullptr;
  const std::uint32_t count = functions == nullptr ? 0 : functions->list(prepared_.get(), &first);
  return {first, count};
}

std::vector<const Plugin*> PreparedIndex::reached() const { return inner().host_->reached(); }

PreparedIndex::Scratch PreparedIndex::scratch() const {
  const kith_index& index = functions_;
  void* scratch = nullptr;
  if (index.new_scratch != nullptr) {
    call_checked([&](kith_error* error) { return index.new_scratch(prepared_.get(), &scratch, error); });
  }
  return {scratch, index.free_scratch};
}

void PreparedIndex::score_pairs(const Scratch& scratch, std::span<const Pair> pairs, double* scores) const {
  // A score that the plugin forgets to write is then an error, and not whatever was in memory.
  std::fill_n(scores, pairs.size() * points_, std::numeric_limits<double>::quiet_NaN());
  call_checked([&](kith_error* error) {
    return functions_.score_pairs(prepared_.get(), scratch.get(), pairs.data(), pairs.size(), scores, error);
  });
}

void PreparedIndex::score_rows(const Scratch& scratch, std::span<const Node> sources, bool earlier_only,
                               const kith_row_sink& sink, double floor) const {
  const kith_rows rows{sizeof rows, static_cast<std::uint32_t>(sources.size()), sources.data(), earlier_only ? 1U : 0U,
                       floor};
  call_checked(
      [&](kith_error* error) { return functions_.score_rows(prepared_.get(), scratch.get(), &rows, &sink, error); });
}

void PreparedIndex::score_classes(unsigned point, unsigned node_class, std::span<double> scores) const {
  std::fill(scores.begin(), scores.end(), reach_.has_classes() ? std::numeric_limits<double>::quiet_NaN() : 0);
  if (!reach_.has_classes()) return;
  call_checked([&](kith_error* error) {
    return functions_.score_classes(prepared_.get(), point, node_class, scores.data(), error);
  });
}

Error PreparedIndex::not_finite(double score, Pair pair) const {
  return plugin_.misbehaviour(fmt::format("scores {} as {}, and scores must be finite", nodes_.describe(ordered(pair)),
                                          score != score ? "NaN" : "infinite"));
}

}  // namespace kith
