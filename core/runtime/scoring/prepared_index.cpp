#include <kith/runtime/prepared_index.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "plugins/host_services.hpp"

namespace kith {

PreparedIndex::PreparedIndex(const Plugin& plugin, const Nodes& nodes, Graph graph, std::span<const Values> points,
                             const Resources& resources, std::uint64_t seed, const HostServices* caller)
    : plugin_(plugin),
      nodes_(nodes),
      graph_(graph.with_first_side(nodes.bipartite() ? nodes.first_side() : 0).abi()),
      points_(static_cast<unsigned>(points.size())),
      host_(std::make_unique<HostServices>(plugin, resources, seed, caller)),
      prepared_(nullptr, plugin.index().release) {
  for (const Values& point : points) values_.insert(values_.end(), point.begin(), point.end());
  // The graph, and the list of edges that it was made from. A caller answers for its own.
  if (caller == nullptr)
    Host(host_->abi())
        .require_memory(12.0 * graph.nodes() + static_cast<double>(16 * graph.edges() + nodes.names().bytes()),
                        "the network");
  reach_.size = sizeof reach_;
  void* prepared = nullptr;
  call_checked([&](kith_error* error) {
    return plugin.index().prepare(&plugin.index(), host_->abi(), &graph_, values_.data(), points_, &prepared, &reach_,
                                  error);
  });
  prepared_.reset(prepared);
  check_reach();
}

PreparedIndex::~PreparedIndex() = default;

const Resources& PreparedIndex::resources() const { return host_->resources(); }

Allowance PreparedIndex::allow(double bytes, double thread_bytes, const std::string& what) const {
  return host_->allow(bytes, thread_bytes, what);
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
  const std::uint64_t count = functions->list(prepared_.get(), point, &first);
  std::vector<Diagnostic> all;
  for (const kith_diagnostic& listed : std::span(first, count)) all.push_back({listed.name, listed.value});
  return all;
}

std::vector<std::string> PreparedIndex::proposers() const {
  const auto* const functions = extension<kith_reranking>(KITH_RERANKING);
  const char* const listed = functions == nullptr ? nullptr : functions->proposers(prepared_.get());
  std::vector<std::string> specs;
  for (const std::string_view spec : words(listed == nullptr ? "" : listed, ";")) specs.emplace_back(trimmed(spec));
  return specs;
}

std::span<const Node> PreparedIndex::stand_ins() const {
  const auto* const functions = extension<kith_twins>(KITH_TWINS);
  const Node* first = nullptr;
  const std::uint32_t count = functions == nullptr ? 0 : functions->list(prepared_.get(), &first);
  return {first, count};
}

std::vector<const Plugin*> PreparedIndex::reached() const { return host_->reached(); }

void PreparedIndex::check_reach() {
  const Node count = graph_.node_count;
  if (has_classes()) {
    if (plugin_.index().score_classes == nullptr) throw misbehaviour("declares classes, and cannot score them");
    const auto unknown = [this](std::uint32_t node_class) { return node_class >= reach_.class_count; };
    if (std::any_of(reach_.node_class, reach_.node_class + count, unknown)) {
      throw misbehaviour("puts a node in a class past class_count");
    }
  }
  for (unsigned point = 0; point < points_; ++point) {
    if (group_of(point) >= points_) throw misbehaviour("puts a point in a group past the number of points");
    groups_.resize(std::max<std::size_t>(groups_.size(), group_of(point) + 1));
    groups_[group_of(point)].push_back(point);
  }
  if (reach_.order == nullptr) return;
  positions_.assign(count, count);
  for (Node position = 0; position < count; ++position) {
    const Node x = reach_.order[position];
    if (x >= count || positions_[x] != count) throw misbehaviour("gives an order that does not list each node once");
    positions_[x] = position;
  }
}

PreparedIndex::Scratch PreparedIndex::scratch() const {
  const kith_index& index = plugin_.index();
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
    return plugin_.index().score_pairs(prepared_.get(), scratch.get(), pairs.data(), pairs.size(), scores, error);
  });
}

void PreparedIndex::score_rows(const Scratch& scratch, std::span<const Node> sources, bool earlier_only,
                               const kith_row_sink& sink, double floor) const {
  const kith_rows rows{sizeof rows, static_cast<std::uint32_t>(sources.size()), sources.data(), earlier_only ? 1U : 0U,
                       floor};
  call_checked([&](kith_error* error) {
    return plugin_.index().score_rows(prepared_.get(), scratch.get(), &rows, &sink, error);
  });
}

void PreparedIndex::score_classes(unsigned point, unsigned node_class, std::span<double> scores) const {
  std::fill(scores.begin(), scores.end(), has_classes() ? std::numeric_limits<double>::quiet_NaN() : 0);
  if (!has_classes()) return;
  call_checked([&](kith_error* error) {
    return plugin_.index().score_classes(prepared_.get(), point, node_class, scores.data(), error);
  });
}

Error PreparedIndex::misbehaviour(const std::string& what) const {
  return failure(fmt::format("the plugin {} {}; tell its author", plugin_.name(), what));
}

Error PreparedIndex::not_finite(double score, Pair pair) const {
  return misbehaviour(fmt::format("scores {} as {}, and scores must be finite", nodes_.describe(ordered(pair)),
                                  score != score ? "NaN" : "infinite"));
}

}  // namespace kith
