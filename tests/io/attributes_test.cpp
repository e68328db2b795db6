#include <kith/io/node_attributes.hpp>
#include <kith/runtime/predictor.hpp>

#include <fmt/format.h>

#include "reading.hpp"

using namespace kith;
using namespace kith::test;

namespace {

// "a:1,2 b:": each node's values.
std::string values_text(const Nodes& nodes, const SparseRows& rows) {
  std::string text;
  for (Node x = 0; x < rows.size(); ++x) {
    text += fmt::format("{}{}:", x == 0 ? "" : " ", nodes.name(x));
    for (std::size_t i = 0; i < rows.length(x); ++i)
      text += fmt::format("{}{}", i == 0 ? "" : ",", rows.values_of(x)[i]);
  }
  return text;
}

Network described(std::string_view network, std::string_view attributes, ReadOptions options = {}) {
  const Folder folder;
  options.attributes = folder.write("about", attributes);
  return read_network(folder.write("net", network), options).network;
}

// Or the error.
std::string attributes_text(std::string_view network, std::string_view attributes, const ReadOptions& options = {}) {
  try {
    const Network read = described(network, attributes, options);
    return values_text(*read.nodes, *read.nodes->attributes());
  } catch (const Error& error) {
    return error.what();
  }
}

std::string vectors_text(std::string_view file, std::string_view edges = "a-b b-c") {
  const Folder folder;
  const Network network = network_from(edges);
  try {
    return values_text(*network.nodes, read_node_vectors(folder.write("vectors", file), *network.nodes, {}).rows);
  } catch (const Error& error) {
    return error.what();
  }
}

std::string npy_file(std::string_view shape, const std::vector<float>& values, std::string_view order = "False") {
  const std::string header = fmt::format("{{'descr': '<f4', 'fortran_order': {}, 'shape': ({}), }}\n", order, shape);
  return std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(header.size()) + '\0' + header +
         std::string(reinterpret_cast<const char*>(values.data()), 4 * values.size());
}

}  // namespace

TEST_CASE("attributes are read from wide and long tables, however they were saved") {
  const char* const expected = "a:1,2 b:3 c: d:4";
  for (const char* const table :
       {"node,x,y\na,1,2\nb,3,0\nd,0,4\n", "a 1 2\nb 3 0\nd 0 4\n",
        "People\n\nID;X;Y\r\na;1,0;2\r\n\r\nb;3;0\r\nd;0;4\r\n", ",node,x,y\n0,a,1,2\n1,b,3,0\n2,d,0,4\n",
        "value,node,note,attribute\n1,a,,x\n2,a,,y\n3,b,,X\n4,d,,y\n",
        "node,attribute,value\na,x,1\nb,x,1\na,y,2\nd,y,4\nb,x,2\n"}) {
    CAPTURE(table);
    CHECK(attributes_text("a b\nb c\n", table) == expected);
  }
  CHECK(attributes_text("a b\nb c\n", "node,age,x\na,10,1\nb,NA,1\nc,30,1\nd\ne,20,1\n") ==
        "a:10,1 b:20,1 c:30,1 d: e:20,1");
}

TEST_CASE("categories and words each become a column, so a node with no edge can be predicted for") {
  const Network network =
      described("a b\nb c\n",
                "node,city,about\na,Oslo,\"Skiing, and jazz\"\nb,Rome,old films\nc,Rome,ÉTUDES and chess\n"
                "new,ROME,études of Chess\n");
  const Predictor predictor(network, "alike scaling=none");
  const std::vector<Prediction> best = predictor.top_for(network.nodes->at("new"), 5);
  REQUIRE(best.size() == 2);
  CHECK(network.nodes->name(best[0].pair.target) == "c");
  CHECK(best[0].score == near(0.75));
}

TEST_CASE("a matrix of attributes goes by the nodes' numbers, or by the ids that labels have replaced") {
  CHECK(attributes_text("0 1\n", npy_file("3, 2", {1, 2, 3, 0, 0, 4})) == "0:1,2 1:3 2:4");
  CHECK(attributes_text("1 3\n", npy_file("3, 2", {1, 3, 0, 2, 0, 4}, "True")) == "1:1,2 2:3 3:4");
  const char* const market = "%%MatrixMarket matrix coordinate real general\n2 5 2\n2 4 7\n1 1 6\n";
  CHECK(attributes_text("*Vertices 2\n1 Zoe\n2 Al\n*Edges\n1 2\n", market) == "Al:7 Zoe:6");
  CHECK(attributes_text("*Vertices 2\n1 Zoe\n2 Al\n*Edges\n1 2\n", "node,x\nAl,7\nZoe,6\n") == "Al:7 Zoe:6");
  CHECK(attributes_text("a b\n", market) == Has{"not numbered to match"});
}

TEST_CASE("attributes of a bipartite network find their side") {
  const char* const ratings = "user,film\n1,1\n1,2\n";
  CHECK(attributes_text(ratings, "film,year\n1,1990\n2,2000\n", two_sided()) == "1: 1:1990 2:2000");
  CHECK(attributes_text(ratings, "node,side,x\n1,1,5\n1,2,6\n", two_sided()) == "1:5 1:6 2:");
  CHECK(attributes_text(ratings, "node,x\n1,5\n", two_sided()) == Has{"add a column `side`"});
}

TEST_CASE("bad attributes get the place, the cause and the remedy") {
  CHECK(attributes_text("a b\n", "node,x\nA1,1\nB1,2\n") ==
        Has{"about: none of its nodes, such as 'A1', is in the network"});
  CHECK(attributes_text("a b\n", "node,x,y,z\na,1,1,1\na,2,2,2\n") ==
        Has{"about:3: the node 'a' has a row further up"});
  CHECK(attributes_text("a b\n", "node,x\na,1\nb,2,3\n") == Has{"about:3: the row has 3 fields"});
  CHECK(attributes_text("a b\n", "node\na\nb\n") == Has{"holds no attribute"});
  CHECK(attributes_text("a b\n", "node;pay\na;1,250.5\nb;2,300.0\n") ==
        Has{"about:2: '1,250.5' is not a finite number"});
  std::string slip = "node,age\na,ten\n";
  for (int row = 0; row < 20; ++row) slip += fmt::format("{0},{0}\n", row);
  CHECK(attributes_text("a b\n", slip) == Has{"about:2: 'ten' is not a finite number"});
  CHECK(attributes_text("0 1\n", npy_file("3, 2", {1, 2, 3})) == Has{"not a whole .npy file"});
  CHECK(attributes_text("0 1\n", npy_file("2,", {1, NAN})) == Has{"NaN or infinity at [1, 0]"});
  CHECK(attributes_text("1 2\n", "%%MatrixMarket matrix coordinate real general\n2 20000000 1\n1 1 1\n") ==
        Has{"the limit"});
}

TEST_CASE("vectors are read as word2vec writes them, or in the order of the nodes") {
  CHECK(vectors_text("3 2\nb 0.5 -1\n</s> 9 9\na 1 2\n") == "a:1,2 b:0.5,-1 c:");
  CHECK(vectors_text(npy_file("3, 1", {4, 5, 6})) == "a:4 b:5 c:6");
  CHECK(vectors_text(npy_file("4, 1", {4, 5, 6, 7}), "0-3") == "0:4 3:7");
  CHECK(vectors_text("a 1 2 3\nb 1 2\n") == Has{"vectors:2: this vector has 2 values, and the file's are of length 3"});
  CHECK(vectors_text("a 1 2 3\nb 1 2 3 4\n") == Has{"vectors:2: this vector has 4 values"});
  CHECK(vectors_text("3 2\na 1 2\nb 3 4\n") == Has{"promises 3 vectors"});
}
