#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace kith {

// The sum over l = first..last of ratio^(l − first) · W(l), where W(l) is the weight of the walks of l steps.
struct Lengths {
  unsigned first = 2;  // at least 2
  unsigned last = 2;
  double ratio = 1;

  bool operator==(const Lengths&) const = default;
};

namespace walk {

// What one walk must do at each length to serve a whole sweep. Sums that differ only in `last` share a running
// total, and totals that are never alive together share a layer of storage.
class Schedule {
 public:
  struct Addition {
    unsigned layer;
    double coefficient;
    bool fresh;  // the layer's old contents are to be replaced
  };
  // The points that have the same Lengths.
  struct Group {
    unsigned id;
    unsigned layer;
    std::vector<unsigned> points;
  };
  struct Step {
    std::vector<Addition> additions;
    std::vector<Group> finished;
    std::size_t points = 0;  // in those groups
  };

  explicit Schedule(std::span<const Lengths> points) : group_of_point_(points.size()) {
    std::vector<Lengths> totals;
    for (const Lengths& point : points) {
      const auto shared = find_total(totals, point);
      if (shared == totals.end()) {
        totals.push_back(point);
      } else {
        shared->last = std::max(shared->last, point.last);
      }
      steps_.resize(std::max<std::size_t>(steps_.size(), point.last + 1));
    }
    std::stable_sort(totals.begin(), totals.end(), [](Lengths a, Lengths b) { return a.first < b.first; });
    const std::vector<unsigned> layers = schedule_additions(totals);
    for (unsigned point = 0; point < points.size(); ++point) {
      join_group(point, points[point].last, layers[find_total(totals, points[point]) - totals.begin()]);
    }
  }

  unsigned longest() const { return static_cast<unsigned>(steps_.size() - 1); }
  unsigned layers() const { return static_cast<unsigned>(busy_until_.size()); }
  const Step& at(unsigned length) const { return steps_[length]; }
  std::span<const std::uint32_t> group_of_point() const { return group_of_point_; }

 private:
  static std::vector<Lengths>::iterator find_total(std::vector<Lengths>& totals, Lengths point) {
    return std::find_if(totals.begin(), totals.end(),
                        [point](Lengths total) { return total.first == point.first && total.ratio == point.ratio; });
  }

  // Returns each total's layer.
  std::vector<unsigned> schedule_additions(const std::vector<Lengths>& totals) {
    std::vector<unsigned> layer_of_total;
    for (const Lengths& total : totals) {
      unsigned layer = 0;
      while (layer < layers() && busy_until_[layer] >= total.first) ++layer;
      if (layer == layers()) busy_until_.emplace_back();
      busy_until_[layer] = total.last;
      layer_of_total.push_back(layer);
      for (unsigned length = total.first; length <= total.last; ++length) {
        steps_[length].additions.push_back({layer, std::pow(total.ratio, length - total.first), length == total.first});
      }
    }
    return layer_of_total;
  }

  void join_group(unsigned point, unsigned length, unsigned layer) {
    std::vector<Group>& groups = steps_[length].finished;
    auto group = std::find_if(groups.begin(), groups.end(), [layer](const Group& it) { return it.layer == layer; });
    if (group == groups.end()) group = groups.insert(group, {group_count_++, layer, {}});
    group->points.push_back(point);
    ++steps_[length].points;
    group_of_point_[point] = group->id;
  }

  std::vector<Step> steps_;
  std::vector<unsigned> busy_until_;
  std::vector<std::uint32_t> group_of_point_;
  unsigned group_count_ = 0;
};

}  // namespace walk
}  // namespace kith
