#include "csv_rows.hpp"

#include <kith/runtime/text.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>

namespace kith {
namespace {

constexpr std::size_t widest_number = 32;

// Up to eight digits are found all at once.
char* put_whole(char* at, std::uint32_t value) {
  if (value == 0 || value >= 100'000'000) return std::to_chars(at, at + widest_number, value).ptr;
  std::uint64_t digits = value / 10'000 | std::uint64_t{value % 10'000} << 32U;
  const std::uint64_t hundreds = (digits * 10'486 >> 20U) & 0x0000007F0000007FU;
  digits = hundreds | (digits - 100 * hundreds) << 16U;
  const std::uint64_t tens = (digits * 103 >> 10U) & 0x000F000F000F000FU;
  digits = tens | (digits - 10 * tens) << 8U;
  const unsigned zeros = static_cast<unsigned>(std::countr_zero(digits)) / 8;
  digits = (digits | 0x3030303030303030U) >> 8 * zeros;
  std::memcpy(at, &digits, sizeof digits);
  return at + 8 - zeros;
}

// Most indices give the same few scores again and again.
class RecentNumbers {
 public:
  char* put(char* at, double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    Entry& entry = entries_[bits * 0x9E3779B97F4A7C15U >> 54U];
    if (entry.bits != bits) {
      entry.bits = bits;
      entry.size = static_cast<std::uint64_t>(put_number(entry.text.data(), value) - entry.text.data());
    }
    std::memcpy(at, entry.text.data(), widest_number);
    return at + entry.size;
  }

 private:
  struct Entry {
    std::uint64_t bits = 0, size = 1;
    std::array<char, widest_number> text{'0'};
  };

  std::array<Entry, 1024> entries_;
};

}  // namespace

void append_csv(std::string& out, std::string_view text) {
  const bool formula = looks_like_formula(text);
  // Besides CSV's own rules, quote whatever a reader could take for another separator, a comment or padding.
  const auto special = [](char letter) {
    return letter == ',' || letter == '"' || letter == ';' || letter == '|' || static_cast<unsigned char>(letter) < ' ';
  };
  const bool quoted = !text.empty() && (std::ranges::any_of(text, special) || text[0] == '#' || text[0] == '%' ||
                                        text[0] == ' ' || text.back() == ' ');
  if (quoted) out += '"';
  if (formula) out += '\'';
  if (!quoted) {
    out += text;
    return;
  }
  for (const char letter : text) out.append(letter == '"' ? 2 : 1, letter);
  out += '"';
}

void format_csv_rows(const Nodes& nodes, std::span<const Pair> pairs, std::span<const std::span<const double>> columns,
                     std::size_t begin, std::size_t end, Buffer<char>& out) {
  const std::size_t row_of_numbers = (widest_number + 1) * (2 + columns.size());
  RecentNumbers numbers;
  std::string text;
  out.resize(out.capacity());
  char* at = out.data();
  const auto make_room = [&](std::size_t bytes) {
    const auto used = static_cast<std::size_t>(at - out.data());
    grow(out, used + bytes);
    at = out.data() + used;
  };
  for (std::size_t row = begin; row < end; ++row) {
    make_room(row_of_numbers);
    if (row + 8 < end) __builtin_prefetch(&nodes.keys()[pairs[row + 8].target]);
    for (const NameTable::Key key : {nodes.keys()[pairs[row].source], nodes.keys()[pairs[row].target]}) {
      if (key < NameTable::first_text) {
        at = put_whole(at, key);
      } else {
        text.clear();
        append_csv(text, nodes.names().text(key));
        make_room(text.size() + row_of_numbers);
        at = std::copy(text.begin(), text.end(), at);
      }
      *at++ = ',';
    }
    for (const std::span<const double> column : columns) {
      at = numbers.put(at, column[row]);
      *at++ = ',';
    }
    at[-1] = '\n';
  }
  out.resize(static_cast<std::size_t>(at - out.data()));
}

}  // namespace kith
