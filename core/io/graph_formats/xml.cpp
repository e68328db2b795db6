// GraphML and GEXF, which differ only in where a node keeps its attributes.
#include <kith/runtime/text.hpp>

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <map>

#include "graph_formats.hpp"
#include "labels.hpp"

namespace kith {
namespace {

// Without its namespace prefix, and in lower case.
std::string tag_of(pugi::xml_node element) {
  const std::string_view name = element.name();
  return lower_case(name.substr(name.find(':') + 1));
}

class XmlReader {
 public:
  XmlReader(const Text& text, const ReadOptions& options, const Resources& resources)
      : text_(text), resources_(resources), graph_(text, options) {}

  Listing read(const ReadOptions& options) && {
    require_memory(5 * static_cast<double>(text_.bytes.size()), resources_.memory, text_.name);
    pugi::xml_document document;
    // With `encoding`, the text is UTF-8 by now, whatever it declares.
    const pugi::xml_parse_result parsed =
        document.load_buffer(text_.bytes.data(), text_.bytes.size(), pugi::parse_default,
                             options.encoding.empty() ? pugi::encoding_auto : pugi::encoding_utf8);
    if (!parsed) {
      throw text_.error_at(
          place(parsed.offset),
          fmt::format("is not well-formed XML ({}); it may be cut short, so export it again", parsed.description()));
    }
    const pugi::xml_node root = document.document_element();
    const std::string format = tag_of(root);
    if (format != "graphml" && format != "gexf") {
      throw text_.error(
          fmt::format("is XML with the root {}; export the network as GraphML or GEXF", quote(root.name())));
    }
    if (!root.next_sibling().empty())
      throw text_.error_at(place(root.next_sibling()), "a second document begins; keep one in each file");
    visit(root, 1);
    return std::move(graph_).finish(format == "gexf" ? "GEXF" : "GraphML");
  }

 private:
  using Meanings = std::map<std::string, std::string, std::less<>>;

  const char* place(std::ptrdiff_t offset) const {
    return text_.bytes.data() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_.bytes));
  }
  const char* place(pugi::xml_node element) const { return place(element.offset_debug()); }

  void visit(pugi::xml_node parent, unsigned depth) {
    if (depth > max_nesting)
      throw text_.error_at(place(parent), fmt::format("elements are nested over {} deep, the limit", max_nesting));
    for (const pugi::xml_node element : parent.children()) {
      resources_.stop_if_cancelled();
      const std::string tag = tag_of(element);
      if (tag == "key" || tag == "attribute") {
        note_attribute(element);
      } else if (tag == "edge") {
        add_edge(element);
      } else if (tag == "hyperedge") {
        throw text_.error_at(place(element),
                             "a hyperedge joins more than two nodes; export the network with plain edges");
      } else if (tag == "graph" && depth == 1 && ++graphs_ > 1) {
        throw text_.error_at(place(element), "a second graph begins; keep one in each file");
      } else if (tag == "node" || tag == "graph" || tag == "nodes" || tag == "edges" || tag == "attributes") {
        if (tag == "node") add_node(element);
        for (const char* const name : {"edgedefault", "defaultedgetype"}) {
          if (element.attribute(name).value() == std::string_view("directed")) graph_.declare_direction();
        }
        visit(element, depth + 1);
      }
    }
  }

  void note_attribute(pugi::xml_node element) {
    const pugi::xml_attribute name = element.attribute("attr.name");
    const std::string meaning = lower_case(name.as_string(element.attribute("title").value()));
    const std::string_view owner =
        element.attribute("for").as_string(element.parent().attribute("class").as_string("all"));
    if (owner == "edge" || owner == "all") {
      edge_meanings_[element.attribute("id").value()] = meaning;
      if (const pugi::xml_node preset = element.child("default")) edge_defaults_[meaning] = preset.text().get();
    }
    if (owner == "edge") return;
    meanings_[element.attribute("id").value()] = meaning;
    const bool of_graph = std::string_view(element.attribute("for").value()).starts_with("graph");
    for (const pugi::xml_node child : element.children()) {
      if (tag_of(child) == "default" && meaning == "bipartite" && !of_graph) default_side_ = child.text().get();
    }
  }

  // Calls note(meaning, value) for each of the element's own values whose key is among `meanings`.
  static void for_values(pugi::xml_node element, const Meanings& meanings, const auto& note) {
    const auto note_known = [&](const char* key, std::string_view value) {
      if (const auto meaning = meanings.find(key); meaning != meanings.end()) note(meaning->second, value);
    };
    for (const pugi::xml_node child : element.children()) {
      const std::string tag = tag_of(child);
      if (tag == "data") note_known(child.attribute("key").value(), child.text().get());
      if (tag != "attvalues") continue;
      for (const pugi::xml_node value : child.children())
        note_known(value.attribute("for").as_string(value.attribute("id").value()), value.attribute("value").value());
    }
  }

  void add_edge(pugi::xml_node edge) {
    for (const auto& [meaning, value] : edge_defaults_) graph_.describe_edge(meaning, value);
    for (const char* const name : {"weight", "start", "timestamp"}) {
      if (const pugi::xml_attribute own = edge.attribute(name)) graph_.describe_edge(name, own.value());
    }
    for_values(edge, edge_meanings_,
               [&](const std::string& meaning, std::string_view value) { graph_.describe_edge(meaning, value); });
    graph_.add_edge(place(edge), trimmed(edge.attribute("source").value()), trimmed(edge.attribute("target").value()));
  }

  void add_node(pugi::xml_node node) {
    std::map<std::string, std::string_view> said{{"label", node.attribute("label").value()}};
    for_values(node, meanings_, [&](const std::string& meaning, std::string_view value) {
      if (said[meaning].empty()) said[meaning] = value;
    });
    // yEd keeps the label in its drawing of the node.
    for (const pugi::xml_node child : node.children()) {
      if (const pugi::xml_node drawn = child.first_child().child("y:NodeLabel")) said["drawn"] = drawn.text().get();
    }
    graph_.add_node(place(node), trimmed(node.attribute("id").value()), {said["label"], said["name"], said["drawn"]},
                    said["bipartite"].empty() ? default_side_ : said["bipartite"]);
  }

  const Text& text_;
  const Resources& resources_;
  DeclaredGraph graph_;
  Meanings meanings_, edge_meanings_;  // of the nodes' attributes and the edges', by id
  Meanings edge_defaults_;
  std::string default_side_;
  int graphs_ = 0;
};

}  // namespace

Listing read_xml(const Text& text, const ReadOptions& options, const Resources& resources) {
  return XmlReader(text, options, resources).read(options);
}

}  // namespace kith
