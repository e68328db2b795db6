#include "path_diagram.hpp"

#include <kith/runtime/explain.hpp>

#include <fmt/format.h>

#include <array>
#include <ranges>

namespace kith::report {
namespace {

constexpr double width = 340, rung_height = 23, box_height = 18, left_rail = 16, right_rail = width - left_rail;
constexpr double pair_level = 30, end_room = 135;
constexpr const char* link_ink = "#9aa5b1";
constexpr const char* end_fill = "#c5e1f2";
constexpr const char* inner_fill = "#eceff2";

class Ladder {
 public:
  explicit Ladder(const PreparedIndex& index) : nodes_(index.nodes()), graph_(index.graph()) {}

  void add_pair(Prediction prediction, std::size_t row) {
    pair_ = prediction.pair;
    boxes_.text({4, 10}, fmt::format("{}.", row), {.anchor = "start", .colour = faint_ink});
    boxes_.text({width / 2, 10}, fmt::format("score {:.3g}", prediction.score), {.colour = series_colour(1)});
    const double from = 4 + box_width(pair_.source, end_room);
    const double to = width - 4 - box_width(pair_.target, end_room);
    links_.line({from, pair_level}, {to, pair_level}, series_colour(1), 2, "5 3");
    if (nodes_.directed()) add_arrow({(from + to) / 2, pair_level}, pair_.source < pair_.target, series_colour(1));
    add_box({(4 + from) / 2, pair_level}, nodes_.name(pair_.source), end_room, true);
    add_box({(to + width - 4) / 2, pair_level}, nodes_.name(pair_.target), end_room, true);
  }

  void add_reason(const Reason& reason) {
    level_ += rung_height;
    constexpr double size = 10.5, line_height = 13;
    const auto add_line = [&](const std::string& line) {
      boxes_.text({width / 2, level_ + 2}, line, {.size = size, .colour = faint_ink}, width);
    };
    // A long list goes on after one of its commas.
    const std::string claim = reason.claim + (reason.has_more ? ", such as" : "");
    std::string line;
    for (const auto piece : std::views::split(claim, std::string_view(", "))) {
      const std::string_view item(piece);
      if (!line.empty() && text_width(fmt::format("{}, {},", line, item), size) > right_rail - left_rail) {
        add_line(std::exchange(line, "") + ",");
        level_ += line_height;
      }
      line.append(line.empty() ? "" : ", ").append(item);
    }
    add_line(line);
    for (const std::vector<Node>& inner : reason.paths) add_path(inner);
  }

  Drawing finished() const {
    Drawing whole(width, level_ + rung_height + 8, nodes_.describe(pair_));
    for (const double rail : {left_rail, right_rail}) whole.line({rail, pair_level}, {rail, lowest_rung_}, link_ink);
    whole.place({0, 0}, links_);
    whole.place({0, 0}, boxes_);
    return whole;
  }

 private:
  // Names are in a monospace font, since one in capitals would overflow its box in any other.
  static double box_width(std::string_view name, double room) {
    return std::clamp(text_width(name, 12, true) + 12, 28.0, room);
  }
  double box_width(Node x, double room) const { return box_width(nodes_.name(x), room); }

  void add_box(Spot centre, std::string_view name, double room, bool is_end) {
    const double wide = box_width(name, room);
    boxes_.box({centre.x - wide / 2, centre.y - box_height / 2}, {wide, box_height}, is_end ? end_fill : inner_fill);
    boxes_.text(centre, name, {.size = 12, .bold = is_end, .monospace = true}, room - 12);
  }

  void add_arrow(Spot tip, bool rightwards, const char* colour) {
    const double back = tip.x + (rightwards ? -5 : 5);
    links_.line(std::array{Spot{back, tip.y - 4}, tip, Spot{back, tip.y + 4}}, colour, 1.7);
  }

  void add_arcs(double at, Node left, Node right) {
    const Node count = nodes_.distinct();
    if (graph_.linked(left % count, count + right % count)) add_arrow({at + 6, level_}, true, faint_ink);
    if (graph_.linked(right % count, count + left % count)) add_arrow({at - 6, level_}, false, faint_ink);
  }

  // A long path loses its middle.
  void add_path(std::span<const Node> inner) {
    constexpr double gap = 18;
    lowest_rung_ = level_ += rung_height;
    links_.line({left_rail, level_}, {right_rail, level_}, link_ink);
    std::vector<std::string> names;
    for (const Node z : inner) names.push_back(nodes_.name(z));
    if (names.size() > 3) names = {names.front(), fmt::format("({} more)", names.size() - 2), names.back()};
    const double step = (right_rail - left_rail - gap) / static_cast<double>(names.size());
    const auto place = [&](double steps) { return left_rail + gap / 2 + steps * step; };
    for (std::size_t i = 0; i < names.size(); ++i)
      add_box({place(static_cast<double>(i) + 0.5), level_}, names[i], step - gap, false);
    for (std::size_t i = 0; nodes_.directed() && i <= inner.size(); ++i) {
      add_arcs(place(static_cast<double>(i)), i == 0 ? pair_.source : inner[i - 1],
               i == inner.size() ? pair_.target : inner[i]);
    }
  }

  const Nodes& nodes_;
  Graph graph_;
  Pair pair_{};
  Drawing links_{0, 0, ""}, boxes_{0, 0, ""};
  double level_ = pair_level, lowest_rung_ = pair_level;
};

}  // namespace

Drawing path_diagram(const PreparedIndex& index, Prediction prediction, std::size_t row) {
  Ladder ladder(index);
  ladder.add_pair(prediction, row);
  for (const Reason& reason : reasons_for(index, prediction.pair)) ladder.add_reason(reason);
  return ladder.finished();
}

}  // namespace kith::report
