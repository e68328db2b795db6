#include "evidence.hpp"

#include <kith/runtime/text.hpp>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "cells.hpp"

namespace kith {
namespace {

// What the rows show, gathered until an edge list is plain or enough has been seen.
class Evidence {
 public:
  Evidence(const Text& text, const Layout& layout, std::span<const std::size_t> used) : width_(used.size()) {
    constexpr std::size_t enough_cells = 3000;
    constexpr std::size_t most_cells = 1'500'000;
    Records records(text, layout.data, text.end(), layout.dialect);
    std::vector<std::string_view> cells;
    for (std::size_t seen = 0; records.next(); seen += cells.size()) {
      cells.clear();
      for (const std::size_t column : used) {
        if (column < records.fields().size()) cells.push_back(records.field(column));
      }
      note_row(cells);
      whole_ = records.position() == text.end();
      if (seen > most_cells || (seen > enough_cells && first_repeats_ && shared_[first | second] > 0)) return;
    }
    whole_ = true;
  }

  Verdict verdict(bool has_header, bool spaced, bool bipartite) const {
    if (has_header && first_counts_rows_ && rows_ >= 3 && !second_follows_first_) return Verdict::unclear;
    if (is_matrix()) return Verdict::adjacency_matrix;
    if (is_adjacency_list(has_header)) return Verdict::adjacency_list;
    const bool overlap = shared_[first | second] > 0;
    if (text_extras_) {
      // Words in further columns may be parts of names, or the real nodes.
      const bool clear = (overlap || bipartite) && words_among_nodes_ == 0 && !(spaced && ragged_);
      return clear ? Verdict::edge_list : Verdict::unclear;
    }
    if (first_counts_rows_ && rows_ >= 20 && !second_follows_first_ && shared_[second | further] > 10)
      return Verdict::unclear;
    // A time or an id first, and the nodes after it.
    const bool later_columns_match = 2 * shared_[second | further] > shared_[second];
    const bool telling = shared_[second | further] > 10 || first_number_ > 1e8;
    if (!overlap && !bipartite && later_columns_match && telling) return Verdict::unclear;
    if (numeric_nodes_ ? width_ > 5 && 4 * loops_ >= rows_ : first_is_text_ != second_is_text_ && width_ > 4)
      return Verdict::unclear;
    if (fractional_nodes_ || (has_header && width_ > 4 && !overlap && !bipartite)) return Verdict::unclear;
    return Verdict::edge_list;
  }

 private:
  // Where a value has been seen.
  enum Place : unsigned { first = 1, second = 2, further = 4 };

  void note_row(const std::vector<std::string_view>& cells) {
    if (cells.empty()) return;
    ragged_ = ragged_ || cells.size() != width_;
    const std::optional<double> number = parse_number(cells[0]);
    if (rows_ == 0) first_number_ = number.value_or(-1);
    first_counts_rows_ = first_counts_rows_ && number == first_number_ + static_cast<double>(rows_);
    if (cells.size() > 1) {
      second_follows_first_ = second_follows_first_ && number &&
                              (parse_number(cells[1]) == *number + 1 || parse_number(cells[1]) == first_number_);
      loops_ += static_cast<std::size_t>(cells[0] == cells[1]);
    }
    zero_diagonal_ = zero_diagonal_ && rows_ < cells.size() && parse_number(cells[rows_]) == 0.0;
    for (std::size_t column = 0; column < cells.size(); ++column) note_cell(cells[column], column);
    if (rows_ < 4) corner_.emplace_back(cells.begin(), cells.begin() + std::min<std::ptrdiff_t>(4, std::ssize(cells)));
    std::vector<std::string_view> sorted = cells;
    std::ranges::sort(sorted);
    repeats_within_row_ = repeats_within_row_ || std::ranges::adjacent_find(sorted) != sorted.end();
    ++rows_;
  }

  void note_cell(std::string_view cell, std::size_t column) {
    const std::optional<double> number = parse_number(cell);
    const bool is_text = !is_quantity(cell) && !is_missing(cell);
    all_numbers_ = all_numbers_ && number;
    binary_ = binary_ && (number == 0.0 || number == 1.0);
    if (column < 2) {
      numeric_nodes_ = numeric_nodes_ && number;
      fractional_nodes_ = fractional_nodes_ || (number && cell.find('.') != std::string_view::npos &&
                                                *number != std::floor(*number) && std::abs(*number) < 1);
      (column == 0 ? first_is_text_ : second_is_text_) |= is_text;
    } else {
      if (cell.empty()) return;
      text_extras_ = text_extras_ || is_text;
      extras_could_be_ids_ = extras_could_be_ids_ && is_digits(cell);
    }
    const unsigned place = column == 0 ? first : column == 1 ? second : further;
    unsigned& places = places_[std::string(cell)];
    first_repeats_ = first_repeats_ || (places & place & first) != 0;
    const unsigned before = std::exchange(places, places | place);
    for (unsigned wanted = 1; wanted < shared_.size(); ++wanted) {
      shared_.at(wanted) += static_cast<std::size_t>((places & wanted) == wanted && (before & wanted) != wanted);
    }
    const auto is_both = [](unsigned seen) { return (seen & further) != 0 && seen != further; };
    words_among_nodes_ += static_cast<std::size_t>(is_text && is_both(places) && !is_both(before));
  }

  bool is_matrix() const {
    if (!all_numbers_ || ragged_) return false;
    if (binary_ && rows_ >= 3) return true;
    bool symmetric = true;
    for (std::size_t i = 0; i < corner_.size(); ++i) {
      for (std::size_t j = 0; j < i && i < width_; ++j) symmetric = symmetric && corner_[i][j] == corner_[j][i];
    }
    return (rows_ == width_ || (!whole_ && rows_ < width_)) && (zero_diagonal_ || symmetric || width_ > 5);
  }

  // In an adjacency list each node has one row, and the further columns hold nodes too.
  bool is_adjacency_list(bool has_header) const {
    const bool extras_could_be_nodes =
        text_extras_ || (numeric_nodes_ && extras_could_be_ids_) || (!second_is_text_ && extras_could_be_ids_);
    if (has_header || !extras_could_be_nodes) return false;
    if (ragged_ && width_ > 4 && !text_extras_) return true;  // METIS, whose rows do not begin with their node
    if (ragged_ && !text_extras_ && shared_[second | further] == shared_[further] && shared_[further] > 1) return true;
    if (first_repeats_ || repeats_within_row_) return false;
    if (ragged_) return true;
    return shared_[first | second] == shared_[second] && shared_[first | further] == shared_[further];
  }

  std::size_t width_;
  std::size_t rows_ = 0, loops_ = 0, words_among_nodes_ = 0;
  std::unordered_map<std::string, unsigned> places_;
  std::array<std::size_t, 8> shared_{};  // for each set of places, the distinct values seen in all of them
  std::vector<Fields> corner_;
  double first_number_ = 0;
  bool whole_ = false, ragged_ = false, first_repeats_ = false, repeats_within_row_ = false, text_extras_ = false;
  bool first_is_text_ = false, second_is_text_ = false, fractional_nodes_ = false;
  bool first_counts_rows_ = true, second_follows_first_ = true, zero_diagonal_ = true, all_numbers_ = true;
  bool binary_ = true, numeric_nodes_ = true, extras_could_be_ids_ = true;
};

}  // namespace

Verdict judge_columns(const Text& text, const Layout& layout, std::span<const std::size_t> used, bool bipartite) {
  return Evidence(text, layout, used).verdict(!layout.header.names.empty(), layout.dialect.spaced(), bipartite);
}

}  // namespace kith
