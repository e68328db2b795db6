#include "numbered.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <charconv>

#include "rows/cells.hpp"

namespace kith {

bool Lines::next(bool empty_lines_count) {
  while (next_ < text_.end()) {
    resources_.stop_if_cancelled();
    line_ = text_.line_from(next_);
    next_ = text_.after(line_);
    words_.clear();
    const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; };
    for (const char* at = line_.data(); at < line_.data() + line_.size(); ++at) {
      const char* const begin = at;
      while (at < line_.data() + line_.size() && !is_blank(*at)) ++at;
      if (at > begin) words_.emplace_back(begin, at);
      if (at == line_.data() + line_.size()) break;
    }
    if (words_.empty() ? empty_lines_count : words_[0][0] != '%') return true;
  }
  return false;
}

std::uint64_t Lines::count(std::size_t place, std::string_view what) const {
  if (place >= words_.size()) throw error(fmt::format("the line ends before {}; complete it", what));
  const std::string_view word = words_[place];
  std::uint64_t value = 0;
  const auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (fault == std::errc::result_out_of_range && is_digits(word)) return UINT64_MAX;
  if (fault != std::errc() || end != word.data() + word.size()) {
    throw error(fmt::format("{} must be a whole number, not {}", what, quote(word)));
  }
  return value;
}

Node Lines::node_count(std::size_t place) const {
  const std::uint64_t nodes = count(place, "the number of nodes");
  if (nodes > max_nodes)
    throw error(fmt::format("claims {} nodes, and the limit is {}", quote(words_[place]), counted(max_nodes, "node")));
  if (64 * nodes > resources_.memory)
    throw error(fmt::format("claims {}, too many for the memory; raise --memory", counted(nodes, "node")));
  return static_cast<Node>(nodes);
}

Node Lines::node(std::size_t place, Node nodes) const {
  const std::uint64_t id = count(place, "a node");
  if (id >= 1 && id <= nodes) return static_cast<Node>(id);
  throw error(fmt::format(
      "there is no node {}: this format numbers them from 1, and the file declares {}; correct the line or the count",
      quote(words_[place]), nodes));
}

double Lines::number(std::size_t place) const {
  const std::optional<double> value = place < words_.size() ? parse_number(words_[place]) : std::nullopt;
  if (!value) throw error(fmt::format("word {} of the line must be a number", place + 1));
  return *value;
}

void declare_numbers(NamedPairs& listed, Node first, Node last, unsigned side) {
  for (Node number = first; number <= last; ++number) listed.declared.at(side).push_back(number);
}

void declare_matrix(NamedPairs& listed, Node rows, Node columns, bool bipartite) {
  listed.bipartite = bipartite || rows != columns;
  declare_numbers(listed, 1, rows);
  if (listed.bipartite) declare_numbers(listed, 1, columns, 1);
}

}  // namespace kith
