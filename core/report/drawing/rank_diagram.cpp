#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "charts.hpp"

namespace kith::report {

Drawing draw(const RankDiagram& diagram) {
  constexpr double axis_level = 56;
  constexpr double pitch = 17;
  constexpr double group_pitch = 7;
  const std::size_t count = diagram.names.size();
  const std::size_t on_left = (count + 1) / 2;
  double name_room = 0;
  for (const std::string& name : diagram.names) name_room = std::max(name_room, std::min(text_width(name, 12), 150.0));
  const double left = name_room + 56;
  const double right = left + (count > 12 ? 420 : 300);
  const double first_name = axis_level + 24 + group_pitch * static_cast<double>(diagram.groups.size());
  Drawing drawing(right + left, first_name + pitch * static_cast<double>(on_left), "Mean ranks, the best on the left");

  const double last = std::max(count == diagram.methods ? static_cast<double>(count) : std::ceil(diagram.ranks.back()),
                               std::ceil(1 + diagram.critical_difference));
  const auto place = [&](double rank) { return std::lerp(left, right, (rank - 1) / (last - 1)); };
  drawing.line({left, axis_level}, {right, axis_level}, ink);
  const int step = static_cast<int>(std::ceil(last / 15));
  for (int rank = 1; rank <= last; rank += step) {
    drawing.line({place(rank), axis_level - 4}, {place(rank), axis_level}, ink);
    drawing.text({place(rank), axis_level - 13}, std::to_string(rank));
  }
  const double span_end = place(1 + diagram.critical_difference);
  drawing.line(std::array{Spot{left, 27}, Spot{left, 22}, Spot{span_end, 22}, Spot{span_end, 27}}, ink);
  drawing.text({left, 11}, fmt::format("critical difference {:.2f}", diagram.critical_difference), {.anchor = "start"});

  for (std::size_t i = 0; i < count; ++i) {
    const double side = i < on_left ? -1 : 1;
    const double edge = (i < on_left ? left : right) + 8 * side;
    const double level = first_name + pitch * static_cast<double>(i < on_left ? i : count - 1 - i);
    const double rank = place(diagram.ranks[i]);
    const char* const anchor = i < on_left ? "end" : "start";
    drawing.line(std::array{Spot{rank, axis_level}, Spot{rank, level}, Spot{edge, level}}, "#9aa5b1");
    drawing.text({edge + 4 * side, level}, fmt::format("{:.2f}", diagram.ranks[i]),
                 {.anchor = anchor, .colour = faint_ink});
    drawing.text({edge + 38 * side, level}, diagram.names[i], {.anchor = anchor, .size = 12}, name_room);
  }
  double level = axis_level + 10;
  for (const auto& [first, end] : diagram.groups) {
    drawing.line({place(diagram.ranks[first]) - 3, level}, {place(diagram.ranks[end]) + 3, level}, series_colour(0),
                 3.5);
    level += group_pitch;
  }
  return drawing;
}

}  // namespace kith::report
