// SVG, from a few shapes. Lengths are in pixels, from the top left.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace kith::report {

inline constexpr const char* ink = "#1f2933";
inline constexpr const char* faint_ink = "#59636e";
inline constexpr const char* grid_ink = "#e4e7eb";

struct Spot {
  double x, y;
};

// Series differ in colour, marker and dashes at once, so that they survive colour blindness and a grey printer.
inline constexpr std::size_t series_styles = 8;
const char* series_colour(std::size_t style);

struct Lettering {
  const char* anchor = "middle";
  double size = 11;
  const char* colour = ink;
  bool bold = false, upright = false, monospace = false;
};

// An estimate, as the reader's font is not known.
double text_width(std::string_view text, double size = Lettering().size, bool monospace = false);

class Drawing {
 public:
  // `description` is for screen readers.
  Drawing(double width, double height, std::string description)
      : width_(width), height_(height), description_(std::move(description)) {}

  double width() const { return width_; }
  double height() const { return height_; }
  std::size_t bytes() const { return shapes_.size(); }

  void line(std::span<const Spot> spots, std::string_view colour, double thickness = 1, std::string_view dashes = "");
  void line(Spot from, Spot to, std::string_view colour, double thickness = 1, std::string_view dashes = "");
  void series(std::span<const Spot> spots, std::size_t style, bool with_markers);
  void box(Spot corner, Spot size, std::string_view fill, std::string_view tooltip = "");
  // `at` is on the middle of the letters' height. Text that is wider than `room` is shortened.
  void text(Spot at, std::string_view text, const Lettering& lettering = {}, double room = 1e4);
  void place(Spot corner, const Drawing& part);

  std::string svg() const;

 private:
  double width_, height_;
  std::string description_, shapes_;
};

// A page lets the panels flow to fit the screen; a file lays them out in a grid.
struct Figure {
  std::string name;  // of its file; without one, it is on the page only, with no caption
  std::string caption;
  std::vector<Drawing> legend = {}, panels = {};

  std::string svg_file() const;
};

Drawing legend_item(std::string_view name, std::size_t style, bool with_marker);

}  // namespace kith::report
