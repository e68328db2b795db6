#include "drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "escaping/escape.hpp"

namespace kith::report {
namespace {

struct SeriesStyle {
  const char* colour;
  const char* dashes;
  const char* marker;  // a path, from the marker's centre
};

// Okabe and Ito's colours, with grey for their yellow, which is too faint for a line.
constexpr std::array<SeriesStyle, series_styles> styles{{
    {"#0072b2", "", "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0"},
    {"#d55e00", "", "m-2.7-2.7h5.4v5.4h-5.4z"},
    {"#009e73", "7 3", "m0-3.8 3.6 6.4h-7.2z"},
    {"#cc79a7", "2 2", "m0-3.8 3.8 3.8-3.8 3.8-3.8-3.8z"},
    {"#e69f00", "", "m0 3.8 3.6-6.4h-7.2z"},
    {"#000000", "5 2 1.5 2", "m-1-3.5h2v2.5h2.5v2h-2.5v2.5h-2v-2.5h-2.5v-2h2.5z"},
    {"#56b4e9", "4 3", "m3.8 0-6.4 3.6v-7.2z"},
    {"#888888", "10 3", "m-3.8 0 6.4 3.6v-7.2z"},
}};

double letter_width(bool monospace) { return monospace ? 0.61 : 0.56; }

}  // namespace

const char* series_colour(std::size_t style) { return styles.at(style).colour; }

double text_width(std::string_view text, double size, bool monospace) {
  return letter_width(monospace) * size * static_cast<double>(letter_count(text));
}

void Drawing::line(std::span<const Spot> spots, std::string_view colour, double thickness, std::string_view dashes) {
  shapes_ += R"(<polyline points=")";
  for (const Spot spot : spots) shapes_ += fmt::format("{:.1f},{:.1f} ", spot.x, spot.y);
  shapes_ += fmt::format(R"(" fill="none" stroke="{}" stroke-width="{}")", colour, thickness);
  shapes_ += dashes.empty() ? "/>\n" : fmt::format(" stroke-dasharray=\"{}\"/>\n", dashes);
}

void Drawing::line(Spot from, Spot to, std::string_view colour, double thickness, std::string_view dashes) {
  line(std::array{from, to}, colour, thickness, dashes);
}

void Drawing::series(std::span<const Spot> spots, std::size_t style, bool with_markers) {
  const SeriesStyle& look = styles.at(style);
  if (spots.size() > 1) line(spots, look.colour, 1.7, look.dashes);
  if (!with_markers || spots.empty()) return;
  shapes_ += R"(<path d=")";
  for (const Spot spot : spots) shapes_ += fmt::format("M{:.1f} {:.1f}{}", spot.x, spot.y, look.marker);
  shapes_ += fmt::format("\" fill=\"{}\"/>\n", look.colour);
}

void Drawing::box(Spot corner, Spot size, std::string_view fill, std::string_view tooltip) {
  shapes_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}")", corner.x, corner.y,
                         size.x, size.y, fill);
  shapes_ += tooltip.empty() ? "/>\n" : fmt::format("><title>{}</title></rect>\n", xml_text(tooltip));
}

void Drawing::text(Spot at, std::string_view text, const Lettering& lettering, double room) {
  if (text.empty()) return;
  const double letter = letter_width(lettering.monospace) * lettering.size;
  const auto letters = static_cast<std::size_t>(std::max(3.0, room / letter + 0.01));
  const std::string shown = shortened(text, letters);
  shapes_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" font-size="{}" fill="{}")", at.x,
                         at.y + 0.35 * lettering.size, lettering.anchor, lettering.size, lettering.colour);
  if (lettering.bold) shapes_ += R"( font-weight="bold")";
  if (lettering.monospace) shapes_ += R"( font-family="monospace")";
  if (lettering.upright) shapes_ += fmt::format(" transform=\"rotate(-90 {:.1f} {:.1f})\"", at.x, at.y);
  shapes_ += fmt::format(">{}{}</text>\n", xml_text(shown),
                         shown == text ? "" : fmt::format("<title>{}</title>", xml_text(text)));
}

void Drawing::place(Spot corner, const Drawing& part) {
  shapes_ += fmt::format("<g transform=\"translate({:.1f} {:.1f})\">\n{}</g>\n", corner.x, corner.y, part.shapes_);
}

std::string Drawing::svg() const {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
                     R"(viewBox="0 0 {0:.0f} {1:.0f}" font-family="Helvetica, Arial, sans-serif" role="img" )"
                     "aria-label=\"{2}\">\n{3}</svg>\n",
                     width_, height_, xml_text(description_), shapes_);
}

std::string Figure::svg_file() const {
  Spot cell{0, 0};
  for (const Drawing& panel : panels) cell = {std::max(cell.x, panel.width()), std::max(cell.y, panel.height())};
  const std::size_t columns =
      panels.size() == 4 ? 2 : std::clamp<std::size_t>(panels.size(), 1, panels.size() > 12 ? 4 : 3);
  const double width = cell.x * static_cast<double>(columns);
  constexpr Spot margin{12, 6};
  Drawing parts(0, 0, "");
  Spot next = margin;
  for (const Drawing& item : legend) {
    if (next.x > margin.x && next.x + item.width() > width) next = {margin.x, next.y + item.height()};
    parts.place(next, item);
    next.x += item.width();
  }
  double top = next.y + (legend.empty() ? 0 : legend.back().height() + margin.y) - cell.y;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    if (i % columns == 0) top += cell.y;
    parts.place({cell.x * static_cast<double>(i % columns), top}, panels[i]);
  }
  Drawing whole(width, top + cell.y, caption);
  whole.box({0, 0}, {whole.width(), whole.height()}, "#ffffff");
  whole.place({0, 0}, parts);
  return whole.svg();
}

Drawing legend_item(std::string_view name, std::size_t style, bool with_marker) {
  const double room = std::min(text_width(name, 12), 240.0);
  Drawing item(room + 52, 20, std::string(name));
  item.series(std::array{Spot{1, 10}, Spot{29, 10}}, style, false);
  item.series(std::array{Spot{15, 10}}, style, with_marker);
  item.text({34, 10}, name, {.anchor = "start", .size = 12}, room);
  return item;
}

}  // namespace kith::report
