#include "features.hpp"

#include <kith/sdk/tiles.hpp>

namespace stack {

using kith::Node;
using kith::Pair;

Features::Scratch::Scratch(const Features& features) : table(features.names_.size()) {
  for (const Form form : features.metered_)
    meters.emplace_back(features.forms_[form], features.scope_.hub, features.nodes_.all_squares(form));
}

Features::Features(Threads threads, const Forms& forms, const Scope& scope, double share)
    : host_(threads.host), forms_(forms), scope_(scope), nodes_(threads, forms, scope), metered_{Form::plain} {
  const std::vector<Call> calls = calls_within(scope, forms[Form::given]);
  double all_weights = 0;
  for (const Call& call : calls) all_weights += call.memory_weight;
  for (const Call& call : calls) {
    called_.push_back(
        {call.form, {host_, forms[call.form], call.specs, share * memory_share * call.memory_weight / all_weights}});
    for (const std::string& spec : call.specs) names_.push_back(feature_name(call.form, spec));
  }
  indices_ = names_.size();
  if (forms.directed()) metered_.push_back(Form::sides);
  for (const Form form : metered_) {
    for (const int end : {0, 1}) {
      for (const char* const name : Likeness::names) names_.push_back(of_end(feature_name(form, name), end));
    }
  }
  listed_ = names_.size();
  for (const int end : {0, 1}) {
    for (const std::string& name : nodes_.names()) names_.push_back(of_end(name, end));
  }
  name_combinations();
  names_.emplace_back("nearness");
}

std::size_t Features::column(const std::string& name) const {
  return static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin());
}

void Features::score_listed(const Called& called, std::span<const Pair> pairs, const Scratch& scratch,
                            float* columns) const {
  if (!forms_.loses_direction(called.form)) {
    std::ranges::copy(called.index.score(pairs), columns);
    return;
  }
  const kith::Buffer<double> scores = called.index.score(scratch.plain);
  std::fill_n(columns, called.index.points() * pairs.size(), 0.0F);
  const double* next = scores.data();
  for (std::size_t point = 0; point < called.index.points(); ++point, columns += pairs.size()) {
    for (const std::uint32_t place : scratch.places) columns[place] = static_cast<float>(*next++);
  }
}

void Features::score_rows(const Called& called, std::span<const Pair> pairs, std::span<const Node> sources,
                          Scratch& scratch, float* columns) const {
  const bool loses_direction = forms_.loses_direction(called.form);
  const std::size_t nodes = forms_[called.form].nodes();
  std::array<Node, kith::lanes> asked{};
  for (std::size_t lane = 0; lane < sources.size(); ++lane)
    asked.at(lane) = loses_direction ? forms_.without_role(sources[lane]) : sources[lane];
  kith::grow(scratch.rows, called.index.points() * sources.size() * nodes);
  called.index.score_rows({asked.data(), sources.size()}, scratch.rows.data());
  if (loses_direction) std::fill_n(columns, called.index.points() * pairs.size(), 0.0F);
  for (std::size_t point = 0; point < called.index.points(); ++point, columns += pairs.size()) {
    for (std::size_t lane = 0, i = 0; lane < sources.size(); ++lane) {
      const float* const row = &scratch.rows[(point * sources.size() + lane) * nodes];
      if (loses_direction) {
        for (; i < scratch.places.size() && pairs[scratch.places[i]].source == sources[lane]; ++i)
          columns[scratch.places[i]] = row[scratch.plain[i].target];
      } else {
        for (; i < pairs.size() && pairs[i].source == sources[lane]; ++i) columns[i] = row[pairs[i].target];
      }
    }
  }
}

// The source's columns come first, until add_ends puts them in the order of the roles.
void Features::measure_likeness(std::size_t meter, std::span<const Pair> pairs, Scratch& scratch,
                                float* columns) const {
  const bool loses_direction = forms_.loses_direction(metered_[meter]);
  const std::span<const Pair> asked = loses_direction ? scratch.plain : pairs;
  if (loses_direction) std::fill_n(columns, 2 * Likeness::names.size() * pairs.size(), 0.0F);
  kith::for_source_batches(asked, 1, [&](const kith::SourceBatch& batch) {
    const std::size_t first = batch.first_pair[0];
    scratch.likeness.resize(batch.first_pair[1] - first);
    scratch.meters[meter].measure(asked.subspan(first, scratch.likeness.size()), scratch.likeness.data());
    for (std::size_t i = 0; i < scratch.likeness.size(); ++i) {
      float* cell = columns + (loses_direction ? scratch.places[first + i] : first + i);
      for (const Likeness& of_one_end : scratch.likeness[i]) {
        for (const double value : of_one_end.values)
          *std::exchange(cell, cell + pairs.size()) = static_cast<float>(value);
      }
    }
  });
}

// The end of lower degree comes first, so that a pair has one description. Further node features break ties, so names
// matter only between nodes that look alike. The sides of a bipartite network are roles already.
bool Features::is_turned(Pair pair) const {
  if (forms_[Form::given].first_side() == 0) {
    const float* const source = nodes_.of(pair.source);
    const auto [own, other] = std::mismatch(source, source + nodes_.names().size(), nodes_.of(pair.target));
    if (own != source + nodes_.names().size()) return *own > *other;
  }
  return pair.source > pair.target;
}

void Features::add_ends(std::span<const Pair> pairs, Table& table) const {
  constexpr std::size_t kinds = Likeness::names.size();
  const std::size_t width = nodes_.names().size();
  std::array<std::int32_t, Table::most_rows> turned{};
  for (std::size_t row = 0; row < pairs.size(); ++row) {
    const auto [source, target] = pairs[row];
    turned[row] = is_turned(pairs[row]) ? 1 : 0;
    const float* const x = nodes_.of(turned[row] != 0 ? target : source);
    const float* const y = nodes_.of(turned[row] != 0 ? source : target);
    float* const cells = table.column(listed_) + row;
    for (std::size_t i = 0; i < width; ++i) {
      cells[i * Table::stride] = x[i];
      cells[(width + i) * Table::stride] = y[i];
    }
  }
  for (std::size_t first = indices_; first < listed_; first += 2 * kinds) {
    for (std::size_t kind = 0; kind < kinds; ++kind) {
      float* const x = table.column(first + kind);
      float* const y = table.column(first + kinds + kind);
      for (std::size_t row = 0; row < pairs.size(); ++row) {
        const float of_source = x[row], of_target = y[row];
        x[row] = turned[row] != 0 ? of_target : of_source;
        y[row] = turned[row] != 0 ? of_source : of_target;
      }
    }
  }
}

void Features::describe(std::span<const Pair> pairs, std::span<const Node> whole_rows, Scratch& scratch,
                        const Take& take) const {
  scratch.plain.clear();
  scratch.places.clear();
  const kith::Graph plain = forms_[Form::plain];
  for (std::uint32_t i = 0; forms_.directed() && i < pairs.size(); ++i) {
    const Pair pair{forms_.without_role(pairs[i].source), forms_.without_role(pairs[i].target)};
    if (plain.linked(pair.source, pair.target)) continue;
    scratch.plain.push_back(pair);
    scratch.places.push_back(i);
  }
  kith::grow(scratch.listed, listed_ * pairs.size());
  float* columns = scratch.listed.data();
  for (const Called& called : called_) {
    host_.stop_if_cancelled();
    whole_rows.empty() ? score_listed(called, pairs, scratch, columns)
                       : score_rows(called, pairs, whole_rows, scratch, columns);
    columns += called.index.points() * pairs.size();
  }
  for (std::size_t meter = 0; meter < metered_.size(); ++meter)
    measure_likeness(meter, pairs, scratch, columns + meter * 2 * Likeness::names.size() * pairs.size());
  Table& table = scratch.table;
  for (std::size_t first = 0; first < pairs.size(); first += Table::most_rows) {
    table.rows = std::min(Table::most_rows, pairs.size() - first);
    for (std::size_t i = 0; i < listed_; ++i)
      std::copy_n(&scratch.listed[i * pairs.size() + first], table.rows, table.column(i));
    add_ends(pairs.subspan(first, table.rows), table);
    add_combinations(table);
    take(first, table);
  }
}

}  // namespace stack
