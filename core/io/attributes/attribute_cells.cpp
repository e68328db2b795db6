#include "attribute_cells.hpp"

#include <kith/runtime/text.hpp>

#include <utf8proc.h>

#include <cstdlib>

#include "rows/cells.hpp"

namespace kith {
namespace {

constexpr std::size_t most_distinct = 100'000;

std::optional<double> with_point_or_comma(std::string_view cell) {
  const std::size_t comma = cell.find(',');
  return comma == std::string_view::npos ? parse_number(cell) : parse_number(std::string(cell).replace(comma, 1, "."));
}

// 1,250.5 or 12 500.
bool has_thousands(std::string_view cell) {
  const std::vector<std::string_view> groups = words(cell.substr(cell.starts_with('-') ? 1 : 0), ",.' \u00A0\u202F");
  if (groups.size() < 2 || groups[0].size() > 3 || groups[1].size() != 3) return false;
  return std::ranges::all_of(groups, is_digits) &&
         std::all_of(groups.begin() + 1, groups.end() - 1, [](std::string_view group) { return group.size() == 3; });
}

}  // namespace

std::string folded(std::string_view text) {
  if (text.size() > 1 && text.ends_with('.')) text.remove_suffix(1);
  if (std::ranges::none_of(text, [](char letter) { return (letter & 0x80) != 0; })) return lower_case(text);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(std::string(text).c_str())), std::free);
  if (!result) throw invalid("the text is not UTF-8; save the file as UTF-8, or give `encoding`");
  return reinterpret_cast<const char*>(result.get());
}

bool looks_like_number(std::string_view cell) { return with_point_or_comma(cell) || has_thousands(cell); }

void ColumnSurvey::add(std::string_view cell) {
  if (is_missing(cell)) return;
  ++filled_;
  const std::optional<double> number = with_point_or_comma(cell);
  if (!number && !has_thousands(cell)) {
    has_lists_ |= cell.find_first_of("|;") != std::string_view::npos;
    has_spaces_ |= cell.find(' ') != std::string_view::npos;
    if (distinct_.text_count() < most_distinct) distinct_.intern(cell);
    return;
  }
  const double value = number.value_or(mean_);
  varies_ |= numbers_ > 0 && value != mean_;
  const auto count = static_cast<double>(++numbers_);
  mean_ += value / count - mean_ / count;
}

ColumnSurvey::Kind ColumnSurvey::kind() const {
  if (numbers_ == filled_ || 3 * numbers_ > 2 * filled_) return Kind::numbers;
  const bool seldom_repeats = 2 * distinct_.text_count() > std::min(filled_, most_distinct);
  return has_lists_ || (has_spaces_ && seldom_repeats) ? Kind::text : Kind::categories;
}

}  // namespace kith
