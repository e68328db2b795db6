#pragma once

#include <kith/experiment/experiment.hpp>

namespace kith {

std::vector<std::size_t> all_points(const Method& method);

// Chooses a point for each label of a method, in one stage or several. Ask for `candidates`, measure them, call
// `choose`, and repeat until `done`.
class Tuner {
 public:
  Tuner(const Method& method, const Tuning& tuning, std::size_t metrics);

  bool done() const { return stage_ == std::max<std::size_t>(method_.stages.size(), 1); }
  // Whether any label has more than one point.
  bool has_choice() const { return labels_.size() < method_.labels.size(); }
  // Ascending.
  std::vector<std::size_t> candidates() const;
  // value_of(point, metric) is NaN where there is none. The highest wins; among equals, the first in the sweep.
  void choose(const std::function<double(std::size_t, std::size_t)>& value_of);

  // [label][metric].
  const std::vector<std::vector<std::optional<std::size_t>>>& chosen() const { return chosen_; }

 private:
  std::vector<std::size_t> candidates(std::size_t label, std::size_t metric) const;
  bool is_in_stage(const Values& point, const std::optional<std::size_t>& before) const;

  const Method& method_;
  std::optional<std::size_t> metric_;
  std::vector<std::vector<std::size_t>> labels_;
  std::vector<std::vector<std::optional<std::size_t>>> chosen_;
  std::size_t stage_ = 0;
};

}  // namespace kith
