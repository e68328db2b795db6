#include "layout.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "rows/cells.hpp"

namespace kith {

Layout::Layout(const Text& table, const Sample& sample, const HeaderHints& hints)
    : text(table),
      dialect(sample.dialect),
      header(find_header(table, sample, hints)),
      top(sample.rows.empty() ? sample.end
                              : sample.rows[header.title_rows < sample.rows.size() ? header.title_rows : 0].start),
      data(top),
      rows(sample.rows.begin() + static_cast<std::ptrdiff_t>(header.first_row), sample.rows.end()) {
  // Start above the first row, so that the comments between it and the header are looked at.
  if (header.first_row > 0) {
    Records above(text, sample.rows[header.first_row - 1].start, text.end(),
                  {dialect.separator, dialect.hash_names, true});
    above.next();
    data = above.position();
  }
  const auto is_wider = [&](const Sample::Row& row) { return row.fields.size() > header.names.size(); };
  outgrows_header = has_header() && rows.size() > 1 && std::ranges::all_of(rows, is_wider);
  width = std::max(width, header.names.size());
  if (!has_header() || outgrows_header) width = std::max(width, width_of(rows));
  if (width == 2) return;
  if (sample.end < text.end()) rows = spread_rows(text, data, dialect);
  std::erase_if(rows, [&](const Sample::Row& row) { return row.fields == header.names; });  // where files were joined
  constexpr std::size_t most_columns = 60;
  for (std::size_t place = 0; place < std::min(width, most_columns); ++place) columns.emplace_back(rows, place);
}

bool Layout::is_numbered() const {
  return std::ranges::all_of(rows, [&](const Sample::Row& row) {
    return std::ranges::all_of(nodes,
                               [&](std::size_t of) { return is_digits(row.field(of)) || is_missing(row.field(of)); });
  });
}

bool Layout::has_text_extras() const {
  for (std::size_t place = 0; place < columns.size(); ++place) {
    if (!holds_nodes(place) && columns[place].is_text) return true;
  }
  return false;
}

std::size_t Layout::column(const std::string& wanted) const {
  if (const std::optional<std::size_t> named = column_named(header.names, wanted); named && !is_digits(wanted))
    return *named;
  if (is_digits(wanted)) {
    const double position = parse_number(wanted).value_or(0);
    if (position >= 1 && position <= static_cast<double>(width)) return static_cast<std::size_t>(position) - 1;
    throw text.error(fmt::format("has no column {}; positions go from 1 to {}", quote(wanted), width));
  }
  if (!has_header()) {
    throw text.error(
        fmt::format("has no header that names a column {}; give its position, from 1 to {}", quote(wanted), width));
  }
  throw text.error(fmt::format("has no column {}; {}", quote(wanted), suggest(wanted, header.names)));
}

std::string_view Layout::name_of(std::size_t column) const {
  return column < header.names.size() ? std::string_view(header.names[column]) : "";
}

std::string Layout::column_title(std::size_t column) const {
  return name_of(column).empty() || is_digits(name_of(column)) ? std::to_string(column + 1) : quote(name_of(column));
}

std::string Layout::condition_on(std::size_t column, const std::string& comparison) const {
  const std::string name(name_of(column));
  const bool by_name = !name.empty() && !is_digits(name) && name.find_first_of("<>=!`") == std::string::npos &&
                       printable(name) == name && column_named(header.names, name) == column;
  return (by_name ? name : std::to_string(column + 1)) + comparison;
}

Remedy Layout::remedy_of_columns(ColumnPair pair) const {
  return {{{"columns", fmt::format("{},{}", pair[0] + 1, pair[1] + 1)}},
          fmt::format("the nodes are in columns {} and {}", column_title(pair[0]), column_title(pair[1]))};
}

}  // namespace kith
