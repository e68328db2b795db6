// A header names no node, and differs from the rows below it in its words or in having text above numbers. A title
// also names no node, and does not fit the table. Any other row is data.
#include "header.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "rows/cells.hpp"
#include "rows/column.hpp"

namespace kith {
namespace {

using Row = Sample::Row;
using Rows = std::span<const Row>;

constexpr std::size_t most_title_rows = 20;

bool has_digit(std::string_view name) { return name.find_first_of("0123456789") != std::string::npos; }

bool has_text_above_numbers(const Row& row, Rows below) {
  for (std::size_t column = 0; column < std::min<std::size_t>(row.fields.size(), 50); ++column) {
    const auto is_text = [column](const Row& of) {
      return !is_missing(of.field(column)) && !is_quantity(of.field(column));
    };
    const auto is_other_text = [&](const Row& other) { return is_text(other) && other.fields != row.fields; };
    const auto is_number = [column](const Row& other) { return is_quantity(other.field(column)); };
    if (is_text(row) && std::ranges::none_of(below, is_other_text) && std::ranges::any_of(below, is_number))
      return true;
  }
  return false;
}

bool counts_the_columns(const Row& row) {
  std::size_t column = 0;
  return std::ranges::all_of(row.fields, [&](const std::string& field) { return field == std::to_string(column++); });
}

// pandas writes no name above the row numbers, and numbers the columns that have none.
bool is_of_pandas(const Row& row, Rows below) {
  const auto all_below = [&](const auto& holds) { return !below.empty() && std::ranges::all_of(below, holds); };
  if (row.field(0).empty()) return all_below([](const Row& other) { return is_digits(other.field(0)); });
  return counts_the_columns(row) && std::ranges::any_of(std::array{0, 1, 2}, [&](std::size_t column) {
           return column < row.fields.size() && all_below([&](const Row& other) {
                    const std::string_view cell = other.field(column);
                    const bool is_float = column == 2 && below.size() >= 10 && cell.find('.') != std::string_view::npos;
                    return is_float || (!is_missing(cell) && !is_quantity(cell));
                  });
         });
}

class HeaderFinder {
 public:
  HeaderFinder(const Text& text, const Sample& sample, const HeaderHints& hints)
      : text_(text), sample_(sample), rows_(sample.rows), hints_(hints) {}

  Header find() const {
    for (std::size_t place = 0; hints_.stated != false && place < std::min(rows_.size(), most_title_rows + 1);
         ++place) {
      const Row& row = rows_[place];
      const Rows below = rows_.subspan(place + 1);
      if (row.filled() < 2) continue;
      if (is_node(row.field(0)) && is_node(row.field(1))) return without_header();
      const Signs signs = signs_of_header(row, below);
      if (signs == Signs::none && (is_quantity(row.field(0)) && is_quantity(row.field(1)))) break;
      if (signs != Signs::unmistakable && names_a_node(row)) break;
      if (signs == Signs::none) continue;
      const bool fits_above = !(row.after_gap && !below.empty() && !below[0].after_gap) &&
                              std::ranges::any_of(rows_.first(place), [&](const Row& above) {
                                return above.filled() == width_of(below) && !has_text_above_numbers(above, below);
                              });
      if (fits_above && signs < Signs::words) break;
      return fits_above || signs == Signs::weak_words ? settle(place) : header_at(place);
    }
    Header none = without_header();
    if (none.commented || none.first_row == rows_.size()) return none;
    // Where a lone word stands above numbers, the header that the user means is that word.
    const Row& first = rows_[none.first_row];
    if (hints_.stated == true && none.first_row > 0 && std::ranges::all_of(first.fields, is_quantity) &&
        !counts_the_columns(first))
      return none;
    return hints_.stated == true || (!hints_.stated && stands_alone(none.first_row)) ? settle(none.first_row) : none;
  }

 private:
  enum class Signs { none, above_numbers, weak_words, words, unmistakable };

  bool is_node(std::string_view name) const { return hints_.is_node && hints_.is_node(name); }

  // Whether another row of the whole file has it in one of its first two fields.
  bool occurs_again(std::string_view name, const Row& row) const {
    if (name.empty() || is_node(name)) return !name.empty();
    Records records(text_, text_.bytes.data(), text_.end(), {sample_.dialect.separator, true, true});
    while (const void* const found =
               memmem(records.position(), text_.end() - records.position(), name.data(), name.size())) {
      const char* line = static_cast<const char*>(found);
      while (line > records.position() && line[-1] != '\n') --line;
      records.move_to(line);
      if (!records.next()) break;
      if ((records.field(0) == name || records.field(1) == name) && !std::ranges::equal(records.fields(), row.fields))
        return true;
    }
    return false;
  }

  bool names_a_node(const Row& row) const { return occurs_again(row.field(0), row) || occurs_again(row.field(1), row); }

  // As node1 is like node7.
  bool is_like_other_names(const Row& row) const {
    if (row.field(0).find_first_of("0123456789:") == std::string::npos) return false;
    const std::array stems{stem_of(row.field(0)), stem_of(row.field(1))};
    const auto is_like = [&](std::string_view name) { return std::ranges::count(stems, stem_of(name)) > 0; };
    return std::ranges::any_of(rows_, [&](const Row& other) {
      return other.fields != row.fields && (is_like(other.field(0)) || is_like(other.field(1)));
    });
  }

  Signs signs_of_header(const Row& row, Rows below) const {
    // "Edges from A to B" is a title, though it has the words of a header.
    const bool is_sentence = sample_.dialect.spaced() && !below.empty() && row.fields.size() > width_of(below);
    const std::vector<NamedPair> pairs = is_sentence ? std::vector<NamedPair>() : named_pairs(row.fields);
    if ((!pairs.empty() && pairs[0].is_unmistakable) || has_the_wanted(row.fields) || is_of_pandas(row, below))
      return Signs::unmistakable;
    if (std::ranges::any_of(row.fields, is_quantity)) return Signs::none;
    const bool above_numbers = has_text_above_numbers(row, below);
    const int known = (is_column_word(row.field(0)) ? 1 : 0) + (is_column_word(row.field(1)) ? 1 : 0);
    // "parent,child" and "V1,V2" name columns, but "BRCA1,BRCA2" is an edge, and so is "x,y" above "c,d".
    const std::string stem = stem_of(row.field(0));
    const auto is_longer = [](const Row& other) { return other.field(0).size() > 1 && other.field(1).size() > 1; };
    const bool is_generic = row.field(0).size() == 1 ? !below.empty() && std::ranges::all_of(below, is_longer)
                                                     : stem.size() == 1 || stem == lower_case(row.field(0));
    // Nor is "hero1,hero2" one, above many names with no digit.
    const auto is_code = [](const Row& other) { return has_digit(other.field(0)) || has_digit(other.field(1)); };
    const bool only_code = is_code(row) && below.size() >= 20 && std::ranges::none_of(below, is_code);
    const bool paired = !pairs.empty() && (pairs[0].doubt < 2 || is_generic || only_code);
    const bool worded = known == 2 || paired || (known == 1 && &row == rows_.data() && below.size() >= 2);
    if (!worded || is_sentence || is_like_other_names(row)) return above_numbers ? Signs::above_numbers : Signs::none;
    // In a short list of plain words that mostly stand alone, "bait prey" is no odder than the rest.
    const auto is_as_odd = [&](const Row& other) {
      return (known == 1 || (is_word(row.field(0)) && is_word(other.field(0)))) && !names_a_node(other);
    };
    const bool is_weak = known < 2 && !above_numbers && sample_.end == text_.end() && below.size() >= 2 &&
                         3 * std::ranges::count_if(below, is_as_odd) > std::ssize(below);
    return is_weak ? Signs::weak_words : Signs::words;
  }

  static bool is_word(std::string_view name) {
    return name.size() > 1 && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
  }

  bool has_the_wanted(const Fields& names) const {
    return !hints_.wanted.empty() && std::ranges::all_of(hints_.wanted, [&](const std::string& name) {
      return column_named(names, name).has_value();
    });
  }

  // Unknown words above text are what a header and an edge both look like, but a header's words are never seen again.
  bool stands_alone(std::size_t place) const {
    const Row& row = rows_[place];
    const Rows below = rows_.subspan(place + 1);
    if (row.fields.size() > 2 && below.size() >= 10 && counts_the_columns(row)) return !names_a_node(row);
    if (row.field(0).empty() || row.field(1).empty() || below.size() < 2 ||
        (is_quantity(row.field(0)) && is_quantity(row.field(1))))
      return false;
    if (std::ranges::any_of(row.fields, is_quantity) && !has_text_above_numbers(row, below)) return false;
    for (std::size_t column = 2; column < row.fields.size(); ++column) {
      if (std::ranges::binary_search(Column(below, column).values, row.fields[column])) return false;
    }
    const bool are_codes = has_digit(row.field(0)) && has_digit(row.field(1)) && named_pairs(row.fields).empty();
    return !are_codes && !is_like_other_names(row) && !names_a_node(row);
  }

  Header settle(std::size_t place) const {
    if (hints_.stated == true) return header_at(place);
    if (hints_.expects_none) return without_header();
    const Row& row = rows_[place];
    throw text_.question(fmt::format("{} and {} occur in no other row, so this may be a header", quote(row.field(0)),
                                     quote(row.field(1))),
                         {{{{"header", "yes"}}, "they name the columns"}, {{{"header", "no"}}, "they are nodes"}},
                         rows_[0].start, row.start);
  }

  Header header_at(std::size_t place) const {
    Header header{.names = rows_[place].fields, .first_row = place + 1, .title_rows = place};
    const Rows below = rows_.subspan(place + 1);
    if (below.empty() || header.names.size() == width_of(below)) return header;
    // R's write.table leaves out the field above the row names.
    const Column first(below, 0);
    const bool all_wider =
        std::ranges::all_of(below, [&](const Row& row) { return row.fields.size() == header.names.size() + 1; });
    if (all_wider && first.is_whole && !first.has_repeats() && (*below[0].start == '"' || !Column(below, 2).is_share)) {
      header.names.insert(header.names.begin(), "");
    } else if (sample_.dialect.spaced() && signs_of_header(rows_[place], below) == Signs::above_numbers) {
      return {.names = {}, .first_row = place + 1, .title_rows = place + 1};  // words that do not line up are a title
    }
    return header;
  }

  Header without_header() const {
    Header header;
    // A row with one field is a title, unless it is a node, or an edge with another separator.
    const auto is_title = [&](const Row& row) {
      const std::vector<std::string_view> parts = words(row.field(0), " \t,;|");
      const auto is_name = [&](std::string_view part) { return is_digits(part) || occurs_again(part, row); };
      return row.filled() < 2 && (parts.size() < 2 ? is_digits(row.field(0)) || !occurs_again(row.field(0), row)
                                                   : !is_name(parts[0]) || !is_name(parts[1]));
    };
    while (header.first_row < std::min(rows_.size(), most_title_rows + 1) && is_title(rows_[header.first_row]))
      ++header.first_row;
    // Many lone names are not a title, and the first of them will be reported.
    if (header.first_row == rows_.size() || header.first_row > most_title_rows) header.first_row = 0;
    header.title_rows = header.first_row;
    const Fields& comment = sample_.last_comment;
    const bool spaced = sample_.dialect.spaced();
    const bool fits = spaced ? comment.size() == width_of(rows_) : comment.size() >= width_of(rows_);
    if (hints_.stated != false && fits && std::ranges::none_of(comment, is_quantity) &&
        (has_the_wanted(comment) || !named_pairs(comment).empty() || (!spaced && comment.size() > 2))) {
      header.names = comment;
      header.commented = true;
    }
    return header;
  }

  const Text& text_;
  const Sample& sample_;
  Rows rows_;
  const HeaderHints& hints_;
};

}  // namespace

Header find_header(const Text& text, const Sample& sample, const HeaderHints& hints) {
  return HeaderFinder(text, sample, hints).find();
}

}  // namespace kith
