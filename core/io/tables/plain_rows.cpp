#include "plain_rows.hpp"

#include <kith/detail/simd/bytes.hpp>

#include <charconv>
#include <cstring>

namespace kith {
namespace {

// One to eight digits, with no leading zero.
bool is_short_number(const char* at, unsigned digits) { return digits - 1 < 8 && (*at != '0' || digits == 1); }

// With no loop.
Node short_number(const char* at, unsigned digits) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  word = (word << (64 - 8 * digits)) & 0x0F0F0F0F0F0F0F0FU;
  word = (word * (1 + (10U << 8U)) >> 8U) & 0x00FF00FF00FF00FFU;
  word = (word * (1 + (100U << 16U)) >> 16U) & 0x0000FFFF0000FFFFU;
  return static_cast<Node>(word * (1 + (std::uint64_t{10'000} << 32U)) >> 32U);
}

// Up to four lines at a time, while each is two short numbers and no more. Masks have a bit for each byte.
template <class Bytes>
KITH_IN_KERNEL const char* take_bare_lines(const char* line, const char* end, char separator, char alternative,
                                           Pairs& pairs) {
  constexpr std::size_t some = 256;
  std::array<Pair, some + 4> found;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::size_t count = 0;
  const auto keep_found = [&] {
    pairs.resize(pairs.size() + count);
    std::copy_n(found.data(), count, pairs.data() + pairs.size() - count);
    count = 0;
  };
  while (end - line >= 64) {
    __builtin_prefetch(line + 2048);
    const std::uint64_t gaps = Bytes::non_digits(line);
    const std::uint64_t breaks = Bytes::equal(line, '\n');
    const std::uint64_t line_ends = Bytes::pick(0xF, breaks);
    if (line_ends == 0) break;
    const int unused = std::countl_zero(line_ends);
    const std::uint64_t padding = breaks >> 1U & (Bytes::equal(line, '\r') | Bytes::equal(line, ' '));
    const std::uint64_t separators = Bytes::equal(line, separator) | Bytes::equal(line, alternative);
    const std::uint64_t marks = gaps & ~padding;
    const std::uint64_t starts = marks << 1U | 1U;
    const std::uint64_t zeros = Bytes::equal(line, '0');
    const std::uint64_t near_two = gaps | gaps >> 1U;
    const std::uint64_t near_four = near_two | near_two >> 2U;
    const std::uint64_t nine_digits = ~(near_four | near_four >> 4U | gaps >> 8U);
    const std::uint64_t faults = (Bytes::pick(0xAA, marks) ^ line_ends) | (Bytes::pick(0x55, marks) & ~separators) |
                                 (starts & (gaps | (zeros & ~(gaps >> 1U)))) | nine_digits;
    if (faults << unused != 0) break;
    Bytes::parse(line, starts, gaps & ~(gaps << 1U), &found[count]);
    count += static_cast<std::size_t>(std::popcount(line_ends));
    line += 64 - unused;
    if (count >= some) keep_found();
  }
  keep_found();
  return line;
}

}  // namespace

PlainRows::PlainRows(const Layout& layout, const RowPlan& plan, const ReadOptions& options, Simd simd)
    : text_(layout.text),
      weight_column_(plan.weight_column.value_or(0)),
      time_column_(plan.time_column.value_or(0)),
      separator_(layout.dialect.separator),
      alternative_(layout.dialect.spaced() ? '\t' : separator_),
      applies_(layout.is_numbered() && layout.nodes == ColumnPair{0, 1} && plan.filters.empty() && !plan.score_column &&
               separator_ != ':' && std::ranges::none_of(options.na, is_digits)),
      may_skip_the_rest_(layout.width > 2 && !layout.has_text_extras()),
      keep_lines_(plan.keep_lines),
      simd_(layout.width == 2 && !keep_lines_ ? simd : Simd()) {
  for (const std::optional<std::size_t> column : {plan.weight_column, plan.time_column}) {
    if (column) applies_ = applies_ && *column >= 2 && may_skip_the_rest_ && plan.truth_columns.empty();
  }
  if (!plan.truth_columns.empty()) {
    third_field_ = layout.rows[0].field(2);
    applies_ = applies_ && plan.truth_columns == std::vector<std::size_t>{2} && !third_field_.empty();
  }
}

const char* PlainRows::take(const char* line, const char* end, NamedPairs& listed, TimeCells& times) const {
  while (applies_) {
    const auto take_bare = [=, this, &listed]<class Bytes>(Bytes) {
      return take_bare_lines<Bytes>(line, end, separator_, alternative_, listed.pairs);
    };
    if (line - text_.bytes.data() >= 8) line = with_byte_vectors(simd_, take_bare, line);
    const char* const next = end - line > 32 ? take_one(line, listed, times) : nullptr;
    if (next == nullptr) break;
    line = next;
  }
  return line;
}

const char* PlainRows::read_values(const char* at, double& weight, std::int64_t& time) const {
  const char* const end = text_.end() - 2;  // the caller looks at the two bytes after the values
  for (std::size_t column = 2; column <= std::max(weight_column_, time_column_); ++column) {
    if (at >= end || (*at != separator_ && *at != alternative_)) return nullptr;
    ++at;
    std::int64_t whole = 0;
    double real = 0;
    std::from_chars_result read = std::from_chars(at, end, whole);
    const bool is_whole = read.ec == std::errc() && *read.ptr != '.' && *read.ptr != 'e';
    if (!is_whole) read = std::from_chars(at, end, real);
    if (read.ec != std::errc() || !std::isfinite(real) || (column == time_column_ && !is_whole)) return nullptr;
    if (column == weight_column_) weight = is_whole ? static_cast<double>(whole) : real;
    if (column == time_column_) time = whole;
    at = read.ptr;
  }
  return at;
}

// Returns the next line, or null if this one is not plain.
[[gnu::always_inline]] inline const char* PlainRows::take_one(const char* line, NamedPairs& listed,
                                                              TimeCells& times) const {
  const auto is_separator = [this](char letter) { return letter == separator_ || letter == alternative_; };
  // The next line's start is known at once, so the processor need not wait for these numbers.
  const std::uint64_t gaps = non_digits(line) | std::uint64_t{3} << 32U;
  const auto first = static_cast<unsigned>(std::countr_zero(gaps));
  const char* at = line + std::countr_zero(gaps & (gaps - 1));
  const auto second = static_cast<unsigned>(at - line) - first - 1;
  if (!is_short_number(line, first) || !is_separator(line[first]) || !is_short_number(line + first + 1, second))
    return nullptr;
  double weight = 1;
  std::int64_t time = 0;
  if (weight_column_ + time_column_ > 0 && (at = read_values(at, weight, time)) == nullptr) return nullptr;
  if (*at != '\n') {
    if (may_skip_the_rest_ && is_separator(*at)) {
      const std::string_view rest = text_.line_from(at);
      if (rest.find('"') != std::string_view::npos) return nullptr;
      if (const std::size_t after = 1 + third_field_.size(); after > 1) {
        const bool ends_there =
            rest.size() == after || (rest.size() > after && (is_separator(rest[after]) || rest[after] == '\r'));
        if (!ends_there || rest.substr(1, after - 1) != third_field_) return nullptr;
      }
      at = text_.after(rest) - 1;
    } else if ((*at == '\r' || *at == ' ') && at[1] == '\n') {
      ++at;
    } else {
      return nullptr;
    }
  }
  listed.pairs.push_back({short_number(line, first), short_number(line + first + 1, second)});
  if (weight_column_ > 0) listed.weights.push_back(weight);
  if (time_column_ > 0) times.add(static_cast<long double>(time));
  if (keep_lines_) listed.lines.push_back(static_cast<std::uint64_t>(line - text_.bytes.data()));
  return at + 1;
}

}  // namespace kith
