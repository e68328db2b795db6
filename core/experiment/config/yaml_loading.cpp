// Builds the tree from yaml-cpp's events. Its own loader accepts repeated keys and cycles of aliases, and never returns
// from a stray comma.
#include <kith/io/files.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>
#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "yaml.hpp"

namespace kith {
namespace {

constexpr std::uint64_t max_bytes = 1'000'000;
constexpr std::size_t max_expanded = 20'000'000;  // bytes of tree
constexpr unsigned max_depth = 20;

}  // namespace

class Yaml::Builder : public YAML::EventHandler {
 public:
  explicit Builder(const std::filesystem::path& path) {
    root_.file_ = std::make_shared<const std::filesystem::path>(path);
  }

  Yaml take() { return std::move(root_); }
  Yaml node_at(const YAML::Mark& mark, Type type = Type::null) const {
    Yaml node;
    node.file_ = root_.file_;
    node.line_ = std::max(mark.line, 0) + 1;
    node.type_ = type;
    return node;
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(document_start_, mark.pos) == mark.pos) throw YAML::ParserException(mark, "stray punctuation");
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add({node_at(mark), sizeof(Yaml), 0}, anchor); }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& text) override {
    Yaml node = node_at(mark, Type::text);
    node.text_ = text;
    add({std::move(node), sizeof(Yaml) + text.size(), 0}, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (!anchored_.contains(anchor)) throw node_at(mark).error("an alias refers to itself; write the value out");
    count(anchored_.at(anchor).bytes, node_at(mark));
    add(anchored_.at(anchor), YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(node_at(mark, Type::list), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(node_at(mark, Type::map), anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Subtree {
    Yaml node;
    std::size_t bytes = 0, height = 0;
  };
  struct Open {
    Subtree tree;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::optional<Yaml> key = {};  // of a map, while its value is awaited
    std::set<std::string> keys = {};
  };

  void count(std::size_t bytes, const Yaml& where) {
    if ((bytes_ += bytes) <= max_expanded) return;
    throw where.error(
        fmt::format("takes over {} once its aliases are expanded, the limit", counted(max_expanded, "byte")));
  }
  void require_room(const Yaml& node, std::size_t height) const {
    if (open_.size() + height > max_depth)
      throw node.error(fmt::format("is nested over {} deep, the limit", max_depth));
  }

  void open(Yaml node, YAML::anchor_t anchor) {
    require_room(node, 1);
    open_.push_back({{std::move(node), sizeof(Yaml), 1}, anchor});
  }
  void close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    add(std::move(closed.tree), closed.anchor);
  }

  void add(Subtree tree, YAML::anchor_t anchor) {
    Yaml& node = tree.node;
    require_room(node, tree.height);
    count(sizeof(Yaml) + (anchor == YAML::NullAnchor ? 0 : tree.bytes), node);
    if (anchor != YAML::NullAnchor) anchored_[anchor] = tree;
    if (open_.empty()) {
      if (node.is_null()) return;
      if (!root_.is_null()) throw node.error("a second YAML document begins; keep one in each file");
      root_ = std::move(node);
      return;
    }
    Open& parent = open_.back();
    parent.tree.bytes += tree.bytes;
    parent.tree.height = std::max(parent.tree.height, tree.height + 1);
    if (parent.tree.node.is_map() && !parent.key) {
      if (!node.is_text() || node.text_.size() > 100)
        throw node.error("a key must be a word; put text that begins with { in quotes");
      if (!parent.keys.insert(lower_case(node.text_)).second)
        throw node.error(quote(node.text_) + " is given twice; keep one");
      parent.key = std::move(node);
      return;
    }
    if (const std::optional<Yaml> key = std::exchange(parent.key, std::nullopt)) {
      node.line_ = key->line_;
      set_key(node, lower_case(key->text_));
    }
    parent.tree.node.children_.push_back(std::move(node));
  }

  static void set_key(Yaml& node, const std::string& key) {
    node.key_ = key;
    if (!node.is_list()) return;
    for (Yaml& item : node.children_) set_key(item, key);
  }

  Yaml root_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Subtree> anchored_;
  std::size_t bytes_ = 0;
  int document_start_ = -1;
};

Yaml Yaml::load(const std::filesystem::path& path) {
  const Buffer<char> bytes = read_bytes(path, Resources(), max_bytes);
  return parse({bytes.begin(), bytes.end()}, path);
}

Yaml Yaml::parse(std::string text, const std::filesystem::path& path) {
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');  // yaml-cpp knows no lone CR
  std::istringstream stream(text);
  Builder builder(path);
  try {
    for (YAML::Parser parser(stream); parser.HandleNextDocument(builder);) {
    }
  } catch (const YAML::Exception& thrown) {
    const bool has_no_break_space = text.find("\xC2\xA0") != std::string::npos;
    throw builder.node_at(thrown.mark)
        .error(fmt::format("is not valid YAML ({}); {}", printable(thrown.msg),
                           has_no_break_space
                               ? "the file has no-break spaces, so type plain ones in their place"
                               : "check the brackets and the indentation, which takes spaces and no tabs"));
  }
  return builder.take();
}

}  // namespace kith
