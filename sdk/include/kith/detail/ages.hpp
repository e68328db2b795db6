#pragma once

#include <kith/sdk/buffer.hpp>
#include <kith/sdk/host.hpp>

#include <numeric>
#include <span>

namespace kith::detail {

// For each time, the share of the times that are later. Times mostly spread over their range, so one pass into equal
// stretches of it leaves little to sort.
inline Buffer<double> ages(Host host, std::span<const double> times) {
  if (times.empty()) return {};
  struct Timed {
    double time;
    std::size_t place;
  };
  const auto range = std::minmax_element(times.begin(), times.end());
  const double first = *range.first;
  const std::size_t stretches = times.size() / 8 + 1;
  const double half_range = *range.second / 2 - first / 2;  // the whole may overflow
  const auto stretch_of = [&](double time) {
    const double share = half_range > 0 ? (time / 2 - first / 2) / half_range : 0;
    return static_cast<std::size_t>(share * static_cast<double>(stretches - 1));
  };
  // starts[i + 1] is stretch i's cursor, and ends up at its end.
  Buffer<std::size_t> starts(stretches + 2, 0);
  for (const double time : times) ++starts[stretch_of(time) + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Buffer<Timed> sorted(times.size());
  for (std::size_t i = 0; i < times.size(); ++i) sorted[starts[stretch_of(times[i]) + 1]++] = {times[i], i};

  Buffer<double> shares(times.size());
  host.for_pieces(stretches, [&](std::uint64_t begin, std::uint64_t end) {
    for (std::uint64_t stretch = begin; stretch < end; ++stretch) {
      std::sort(sorted.data() + starts[stretch], sorted.data() + starts[stretch + 1],
                [](const Timed& a, const Timed& b) { return a.time < b.time; });
    }
    for (std::size_t i = starts[end], later = i; i-- > starts[begin];) {
      if (sorted[i].time != sorted[later - 1].time) later = i + 1;
      shares[sorted[i].place] = static_cast<double>(times.size() - later) / static_cast<double>(times.size());
    }
  });
  return shares;
}

}  // namespace kith::detail
