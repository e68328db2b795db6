// GML: keys, each with a number, a string or a [list] of more keys.
#include <kith/runtime/text.hpp>

#include <fmt/format.h>
#include <boost/locale/utf.hpp>

#include <algorithm>
#include <charconv>
#include <map>

#include "formats.hpp"
#include "labels.hpp"

namespace kith {
namespace {

// GML is ASCII, and spells other letters as HTML does: &#233; or &amp;.
std::string without_entities(std::string_view text) {
  static const std::map<std::string_view, char> named{
      {"amp", '&'}, {"quot", '"'}, {"lt", '<'}, {"gt", '>'}, {"apos", '\''}};
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t length = text[at] == '&' ? text.substr(at, 12).find(';') : std::string_view::npos;
    const std::string_view entity = length == std::string_view::npos ? "" : text.substr(at + 1, length - 1);
    std::uint32_t code = named.contains(entity) ? static_cast<std::uint32_t>(named.at(entity)) : 0;
    if (entity.starts_with('#')) {
      const bool hexadecimal = entity.starts_with("#x");
      std::from_chars(entity.data() + (hexadecimal ? 2 : 1), entity.data() + entity.size(), code,
                      hexadecimal ? 16 : 10);
    }
    if (code == 0 || !boost::locale::utf::is_valid_codepoint(code)) {
      plain += text[at];
      continue;
    }
    boost::locale::utf::utf_traits<char>::encode(code, std::back_inserter(plain));
    at += length;
  }
  return plain;
}

class GmlReader {
 public:
  explicit GmlReader(const Text& text) : text_(text), rest_(text.bytes), graph_(text) {}

  Listing read(const ReadOptions& options) && {
    bool found = false;
    read_list(0, [&](std::string_view key, std::string_view value) {
      if (key != "graph" || value != "[") return false;
      if (std::exchange(found, true))
        throw text_.error_at(value.data(), "a second graph begins; keep one in each file");
      read_list(1, [this](std::string_view inner, std::string_view opening) { return read_item(inner, opening); });
      return true;
    });
    if (!found) throw text_.error("has no `graph [ ... ]`; a GML file needs one");
    return std::move(graph_).finish("GML", options);
  }

 private:
  // Calls take(key, value) for each entry. For a list the value is "[", and `take` says whether it read the list.
  void read_list(unsigned depth, const std::function<bool(std::string_view, std::string_view)>& take) {
    if (depth > max_nesting)
      throw text_.error_at(rest_.data(), fmt::format("lists are nested over {} deep, the limit", max_nesting));
    for (;;) {
      const std::string_view key = token();
      if (key == (depth == 0 ? "" : "]")) return;
      if (key.empty()) throw text_.error_at(key.data(), "the file ends inside a list; it may be cut short");
      const std::string_view value = token();
      if (key == "[" || key == "]" || key[0] == '"' || value.empty() || value == "]") {
        throw text_.error_at(
            key.data(),
            fmt::format("{} is not a key with a value; check the brackets and quotation marks", quote(key)));
      }
      if (!take(lower_case(key), value) && value == "[") {
        read_list(depth + 1, [](std::string_view /*key*/, std::string_view /*value*/) { return false; });
      }
    }
  }

  bool read_item(std::string_view kind, std::string_view opening) {
    if (opening != "[" || (kind != "node" && kind != "edge")) return false;
    static constexpr std::array<std::string_view, 6> keys{"source", "target", "id", "label", "name", "bipartite"};
    std::array<std::string, keys.size()> said;
    read_list(2, [&](std::string_view key, std::string_view value) {
      const auto* const known = std::ranges::find(keys, key);
      if (value != "[" && known != keys.end())
        said.at(known - keys.begin()) = value[0] == '"' ? without_entities(value.substr(1, value.size() - 2)) : value;
      return false;
    });
    const auto& [source, target, id, label, name, side] = said;
    kind == "edge" ? graph_.add_edge(opening.data(), source, target)
                   : graph_.add_node(opening.data(), id, label.empty() ? name : label, side);
    return true;
  }

  // Empty at the end.
  std::string_view token() {
    const auto is_blank = [](char letter) {
      return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
    };
    while (!rest_.empty() && (is_blank(rest_[0]) || rest_[0] == '#'))
      rest_.remove_prefix(rest_[0] == '#' ? std::min(rest_.find('\n'), rest_.size()) : 1);
    const auto ends_word = [&](char letter) { return is_blank(letter) || letter == '[' || letter == ']'; };
    std::size_t length = std::max<std::size_t>(std::ranges::find_if(rest_, ends_word) - rest_.begin(), 1);
    if (rest_.starts_with('"')) {
      length = rest_.find('"', 1) + 1;
      if (length == 0) throw text_.error_at(rest_.data(), "a quotation mark is never closed; close it");
    }
    const std::string_view found = rest_.substr(0, length);
    rest_.remove_prefix(found.size());
    return found;
  }

  const Text& text_;
  std::string_view rest_;
  DeclaredGraph graph_;
};

}  // namespace

Listing read_gml(const Text& text, const ReadOptions& options, const Resources& /*resources*/) {
  return GmlReader(text).read(options);
}

}  // namespace kith
