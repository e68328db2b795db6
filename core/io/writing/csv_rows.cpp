#include "csv_rows.hpp"

#include <kith/runtime/text.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

#include "rows/cells.hpp"

namespace kith {
namespace {

// The four digits of each number below 10,000, first to last.
constexpr std::array<std::uint32_t, 10'000> four_digits = [] {
  std::array<std::uint32_t, 10'000> all{};
  for (std::uint32_t i = 0; i < all.size(); ++i)
    all[i] = i / 1000 | i / 100 % 10 << 8U | i / 10 % 10 << 16U | i % 10 << 24U;
  return all;
}();

// Up to eight digits are written all at once.
[[gnu::always_inline]] inline char* put_whole(char* at, std::uint32_t value) {
  if (value >= 100'000'000) [[unlikely]]
    return std::to_chars(at, at + widest_number, value).ptr;
  std::uint64_t digits = four_digits[value / 10'000] | std::uint64_t{four_digits[value % 10'000]} << 32U;
  const unsigned zeros = static_cast<unsigned>(std::countr_zero(digits | std::uint64_t{1} << 56U)) / 8;
  digits = (digits | 0x3030303030303030U) >> 8 * zeros;
  std::memcpy(at, &digits, sizeof digits);
  return at + 8 - zeros;
}

}  // namespace

void append_csv(std::string& out, std::string_view text) {
  const bool formula = looks_like_formula(text);
  // Besides CSV's own rules, quote whatever a reader could take for another separator, a comment, padding or a missing
  // node.
  const auto special = [](char letter) {
    return letter == ',' || letter == '"' || letter == ';' || letter == '|' || static_cast<unsigned char>(letter) < ' ';
  };
  const bool quoted = !text.empty() && (std::ranges::any_of(text, special) || (!formula && is_missing(text)) ||
                                        text[0] == '#' || text[0] == '%' || text[0] == ' ' || text.back() == ' ');
  if (quoted) out += '"';
  if (formula) out += '\'';
  if (!quoted) {
    out += text;
    return;
  }
  for (const char letter : text) out.append(letter == '"' ? 2 : 1, letter);
  out += '"';
}

[[gnu::always_inline]] inline char* RecentNumbers::put(char* at, double value) {
  const auto bits = std::bit_cast<std::uint64_t>(value);
  Entry& entry = entries_[bits * 0x9E3779B97F4A7C15U >> (64 - place_bits)];
  if (entry.bits != bits) {
    entry.bits = bits;
    entry.size = static_cast<std::uint64_t>(put_number(entry.text.data(), value) - entry.text.data());
  }
  std::memcpy(at, entry.text.data(), entry.text.size());
  return at + entry.size;
}

void format_csv_rows(const Nodes& nodes, std::span<const Pair> pairs, std::span<const std::span<const double>> columns,
                     std::size_t begin, std::size_t end, RecentNumbers& numbers, Buffer<char>& out) {
  const std::size_t row_of_numbers = (widest_number + 1) * (2 + columns.size());
  const NameTable::Key* const keys = nodes.keys().data();
  std::string text;
  out.resize(std::max(out.capacity(), row_of_numbers / 3 * (end - begin)));
  char* at = out.data();
  const char* limit = at + out.size();
  const auto with_room = [&](char* place, std::size_t bytes) {
    if (static_cast<std::size_t>(limit - place) >= bytes) [[likely]]
      return place;
    const auto used = static_cast<std::size_t>(place - out.data());
    grow(out, used + bytes);
    limit = out.data() + out.size();
    return out.data() + used;
  };
  const auto put_text = [&](char* place, NameTable::Key key) {
    text.clear();
    append_csv(text, nodes.names().text(key));
    return std::ranges::copy(text, with_room(place, text.size() + row_of_numbers)).out;
  };
  for (std::size_t row = begin; row < end; ++row) {
    if (row + 16 < end) __builtin_prefetch(keys + pairs[row + 16].target);
    at = with_room(at, row_of_numbers);
    const NameTable::Key source = keys[pairs[row].source];
    const NameTable::Key target = keys[pairs[row].target];
    at = source < NameTable::first_text ? put_whole(at, source) : put_text(at, source);
    *at++ = ',';
    at = target < NameTable::first_text ? put_whole(at, target) : put_text(at, target);
    for (const std::span<const double> column : columns) {
      *at++ = ',';
      if (!std::isnan(column[row])) at = numbers.put(at, column[row]);
    }
    *at++ = '\n';
  }
  out.resize(static_cast<std::size_t>(at - out.data()));
}

}  // namespace kith
