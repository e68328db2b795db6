// Pajek's .net, and .paj projects, whose other parts have *Vertices lines of their own.
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "entities.hpp"
#include "graph_formats.hpp"
#include "labels.hpp"
#include "numbered.hpp"

namespace kith {
namespace {

class PajekReader {
 public:
  PajekReader(const Text& text, const ReadOptions& options, const Resources& resources)
      : text_(text), options_(options), lines_(text, resources) {}

  Listing read() && {
    while (lines_.next()) lines_.words()[0][0] == '*' ? begin_section() : read_line();
    end_section();
    if (!nodes_) {
      throw text_.error(
          options_.member.empty() || networks_.empty()
              ? "has no *Vertices line; a Pajek network begins with one"
              : fmt::format("has no network {}; {}", quote(options_.member), suggest(options_.member, networks_)));
    }
    if (options_.bipartite && !listed().bipartite)
      throw text_.error("is not a two-mode network; write `*Vertices ALL FIRST_MODE`, or drop `bipartite`");
    declare_numbers(listed(), 1, first_mode_);
    declare_numbers(listed(), first_mode_ + 1, *nodes_, 1);
    listing_.how.emplace_back("Pajek");
    if (!labels_.empty() && options_.names.empty()) apply_labels(listing_, labels_, labels_, "labels");
    return std::move(listing_);
  }

 private:
  enum class Section { none, skipped, vertices, edges, lists, matrix };

  NamedPairs& listed() { return listing_.listed; }

  void begin_section() {
    end_section();
    const std::string keyword = lower_case(lines_.words()[0]);
    if (keyword == "*network") {
      networks_.emplace_back(trimmed(trimmed(lines_.line()).substr(keyword.size())));
      wanted_ = options_.member.empty() || networks_.back() == options_.member;
      section_ = Section::skipped;
    } else if (keyword == "*partition" || keyword == "*vector" || keyword == "*permutation" || keyword == "*cluster" ||
               keyword == "*hierarchy") {
      wanted_ = false;
      section_ = Section::skipped;
    } else if (wanted_) {
      section_ = keyword == "*vertices" ? begin_vertices() : edge_section(keyword);
    }
  }

  Section begin_vertices() {
    if (nodes_) {
      throw lines_.error(
          networks_.size() > 1
              ? fmt::format("a second network begins; choose one with `member`, such as {}", quote(networks_[0]))
              : "a second *Vertices line; a network has one");
    }
    first_mode_ = *(nodes_ = lines_.node_count(1));
    if (lines_.words().size() > 2 && lines_.words()[2][0] != '%') {
      first_mode_ = lines_.node(2, *nodes_);
      listed().bipartite = true;
    }
    return Section::vertices;
  }

  Section edge_section(const std::string& keyword) {
    if (!nodes_) throw lines_.error(fmt::format("{} comes before *Vertices; declare the nodes first", quote(keyword)));
    are_arcs_ = !keyword.starts_with("*edges");
    if (keyword == "*edges" || keyword == "*arcs") return Section::edges;
    if (keyword == "*edgeslist" || keyword == "*arcslist") return Section::lists;
    if (keyword == "*matrix") return Section::matrix;
    throw lines_.error(fmt::format("the section {} is not known; use *Edges, *Arcs, *Edgeslist, *Arcslist or *Matrix",
                                   quote(keyword)));
  }

  Node matrix_columns() const { return listing_.listed.bipartite ? *nodes_ - first_mode_ : *nodes_; }

  void end_section() {
    if (section_ == Section::matrix && cells_ != std::uint64_t{first_mode_} * matrix_columns()) {
      throw lines_.error(fmt::format("the matrix has {} where {} by {} are needed; complete it",
                                     counted(cells_, "cell"), first_mode_, matrix_columns()));
    }
    cells_ = 0;
  }

  void read_line() {
    const std::size_t count = lines_.words().size();
    switch (section_) {
      case Section::none:
        throw lines_.error("this comes before any section; begin the file with *Vertices, or the line with %");
      case Section::skipped:
        return;
      case Section::vertices:
        return read_label();
      case Section::edges: {
        // "2: 1 5" is an edge of relation 2.
        const std::size_t first = lines_.words()[0].ends_with(':') ? 1 : 0;
        // What follows the nodes may also be how the edge is drawn.
        const std::optional<double> weight = count > first + 2 ? parse_number(lines_.words()[first + 2]) : std::nullopt;
        return add(lines_.node(first, *nodes_), lines_.node(first + 1, *nodes_), weight.value_or(1));
      }
      case Section::lists:
        for (std::size_t i = 1; i < count; ++i) add(lines_.node(0, *nodes_), lines_.node(i, *nodes_));
        return;
      case Section::matrix:
        for (std::size_t i = 0; i < count; ++i) read_cell(lines_.number(i));
    }
  }

  void read_cell(double value) {
    const Node columns = matrix_columns();
    if (cells_ >= std::uint64_t{first_mode_} * columns)
      throw lines_.error("the matrix has more cells than pairs of nodes; correct it");
    if (value != 0)
      add(static_cast<Node>(cells_ / columns + 1), static_cast<Node>(cells_ % columns + 1 + (*nodes_ - columns)),
          value);
    ++cells_;
  }

  void read_label() {
    const Node id = lines_.node(0, *nodes_);
    if (std::exchange(described_[id], 1) != 0)
      throw lines_.error(fmt::format("node {} is described twice; is an *Edges line missing above?", id));
    if (lines_.words().size() < 2) return;
    std::string_view label = lines_.words()[1];
    if (label[0] == '"') {
      const std::string_view rest(label.data() + 1, lines_.line().data() + lines_.line().size());
      if (rest.find('"') == std::string_view::npos) throw lines_.error("a quotation mark is never closed; close it");
      label = trimmed(rest.substr(0, rest.find('"')));
    }
    if (!label.empty()) labels_[id] = without_entities(label);
  }

  void add(Node x, Node y, double weight = 1) {
    if (listed().bipartite && (x <= first_mode_) == (y <= first_mode_)) {
      throw lines_.error(fmt::format(
          "nodes {} and {} are of one mode in a two-mode network; correct the edge, or the *Vertices line", x, y));
    }
    listing_.declares_direction |= are_arcs_ && section_ != Section::matrix;
    listing_.add(listed().bipartite || !are_arcs_ ? ordered({x, y}) : Pair{x, y}, weight);
    if (options_.directed && !are_arcs_) listing_.add({std::max(x, y), std::min(x, y)}, weight);
  }

  const Text& text_;
  const ReadOptions& options_;
  Lines lines_;
  Listing listing_;
  Labels labels_;
  ByKey<char> described_;
  std::vector<std::string> networks_;
  std::optional<Node> nodes_;
  Node first_mode_ = 0;
  std::uint64_t cells_ = 0;
  Section section_ = Section::none;
  bool are_arcs_ = false;
  bool wanted_ = options_.member.empty();
};

}  // namespace

Listing read_pajek(const Text& text, const ReadOptions& options, const Resources& resources) {
  return PajekReader(text, options, resources).read();
}

}  // namespace kith
