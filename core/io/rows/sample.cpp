#include "sample.hpp"

#include <kith/runtime/text.hpp>

#include <algorithm>
#include <set>

#include "cells.hpp"

namespace kith {
namespace {

constexpr std::size_t most_rows = 200;
constexpr std::ptrdiff_t most_bytes = 200'000;

Sample sample_as(const Text& text, Dialect dialect) {
  Sample sample{.dialect = dialect, .rows = {}, .end = text.bytes.data(), .last_comment = {}};
  dialect.forgiving = true;
  Records records(text, text.bytes.data(), text.end(), dialect);
  while (sample.rows.size() < most_rows && records.next()) {
    if (sample.rows.empty() && !records.comments().empty()) {
      const std::string_view comment = records.comments().back();
      const Text inner{comment.substr(std::min(comment.find_first_not_of("#%"), comment.size())), text.name};
      Records names(inner, inner.bytes.data(), inner.end(), dialect);
      if (names.next()) sample.last_comment.assign(names.fields().begin(), names.fields().end());
    }
    sample.rows.push_back(
        {{records.fields().begin(), records.fields().end()}, records.start(), records.start() != sample.end});
    sample.end = records.position();
    if (sample.rows.size() >= 5 && sample.end - sample.rows[0].start > most_bytes) break;
  }
  return sample;
}

// Titles stand at the top, so the later rows show the table's own shape.
std::span<const Sample::Row> body_of(const Sample& sample) {
  return std::span(sample.rows).subspan(std::min<std::size_t>(sample.rows.size() / 2, 10));
}

bool splits_most_rows(const Sample& sample) {
  const auto body = body_of(sample);
  const auto split = std::ranges::count_if(body, [](const Sample::Row& row) { return row.fields.size() >= 2; });
  // Tabs mixed with spaces are only blanks, whereas a row that lacks its comma is a slip to report.
  const double needed = sample.dialect.separator == '\t' ? 0.9 : 0.5;
  return split > 0 && static_cast<double>(split) >= needed * static_cast<double>(body.size());
}

bool has_known_header(const Sample& sample) {
  const auto names_nodes = [](const Fields& fields) {
    const std::vector<NamedPair> pairs = named_pairs(fields);
    return !pairs.empty() && pairs[0].doubt < 2;
  };
  return std::ranges::any_of(std::span(sample.rows).first(std::min<std::size_t>(sample.rows.size(), 5)), names_nodes,
                             &Sample::Row::fields);
}

bool columns_share_a_name(const Sample& sample) {
  std::set<std::string_view> sources;
  for (const Sample::Row& row : sample.rows) sources.insert(row.field(0));
  return std::ranges::any_of(
      sample.rows, [&](const Sample::Row& row) { return !row.field(1).empty() && sources.contains(row.field(1)); });
}

// True for "1 2<tab>5" and "a b 0,5", where blanks part the nodes and the rival separator means nothing.
bool blanks_suffice(const Sample& spaced, const Sample& rival) {
  const char separator = rival.dialect.separator;
  bool all_numbers = true;
  bool extras_are_numbers = separator == ',';
  for (const Sample::Row& row : body_of(spaced)) {
    const auto has_separator = [&](std::size_t column) {
      return row.field(column).find(separator) != std::string_view::npos;
    };
    if (row.fields.size() < 2 || has_separator(0) || has_separator(1)) return false;
    all_numbers = all_numbers && is_digits(row.field(0)) && is_digits(row.field(1));
    extras_are_numbers = extras_are_numbers && std::all_of(row.fields.begin() + 2, row.fields.end(), is_quantity);
  }
  const bool rival_splits_first = std::ranges::all_of(
      body_of(rival), [](const Sample::Row& row) { return row.field(0).find(' ') == std::string_view::npos; });
  if (rival_splits_first || has_known_header(rival)) return false;
  return all_numbers || extras_are_numbers ||
         (separator != '\t' && columns_share_a_name(spaced) && !columns_share_a_name(rival));
}

Sample choose_separator(const Text& text, bool hash_names) {
  Sample spaced = sample_as(text, {' ', hash_names});
  const auto has_colons = [](const Sample::Row& row) {
    const std::size_t place = row.field(0).find("::");
    return place != std::string_view::npos &&
           (is_digits(row.field(0).substr(0, place)) ||
            (row.fields.size() == 1 && row.field(0).find_first_of(",;|") == std::string_view::npos));
  };
  if (!spaced.rows.empty() && std::ranges::all_of(body_of(spaced), has_colons))
    return sample_as(text, {':', hash_names});
  std::optional<Sample> best;
  int best_merit = -1;
  const std::string_view head(text.bytes.data(), spaced.end);
  for (const char separator : {'\t', ';', ',', '|'}) {
    if (head.find(separator) == std::string_view::npos) continue;
    Sample sample = sample_as(text, {separator, hash_names});
    // Where the second column is empty, only the header is split.
    if (!splits_most_rows(sample) && (splits_most_rows(spaced) || !has_known_header(sample))) continue;
    const int merit = 2 * static_cast<int>(has_known_header(sample)) + static_cast<int>(columns_share_a_name(sample));
    if (merit <= best_merit) continue;
    best_merit = merit;
    best = std::move(sample);
  }
  return !best || blanks_suffice(spaced, *best) ? spaced : *best;
}

}  // namespace

std::size_t Sample::Row::filled() const {
  return static_cast<std::size_t>(std::ranges::count_if(fields, [](const std::string& cell) { return !cell.empty(); }));
}

std::size_t width_of(std::span<const Sample::Row> rows) {
  std::size_t width = 0;
  for (const Sample::Row& row : rows) width = std::max(width, row.fields.size());
  return width;
}

Sample take_sample(const Text& text) {
  const std::string_view head = text.bytes.substr(0, most_bytes);
  bool may_have_tags = false;
  for (std::size_t at = head.find('#', 1); at != std::string_view::npos; at = head.find('#', at + 1)) {
    may_have_tags = may_have_tags || (head[at - 1] != '\n' && head[at - 1] != '#');
  }
  if (may_have_tags) {
    // A name in the second column that begins with # shows that lines which begin so are edges too.
    Sample sample = choose_separator(text, true);
    const auto has_tag = [](const Sample::Row& row) {
      return row.field(1).size() > 1 && row.field(1)[0] == '#' && !is_missing(row.field(1));
    };
    if (std::ranges::any_of(sample.rows, has_tag)) return sample;
  }
  return choose_separator(text, false);
}

std::vector<Sample::Row> spread_rows(const Text& text, const char* first_row, Dialect dialect) {
  constexpr std::ptrdiff_t stretches = 25, rows_in_each = 40, bytes_in_each = 20'000;
  dialect.forgiving = true;
  const std::ptrdiff_t size = text.end() - first_row;
  std::vector<Sample::Row> rows;
  Records records(text, first_row, text.end(), dialect);
  for (std::ptrdiff_t stretch = 0; stretch < stretches; ++stretch) {
    const char* const start = first_row + size * stretch / stretches;
    if (start > records.position()) records.move_to(text.after(text.line_from(start)));
    for (int row = 0; row < rows_in_each && records.next(); ++row) {
      rows.push_back({{records.fields().begin(), records.fields().end()}, records.start()});
      if (row > 0 && records.position() - rows[rows.size() - 1 - row].start > bytes_in_each) break;
    }
  }
  return rows;
}

std::string separator_name(Dialect dialect) {
  switch (dialect.separator) {
    case ',':
      return "comma-separated";
    case ';':
      return "semicolon-separated";
    case '\t':
      return "tab-separated";
    case ':':
      return "double-colon-separated";
    case '|':
      return "bar-separated";
    default:
      return "space-separated";
  }
}

}  // namespace kith
