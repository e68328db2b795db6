#include <kith/runtime/text.hpp>

#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/locale/utf.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace kith {
namespace {

// Insertions, deletions, changes and swaps of neighbouring letters.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

bool steers_a_terminal(std::uint32_t code) {
  const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
  const bool turns_or_breaks_a_line = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return is_control || turns_or_breaks_a_line || code == 0x61C || code == 0x200E || code == 0x200F;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

char* put_number(char* at, double value) {
  return fmt::format_to(at, FMT_COMPILE("{}"), value + 0.0);
}  // adding 0 turns -0 into 0

std::string format_number(double value) {
  std::array<char, 32> text{};
  return {text.data(), put_number(text.data(), value)};
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  if (count == 1) return fmt::format("1 {}", one);
  return fmt::format("{} {}", fmt::group_digits(count), many.empty() ? std::string(one) + "s" : many);
}

std::string rough_time(double seconds) {
  if (seconds < 1) return fmt::format("{:.1f} s", std::max(seconds, 0.1));
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  if (seconds < 6000) return fmt::format("{:.0f} minutes", seconds / 60);
  return seconds < 200'000 ? fmt::format("{:.0f} hours", seconds / 3600) : fmt::format("{:.0f} days", seconds / 86'400);
}

std::string rough_size(double bytes) {
  return bytes < 1e9 ? fmt::format("{:.0f} MB", std::ceil(bytes / 1e6)) : fmt::format("{:.1f} GB", bytes / 1e9);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> found;
  for (std::size_t begin = text.find_first_not_of(separators); begin != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, begin);
    found.push_back(text.substr(begin, end - begin));
    begin = text.find_first_not_of(separators, end);
  }
  return found;
}

std::vector<std::string> comma_list(std::string_view text) {
  std::vector<std::string> items;
  for (const std::string_view item : words(text, ",")) items.emplace_back(trimmed(item));
  if (items.empty()) items.emplace_back();
  return items;
}

std::string joined(std::span<const std::string> items, std::string_view separator) {
  return fmt::format("{}", fmt::join(items, separator));
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char *next = text.data(), *end = next + text.size(); next != end;) {
    const char* const start = next;
    std::uint32_t code = boost::locale::utf::utf_traits<char>::decode(next, end);
    if (!boost::locale::utf::is_valid_codepoint(code)) {
      code = static_cast<unsigned char>(*start);
      next = start + 1;
    }
    if (!steers_a_terminal(code)) {
      shown.append(start, next);
    } else {
      shown += next - start == 1 ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
    }
  }
  return shown;
}

std::string shortened(std::string_view text, std::size_t bytes) {
  std::size_t length = std::min(text.size(), bytes);
  const auto continues_a_letter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
  while (length > 0 && length < text.size() && continues_a_letter(text[length])) --length;
  return printable(text.substr(0, length)) + (length < text.size() ? "..." : "");
}

std::string quote(std::string_view text) { return "'" + shortened(text, 60) + "'"; }

std::string quote_all(std::span<const std::string> items, std::size_t most) {
  std::vector<std::string> quoted;
  for (const std::string& item : items.first(std::min(items.size(), most))) quoted.push_back(quote(item));
  return joined(quoted) + (items.size() > most ? fmt::format(" and {} more", items.size() - most) : "");
}

std::string suggest(std::string_view wrong, std::span<const std::string> valid) {
  if (valid.empty()) return "there are none";
  const std::string typed = lower_case(wrong.substr(0, 100));
  const std::string* nearest = valid.data();
  std::size_t least = SIZE_MAX;
  for (const std::string& name : valid) {
    const std::size_t distance = edit_distance(typed, lower_case(name.substr(0, 100)));
    if (distance >= least) continue;
    least = distance;
    nearest = &name;
  }
  if (2 * least <= std::max(typed.size(), nearest->size())) return fmt::format("did you mean {}?", quote(*nearest));
  return "choose from " + quote_all(valid, 60);
}

}  // namespace kith
