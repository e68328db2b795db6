// What the formats that number their nodes from 1 have in common.
#pragma once

#include "bytes/source.hpp"

namespace kith {

// The lines of a text, each split at blanks.
class Lines {
 public:
  Lines(const Text& text, const Resources& resources)
      : text_(text), resources_(resources), next_(text.bytes.data()), line_(text.bytes.substr(0, 0)) {}

  // Moves past comments, which begin with %, and past empty lines unless those count.
  bool next(bool empty_lines_count = false);

  std::string_view line() const { return line_; }
  const std::vector<std::string_view>& words() const { return words_; }
  Error error(const std::string& message) const { return text_.error_at(line_.data(), message); }

  // The word at `place`, as a whole number. `what` names it in errors.
  std::uint64_t count(std::size_t place, std::string_view what) const;
  // The same, for a number of nodes: refused past the limit or the memory, before anything is allocated.
  Node node_count(std::size_t place) const;
  // The word at `place`, as a node from 1 to `nodes`.
  Node node(std::size_t place, Node nodes) const;
  double number(std::size_t place) const;

 private:
  const Text& text_;
  const Resources& resources_;
  const char* next_;
  std::string_view line_;
  std::vector<std::string_view> words_;
};

// Declares the nodes first..last, named by their numbers.
void declare_numbers(NamedPairs& listed, Node first, Node last, unsigned side = 0);

// The nodes of a matrix: its rows, and its columns too if it is rectangular or `bipartite`.
void declare_matrix(NamedPairs& listed, Node rows, Node columns, bool bipartite);

}  // namespace kith
