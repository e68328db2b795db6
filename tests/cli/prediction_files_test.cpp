#include "support/folder.hpp"

using namespace kith::test;

TEST_CASE("GraphML has the network, and each predicted pair once") {
  const Folder folder;
  folder.write("net.csv", "source,target,weight\na,<b>&,2.5\n<b>&,c,1\n");
  REQUIRE(folder.kith("predict net.csv --index cn --per-node 3 --out net.GraphML").status == 0);
  const std::string graph = folder.read("net.GraphML");
  CHECK(graph == Has{R"(<node id="n0"><data key="label">&#60;b&#62;&#38;</data>)"});
  CHECK(graph == Has{R"(<edge source="n0" target="n1"><data key="predicted">false</data><data key="weight">2.5<)"});
  CHECK(graph == Has{R"(<edge source="n1" target="n2"><data key="predicted">true</data><data key="score">1<)"});
  CHECK(folder.shell("grep -c '<edge ' net.GraphML").out == "3\n");
  CHECK(folder.kith("stats net.GraphML").err == Has{"3 nodes, 3 edges"});

  folder.write("arcs", "c b\nb a\n");
  folder.kith("predict arcs --directed --index 'cn via=path' --out arcs.graphml");
  CHECK(folder.read("arcs.graphml") == Has{R"(edgedefault="directed")"});
  CHECK(folder.read("arcs.graphml") == Has{R"(<edge source="n2" target="n0"><data key="predicted">true)"});

  folder.kith("predict net.csv --index cn --as csv --out table.graphml");
  CHECK(folder.read("table.graphml") == "source,target,score\na,c,1\n");
}

TEST_CASE("a page draws each prediction with its paths, and names stay text") {
  const Folder folder;
  folder.write("net.csv", "source,target\nann,<script>\n<script>,{{title}}\n{{title}},dee\n");
  REQUIRE(folder.kith("predict net.csv --index cn --out page.html").status == 0);
  const std::string page = folder.read("page.html");
  CHECK(page == Has{"Predicted links in net.csv"});
  CHECK(page == Has{"4 nodes, 3 edges"});
  CHECK(page == Has{">1 common neighbour</text>"});
  CHECK(page == Has{">&#60;script&#62;</text>"});
  CHECK(page == Has{"<span>{{title}}</span>"});
  CHECK(page != Has{"<script"});
  CHECK(folder.shell("grep -o '<svg' page.html | wc -l").out == "2\n");
}

TEST_CASE("a page says what to expect, and too long a one is refused before the work") {
  const Folder folder;
  folder.kith("generate 'ws nodes=300' --out net.csv");
  CHECK(folder.kith("predict net.csv --top 20 --budget 0.2 --out page.html").status == 0);
  CHECK(folder.read("page.html") == Has{" of these 20 rows to be links"});
  const Finished refused = folder.kith("predict net.csv --per-node 5 --out long.html");
  CHECK(refused.status == 2);
  CHECK(refused.err == Has{"at most 1,000 rows, and this asks for 1,500 rows; ask for fewer with --nodes"});
  CHECK(folder.files() == "net.csv page.html");
}
