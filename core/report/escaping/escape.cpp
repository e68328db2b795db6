#include "escape.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>

namespace kith::report {
namespace {

struct Letter {
  char32_t code;
  std::string_view bytes;
};

std::vector<Letter> letters_of(std::string_view text) {
  std::vector<Letter> letters;
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                     static_cast<utf8proc_ssize_t>(text.size()), &code);
    const auto size = static_cast<std::size_t>(std::max<utf8proc_ssize_t>(length, 1));
    const bool fits_xml = length > 0 && code != 0xFFFE && code != 0xFFFF;
    letters.push_back(fits_xml ? Letter{static_cast<char32_t>(code), text.substr(0, size)}
                               : Letter{U'\uFFFD', "\uFFFD"});
    text.remove_prefix(size);
  }
  return letters;
}

bool is_among(Letter letter, std::u32string_view codes) { return codes.find(letter.code) != std::u32string_view::npos; }

template <class Spell>
std::string spelt(std::string_view text, Spell&& spell) {
  const std::string visible = printable(text);
  std::string result;
  for (const Letter letter : letters_of(visible)) result += spell(letter);
  return result;
}

std::string latex_letter(Letter letter) {
  constexpr std::u32string_view symbols = U"<>|±†‡↑↓−αβγδεζηθκλμνξπρστφχψωΓΔΘΛΠΣΦΨΩ\\";
  constexpr std::string_view commands =
      R"(< > | \pm \dagger \ddagger \uparrow \downarrow - \alpha \beta \gamma \delta \epsilon \zeta \eta \theta \kappa )"
      R"(\lambda \mu \nu \xi \pi \rho \sigma \tau \phi \chi \psi \omega \Gamma \Delta \Theta \Lambda \Pi \Sigma \Phi )"
      R"(\Psi \Omega \backslash)";
  if (is_among(letter, symbols)) return fmt::format("${}$", words(commands).at(symbols.find(letter.code)));
  if (is_among(letter, U"#$%&_{}")) return fmt::format("\\{}", letter.bytes);
  if (is_among(letter, U"~^")) return fmt::format("\\{}{{}}", letter.bytes);
  // A row that begins with [ or * would be read as an argument of the \\ before it, and `` and -- are ligatures.
  if (is_among(letter, U"[]*`")) return fmt::format("{{{}}}", letter.bytes);
  if (letter.code == '-') return "-{}";
  if (letter.code == '"') return R"(\texttt{\char34})";
  constexpr std::u32string_view in_default_fonts =
      U"ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿĆćČčěğıŁłńňŐőŒœřŚśŞşŠšůűźżŽž–—…×";
  if (letter.code < 0x80 || is_among(letter, in_default_fonts)) return std::string(letter.bytes);
  // pdfLaTeX stops at a letter that it has no font for. The engines that have \Umathchar take any.
  return fmt::format(R"(\ifdefined\Umathchar {}\else(U+{:04X})\fi{{}})", letter.bytes,
                     static_cast<unsigned>(letter.code));
}

}  // namespace

std::string xml_text(std::string_view text) {
  return spelt(text, [](Letter letter) {
    return is_among(letter, U"&<>\"'") ? fmt::format("&#{};", static_cast<unsigned>(letter.code))
                                       : std::string(letter.bytes);
  });
}

std::string markdown_text(std::string_view text) {
  return spelt(text, [](Letter letter) {
    return fmt::format("{}{}", is_among(letter, U"\\`*_[]<>|&~$#") ? "\\" : "", letter.bytes);
  });
}

std::string latex_text(std::string_view text) { return spelt(text, latex_letter); }

std::string file_stem(std::string_view text) {
  constexpr std::size_t longest = 80;
  std::string plain = lower_case(text.substr(0, longest));
  std::ranges::replace_if(
      plain, [](char byte) { return (byte < 'a' || byte > 'z') && (byte < '0' || byte > '9'); }, ' ');
  const std::vector<std::string_view> parts = words(plain);
  return parts.empty() ? "unnamed" : joined(std::vector<std::string>(parts.begin(), parts.end()), "-");
}

std::size_t letter_count(std::string_view text) { return letters_of(text).size(); }

std::string shortened(std::string_view text, std::size_t most) {
  const std::vector<Letter> letters = letters_of(text);
  if (letters.size() <= most) return std::string(text);
  std::string result;
  for (const Letter letter : std::span(letters).first(most / 2)) result += letter.bytes;
  result += "…";
  for (const Letter letter : std::span(letters).last((most - 1) / 2)) result += letter.bytes;
  return result;
}

}  // namespace kith::report
