#include "model.hpp"

#include <numeric>

#include "../trees/boosting.hpp"

namespace stack {
namespace {

std::vector<std::uint32_t> examples_where(const Examples& examples, std::size_t part, bool within) {
  std::vector<std::uint32_t> listed;
  for (std::uint32_t i = 0; i < examples.size(); ++i) {
    if ((examples.parts[i] == part) == within) listed.push_back(i);
  }
  return listed;
}

// The median of each feature, over some non-edges.
std::vector<float> typical_values(const Examples& examples) {
  std::vector<const float*> rows;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    if (examples.labels[i] == 0 && (rows.empty() || i % (examples.size() / 1000 + 1) == 0))
      rows.push_back(examples.row(i));
  }
  std::vector<float> medians;
  const auto middle = rows.begin() + std::ssize(rows) / 2;
  for (std::size_t feature = 0; feature < examples.names.size(); ++feature) {
    std::ranges::nth_element(rows, middle, {}, [feature](const float* row) { return row[feature]; });
    medians.push_back((*middle)[feature]);
  }
  return medians;
}

}  // namespace

Model::Model(kith::Host host, const Examples& examples, Settings settings)
    : simd_(host.vector_bits()),
      offset_(examples.log_odds() + std::log(examples.known_edges / 9)),
      trees_share_(settings.trees > 0 ? 0.5 : 0),
      names_(examples.names),
      scaling_(examples),
      members_(examples.part_count),
      typical_(typical_values(examples)) {
  fit(host, examples, settings);
  std::vector<double> log_shares(examples.size());
  std::vector<double> by_all(examples.size());
  host.parallel_for(members_.size(), [&](std::uint64_t part, unsigned /*thread*/) {
    Scratch scratch(names_.size());
    std::array<double, Table::most_rows> found{};
    examples.for_tables(examples_where(examples, part, true),
                        [&](std::span<const std::uint32_t> some, const Table& table) {
                          estimate({&members_[part], 1}, table, scratch, found.data());
                          for (std::size_t row = 0; row < some.size(); ++row) log_shares[some[row]] = found.at(row);
                          estimate(members_, table, scratch, found.data());
                          for (std::size_t row = 0; row < some.size(); ++row) by_all[some[row]] = found.at(row);
                        });
  });
  fallback_ = Fallback(host, examples, log_shares);
  // One member does worse than all together, and all do better on their own examples than they will on new pairs.
  const double seen = examples.forecast ? 0 : 0.3;
  for (std::size_t i = 0; i < examples.size(); ++i)
    log_shares[i] = fallback_.mix((1 - seen) * log_shares[i] + seen * by_all[i], examples.row(i)[fallback_.feature()]);
  odds_ = Odds(examples, log_shares, settings.missing);
  find_shares(examples);
}

void Model::adjust_to(const Examples& sample) {
  std::vector<std::uint32_t> all(sample.size());
  std::ranges::iota(all, 0U);
  std::vector<double> log_shares(sample.size());
  Scratch scratch(names_.size());
  sample.for_tables(all, [&](std::span<const std::uint32_t> some, const Table& table) {
    mixed(table, scratch, &log_shares[some[0]]);
  });
  odds_.shift_to(sample, log_shares);
}

// How far the scores of some held-out edges move, when one feature at a time is made that of a typical non-edge.
void Model::find_shares(const Examples& examples) {
  std::vector<std::uint32_t> some;
  for (std::uint32_t i = 0, seen = 0; i < examples.size(); ++i) {
    if (examples.labels[i] != 0 && seen++ % (examples.edges / Table::most_rows + 1) == 0) some.push_back(i);
  }
  double total = 0;
  examples.for_tables(some, [&](auto /*all*/, Table table) {
    Scratch scratch(names_.size());
    std::array<double, Table::most_rows> scores{}, changed{};
    mixed(table, scratch, scores.data());
    for (std::size_t feature = 0; feature < names_.size(); ++feature) {
      const std::vector<float> own(table.column(feature), table.column(feature) + table.rows);
      std::fill_n(table.column(feature), table.rows, typical_[feature]);
      mixed(table, scratch, changed.data());
      std::ranges::copy(own, table.column(feature));
      shares_.push_back({names_[feature].c_str(), 0});
      for (std::size_t row = 0; row < table.rows; ++row)
        shares_.back().value += std::abs(scores.at(row) - changed.at(row));
      total += shares_.back().value;
    }
  });
  for (kith_diagnostic& share : shares_) share.value /= total == 0 ? 1 : total;
  std::ranges::stable_sort(shares_, std::greater(), &kith_diagnostic::value);
}

void Model::fit(kith::Host host, const Examples& examples, [[maybe_unused]] Settings settings) {
  const auto seed = [&](std::uint64_t part) { return kith::derive_seed(host.seed() + part, "member"); };
#ifdef KITH_WITH_XGBOOST
  host.parallel_for(settings.trees > 0 ? members_.size() : 0, [&](std::uint64_t part, unsigned /*thread*/) {
    members_[part].trees =
        boost(host, examples, examples_where(examples, part, false), settings.trees, settings.depth, seed(part));
  });
#endif
  const kith::Buffer<float> scaled = scaling_.apply(examples, simd_);
  host.parallel_for(members_.size(), [&](std::uint64_t part, unsigned /*thread*/) {
    members_[part].perceptron = Perceptron(host, examples, scaled, examples_where(examples, part, false), seed(part));
  });
}

void Model::estimate(std::span<const Member> members, const Table& table, Scratch& scratch, double* log_shares) const {
  std::ranges::fill(scratch.of_trees, 0);
  std::ranges::fill(scratch.of_perceptrons, 0);
  scaling_.apply(table, simd_, scratch.scaled);
  for (const Member& member : members) {
    member.trees.add_to(table, simd_, scratch.of_trees.data());
    member.perceptron.add_to(scratch.scaled, simd_, scratch.of_perceptrons.data());
  }
  const double each = 1 / static_cast<double>(members.size());
  const float* const rates = table.column(names_.size() - 1);
  for (std::size_t row = 0; row < table.rows; ++row)
    log_shares[row] = offset_ +
                      each * (trees_share_ * scratch.of_trees[row] + (1 - trees_share_) * scratch.of_perceptrons[row]) +
                      std::log(rates[row]);
}

void Model::mixed(const Table& table, Scratch& scratch, double* log_shares) const {
  estimate(members_, table, scratch, log_shares);
  const float* const singles = table.column(fallback_.feature());
  for (std::size_t row = 0; row < table.rows; ++row) log_shares[row] = fallback_.mix(log_shares[row], singles[row]);
}

void Model::score(const Table& table, Scratch& scratch, double* scores) const {
  mixed(table, scratch, scores);
  for (std::size_t row = 0; row < table.rows; ++row) scores[row] = odds_.log_odds(scores[row]);
}

std::vector<kith_diagnostic> Model::raising(const Table& table, Scratch& scratch) const {
  // Nearness is left as it is: it only undoes the way that the examples were drawn.
  const std::size_t count = std::min(names_.size(), Table::most_rows) - 1;
  Table changed(names_.size());
  changed.rows = count + 1;
  for (std::size_t feature = 0; feature < names_.size(); ++feature) {
    std::fill_n(changed.column(feature), changed.rows, table.column(feature)[0]);
    if (feature < count) changed.column(feature)[feature] = typical_[feature];
  }
  std::array<double, Table::most_rows> scores{};
  mixed(changed, scratch, scores.data());
  std::vector<kith_diagnostic> raised;
  for (std::size_t feature = 0; feature < count; ++feature) {
    if (scores.at(count) > scores.at(feature))
      raised.push_back({names_[feature].c_str(), scores.at(count) - scores.at(feature)});
  }
  std::ranges::stable_sort(raised, std::greater(), &kith_diagnostic::value);
  return raised;
}

}  // namespace stack
