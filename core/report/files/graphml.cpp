#include <kith/report/graphml.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "escaping/escape.hpp"

namespace kith {
namespace {

// Gephi shows a node's `label`, and Cytoscape and igraph its `name`.
constexpr const char* opening = R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="name" for="node" attr.name="name" attr.type="string"/>
<key id="predicted" for="edge" attr.name="predicted" attr.type="boolean"/>
<key id="score" for="edge" attr.name="score" attr.type="double"/>
)";
constexpr const char* side_key = R"(<key id="side" for="node" attr.name="side" attr.type="int"/>)";
constexpr const char* weight_key = R"(<key id="weight" for="edge" attr.name="weight" attr.type="double"/>)";

std::string datum(std::string_view key, std::string_view value) {
  return fmt::format(R"(<data key="{}">{}</data>)", key, value);
}

void keep_each_pair_once(std::vector<Prediction>& predictions) {
  for (Prediction& prediction : predictions) prediction.pair = ordered(prediction.pair);
  std::ranges::stable_sort(predictions, std::less<>(), &Prediction::pair);
  const auto same_pair = [](const Prediction& a, const Prediction& b) { return a.pair == b.pair; };
  predictions.erase(std::unique(predictions.begin(), predictions.end(), same_pair), predictions.end());
}

}  // namespace

void write_graphml(const Network& network, std::vector<Prediction> predictions, const Output& output,
                   const Resources& resources) {
  const Nodes& nodes = *network.nodes;
  const Buffer<double>& weights = network.edges.weights();
  const bool has_sides = nodes.bipartite() && !nodes.directed();
  std::string text = opening;
  const auto add_line = [&](std::string_view line) {
    (text += line) += '\n';
    if (text.size() < 1U << 20U) return;
    resources.stop_if_cancelled();
    output(text);
    text.clear();
  };
  const auto add_edge = [&](Pair pair, const std::string& data) {
    const Node target = nodes.other_role(pair.target);
    add_line(fmt::format(R"(<edge source="n{}" target="n{}">{}</edge>)", pair.source, target, data));
  };
  if (has_sides) add_line(side_key);
  if (!weights.empty()) add_line(weight_key);
  add_line(fmt::format(R"(<graph edgedefault="{}">)", nodes.directed() ? "directed" : "undirected"));
  for (Node x = 0; x < nodes.distinct(); ++x) {
    const std::string name = report::xml_text(nodes.name(x));
    add_line(fmt::format(R"(<node id="n{}">{}{}{}</node>)", x, datum("label", name), datum("name", name),
                         has_sides ? datum("side", x < nodes.first_side() ? "1" : "2") : ""));
  }
  const std::string known = datum("predicted", "false");
  for (std::size_t i = 0; i < network.edges.size(); ++i)
    add_edge(network.edges[i], weights.empty() ? known : known + datum("weight", format_number(weights[i])));
  keep_each_pair_once(predictions);
  for (const auto& [pair, score] : predictions)
    add_edge(pair, datum("predicted", "true") + datum("score", format_number(score)));
  output(text + "</graph>\n</graphml>\n");
}

}  // namespace kith
