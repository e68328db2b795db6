#pragma once

#include <cmath>

#include "description.hpp"

namespace stack {

// Held-out edges and non-edges, each described on a graph that lacks it.
struct Examples {
  std::vector<std::string> names;  // of the features; the last is the rate at which a pair is drawn
  std::size_t indices = 0;         // the features that are other indices' scores, which come first
  kith::Buffer<float> values;      // [example · features + feature]
  std::vector<float> labels;       // 1 for an edge, 0 for a non-edge
  // Examples of one part are too much alike to check each other: they are of one pair, or of one period.
  std::vector<std::uint8_t> parts;
  unsigned part_count = 0;
  std::size_t edges = 0, distinct_edges = 0;
  double known_edges = 0;  // of a graph that they were held out of
  // The examples before this one are like what is to be predicted: all, or in a forecast those of the newest periods.
  std::size_t current = 0;
  bool forecast = false;

  std::size_t size() const { return labels.size(); }
  const float* row(std::size_t example) const { return &values[example * names.size()]; }
  double rate(std::size_t example) const { return row(example)[names.size() - 1]; }
  // Of a label being 1.
  double log_odds() const { return std::log(static_cast<double>(edges) / static_cast<double>(size() - edges)); }

  // Calls take(some of `listed`, their table) until all are taken.
  void for_tables(std::span<const std::uint32_t> listed,
                  const std::function<void(std::span<const std::uint32_t>, const Table&)>& take) const;
};

struct Holdouts {
  unsigned folds;         // one part in this many of the edges is held out at a time
  std::size_t edges;      // in all; each is held out at most three times
  unsigned most_periods;  // of a forecast
};

// At random, or for a forecast the newest edges of one period after another.
Examples collect_examples(kith::Host host, kith::Graph graph, const Scope& scope, const Attributes& attributes,
                          Holdouts holdouts);

}  // namespace stack
