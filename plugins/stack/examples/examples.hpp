#pragma once

#include <cmath>

#include "description.hpp"

namespace stack {

// Held-out edges and non-edges, each described on a graph that lacks it.
struct Examples {
  std::vector<std::string> names;  // of the features; the last is the rate at which a pair is drawn
  std::size_t indices = 0;         // the features that are other indices' scores, which come first
  std::array<std::size_t, 2> short_walks{};
  kith::Buffer<float> values;  // [example · features + feature]
  std::vector<float> labels;   // 1 for an edge, 0 for a non-edge
  // Examples of one part are too much alike to check each other: they are of one pair, or of one period.
  std::vector<std::uint8_t> parts;
  unsigned part_count = 0;
  std::size_t edges = 0, distinct_edges = 0;
  double known_edges = 0;  // of a graph that they were held out of
  // The examples before this one are like what is to be predicted: all, or in a forecast those of the newest periods.
  std::size_t current = 0;
  std::size_t draws = 0;  // the held-out edges that the non-edges among those were drawn for
  bool forecast = false;

  std::size_t size() const { return labels.size(); }
  const float* row(std::size_t example) const { return &values[example * names.size()]; }
  double rate(std::size_t example) const { return row(example)[names.size() - 1]; }
  // Whether a path of two or three steps joins its ends.
  bool is_near(std::size_t example) const { return row(example)[short_walks[0]] + row(example)[short_walks[1]] > 0; }
  // Of a label being 1.
  double log_odds() const { return std::log(static_cast<double>(edges) / static_cast<double>(size() - edges)); }

  // Calls take(some of `listed`, their table) until all are taken.
  void for_tables(std::span<const std::uint32_t> listed,
                  const std::function<void(std::span<const std::uint32_t>, const Table&)>& take) const;
};

// Describes pairs of one graph. They are sorted on the way, and the examples, which have no labels yet, follow them.
Examples describe_examples(Threads threads, const Description& description, kith::Graph graph, kith::Pairs& pairs);

// Only non-edges, of the graph that is to be predicted on.
Examples sample_non_edges(kith::Host host, const Description& description, kith::Graph graph);

}  // namespace stack
