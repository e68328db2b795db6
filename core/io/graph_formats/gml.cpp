// GML: keys, each with a number, a string or a [list] of more keys.
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "entities.hpp"
#include "graph_formats.hpp"
#include "labels.hpp"

namespace kith {
namespace {

class GmlReader {
 public:
  GmlReader(const Text& text, const ReadOptions& options, const Resources& resources)
      : text_(text), resources_(resources), rest_(text.bytes), graph_(text, options) {}

  Listing read() && {
    require_memory(3 * static_cast<double>(text_.bytes.size()), resources_.memory, text_.name);
    bool found = false;
    read_list(0, [&](std::string_view key, std::string_view value) {
      if (lower_case(key) != "graph" || value != "[") return false;
      if (std::exchange(found, true))
        throw text_.error_at(value.data(), "a second graph begins; keep one in each file");
      read_list(1, [this](std::string_view inner, std::string_view opening) {
        return read_item(lower_case(inner), opening);
      });
      return true;
    });
    if (!found) throw text_.error("has no `graph [ ... ]`; a GML file needs one");
    return std::move(graph_).finish("GML");
  }

 private:
  // Calls take(key, value) for each entry. For a list the value is "[", and `take` says whether it read the list.
  void read_list(unsigned depth, const std::function<bool(std::string_view, std::string_view)>& take) {
    if (depth > max_nesting)
      throw text_.error_at(rest_.data(), fmt::format("lists are nested over {} deep, the limit", max_nesting));
    for (;;) {
      resources_.stop_if_cancelled();
      const std::string_view key = token();
      if (key == (depth == 0 ? "" : "]")) return;
      if (key.empty()) throw text_.error_at(key.data(), "the file ends inside a list; it may be cut short");
      const std::string_view value = token();
      if (key == "[" || key == "]" || key[0] == '"' || value.empty() || value == "]") {
        throw text_.error_at(
            key.data(),
            fmt::format("{} is not a key with a value; check the brackets and quotation marks", quote(key)));
      }
      if (!take(key, value) && value == "[") {
        read_list(depth + 1, [](std::string_view /*key*/, std::string_view /*value*/) { return false; });
      }
    }
  }

  bool read_item(std::string_view kind, std::string_view opening) {
    if (kind == "directed" && opening == "1") graph_.declare_direction();
    if (opening != "[" || (kind != "node" && kind != "edge")) return false;
    static constexpr std::array<std::string_view, 6> keys{"source", "target", "id", "label", "name", "bipartite"};
    std::array<std::string, keys.size()> said;
    read_list(2, [&](std::string_view key, std::string_view value) {
      // Keys keep their case, so `Source` is an attribute; but it serves where there is no `source`.
      const auto* const known = std::ranges::find(keys, lower_case(key));
      if (value != "[" && known != keys.end() && (key == *known || said.at(known - keys.begin()).empty()))
        said.at(known - keys.begin()) = value[0] == '"' ? without_entities(value.substr(1, value.size() - 2)) : value;
      if (kind == "edge" && value != "[" && known == keys.end())
        graph_.describe_edge(key, value[0] == '"' ? value.substr(1, value.size() - 2) : value);
      return false;
    });
    const auto& [source, target, id, label, name, side] = said;
    kind == "edge" ? graph_.add_edge(opening.data(), source, target)
                   : graph_.add_node(opening.data(), id, {label, name}, side);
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
  const Resources& resources_;
  std::string_view rest_;
  DeclaredGraph graph_;
};

}  // namespace

Listing read_gml(const Text& text, const ReadOptions& options, const Resources& resources) {
  return GmlReader(text, options, resources).read();
}

}  // namespace kith
