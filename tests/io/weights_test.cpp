// Weights, times and direction in every format that has them.
#include <fmt/format.h>

#include "reading.hpp"

using namespace kith;
using namespace kith::test;

namespace {

// "a-b:2@7": the weight, and the last time. Or the error.
std::string with_data(std::string_view contents, const ReadOptions& options = {}) {
  try {
    const Network network = load(contents, options).network;
    const EdgeList& edges = network.edges;
    std::string text;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      text += (i == 0 ? "" : " ") + edges_text(*network.nodes, {edges.data() + i, 1});
      if (!edges.weights().empty()) text += fmt::format(":{}", edges.weights()[i]);
      if (!edges.times().empty()) text += fmt::format("@{}", edges.last_times()[i]);
    }
    return text;
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace

TEST_CASE("a table's weights are the column that is named so, or chosen") {
  CHECK(with_data("source,target,Weight,time\na,b,2.5,1\nb,c,,2\nc,d,0,3\nb,a,1,4\n") == "a-b:3.5@4 b-c:1@2");
  CHECK(with_data("source;target;weight\na;b;2,5\nb;c;NA\n") == "a-b:2.5 b-c:1");
  CHECK(with_data("source,target,weight\na,b,1\nb,c,0\nc,d,1\n") == "a-b:1 c-d:1");
  CHECK(with_data("source,target,rating\na,b,4\nb,c,5\n") == "a-b b-c");
  CHECK(with_data("source,target,rating\na,b,4\nb,c,5\n", {.weight = "rating"}) == "a-b:4 b-c:5");
  CHECK(with_data("source,target,weight,time\na,b,0,1\nb,c,5,2\n", {.time = "none", .weight = "none"}) == "a-b b-c");
  CHECK(with_data("% sym posweighted\n1 2 3 10\n2 3 0.5 20\n") == "1-2:3@10 2-3:0.5@20");
  const std::string note = load("source,target,weight\na,b,-1\nb,c,0\nc,d,3\n").note;
  CHECK(note == Has{"weights in column 'weight', 1 row of weight 0 left out, 1 negative weight"});
}

TEST_CASE("weights that are text are an error if they were chosen, and are otherwise ignored with a note") {
  for (const char* const cell : {"heavy", "inf"}) {
    const std::string table = fmt::format("source,target,weight\na,b,0\nb,c,{}\n", cell);
    CHECK(with_data(table) == "a-b b-c");
    CHECK(load(table).note == Has{"weights ignored"});
    CHECK(with_data(table, {.weight = "weight"}) == Has{fmt::format("net:3: the weight is unreadable: '{}'", cell)});
  }
  CHECK(with_data("source,target,n\na,b,1\n", {.weight = "1"}) == Has{"names a column of nodes"});
}

TEST_CASE("the quick path for numbered nodes reads weights and times as the general one does") {
  std::string numbered = "source,target,weight,time\n";
  std::string quoted = numbered;
  const std::array weights{"3", "0.125", "1e-3", "-2", "0", "", "+4", "2E2", ".5", "7."};
  for (std::size_t row = 0; row < 300; ++row) {
    const std::string rest = fmt::format(",{},{},{}{}", row * 7 % 53, weights.at(row % 10),
                                         row % 9 == 0 ? "2.5" : std::to_string(row), row % 4 == 0 ? "\r\n" : "\n");
    numbered += std::to_string(row % 41) + rest;
    quoted += fmt::format("\"{}\"{}", row % 41, rest);
  }
  CHECK(with_data(numbered, in_columns("1", "2")) == Has{":0.125@"});
  CHECK(with_data(numbered, in_columns("1", "2")) == with_data(quoted, in_columns("1", "2")));
}

TEST_CASE("graph formats give their own weights, and those with attributes their times") {
  CHECK(with_data("*Vertices 3\n*Edges\n1 2 2.5\n2 3 c Blue\n") == "1-2:2.5 2-3:1");
  CHECK(with_data("%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 1\n3 2 4\n") == "1-2:1 2-3:4");
  CHECK(with_data("3 2 1\n2 5\n1 5 3 6\n2 6\n", in_format("metis")) == "1-2:5 2-3:6");
  CHECK(with_data(",a,b,c\na,0,2,0\nb,2,0,3\nc,0,3,0\n") == "a-b:2 b-c:3");
  const char* const gml =
      "graph [ edge [ source 1 target 2 value 4 cost 8 year 2001 ] edge [ source 2 target 3 year 2002 ] ]";
  CHECK(with_data(gml) == "1-2:4@2001 2-3:1@2002");
  CHECK(with_data(gml, {.time = "none", .weight = "cost"}) == "1-2:8 2-3:1");
  CHECK(with_data(gml, {.weight = "size"}) == Has{"no edge has the attribute 'size'"});
  CHECK(with_data(R"(<graphml><key id="w" for="edge" attr.name="weight"><default>2</default></key><graph>
<edge source="a" target="b"><data key="w">5</data></edge><edge source="b" target="c"/></graph></graphml>)") ==
        "a-b:5 b-c:2");
  CHECK(with_data(R"(<gexf><graph><edges><edge source="a" target="b" weight="3" start="9"/></edges></graph></gexf>)") ==
        "a-b:3@9");
}

TEST_CASE("direction is kept on request, and otherwise mentioned") {
  const ReadOptions directed{.directed = true};
  CHECK(with_data("b a\na b\nc a\nc c\n", directed) == "a-b b-a c-a");
  CHECK(with_data("*Vertices 3\n*Arcs\n2 1\n*Edges\n2 3\n", directed) == "2-1 2-3 3-2");
  CHECK(with_data("%%MatrixMarket matrix coordinate real symmetric\n2 2 1\n2 1 4\n", directed) == "1-2:4 2-1:4");
  CHECK(with_data("% bip\n1 1\n", directed) == Has{"drop `directed`"});
  CHECK(load("b a\na b\nc a\n").note == Has{"1 pair in both directions, which `directed` would keep"});
  CHECK(load("graph [ directed 1 edge [ source 1 target 2 ] ]").note == Has{"declares direction"});
}
