#include <kith/io/lists.hpp>
#include <kith/io/table_writer.hpp>
#include <kith/sdk/random.hpp>

#include <fmt/format.h>

#include "reading.hpp"

using namespace kith;
using namespace kith::test;

TEST_CASE("one list of names reads alike however it was saved") {
  for (const char* const file : {
           "ann bob\nbob cy\ncy dee\n",
           "ann\tbob\nbob   cy\n  cy \t dee",
           "ann,bob\r\nbob,cy\r\ncy,dee\r\n",
           "ann,bob\rbob,cy\rcy,dee\r",
           "ann; bob\n;\n\nbob; cy;\ncy; dee\n",
           "ann|bob\nbob|cy\ncy|dee\n",
           "\xEF\xBB\xBFsource,target\nann,bob\nbob,cy\ncy,dee\n",
           "\"FROM\";\"TO\";\"w\"\n\"ann\";\"bob\";1,5\n\"bob\";\"cy\";2,5\n\"cy\";\"dee\";3\n",
           "Weight,Target,Source\n1,bob,ann\n2,cy,bob\n3,dee,cy\n",
           "Friends of mine,,\nexported on Monday, by "
           "Ann\n,,\nPerson,Friend,Since\nann,bob,2001\nbob,cy,2002\ncy,dee,2003\n",
           "sep=;\nnode1;node2\nann;bob\nbob;cy\ncy;dee\n",
           "from\tto\tnote\nann\tbob\t\"stray\nbob\tcy\tmarks\"\ncy\tdee\tx\n",
           "parent,child\nann,bob\nbob,cy\ncy,dee\n",
           "V1,V2\nann,bob\nbob,cy\ncy,dee\n",
           "user,follows\nann,bob\nbob,cy\ncy,dee\n",
           "u,v\nann,bob\nbob,cy\ncy,dee\n",
           "who whom minutes\nann bob 5\nbob cy 7\ncy dee 1\n",
           ",source,target\n0,ann,bob\n1,bob,cy\n2,cy,dee\n",
           ",0,1\n0,ann,bob\n1,bob,cy\n2,cy,dee\n",
           "\"from\" \"to\"\n\"1\" \"ann\" \"bob\"\n\"2\" \"bob\" \"cy\"\n\"3\" \"cy\" \"dee\"\n",
           ",ann,bob\n,bob,cy\n,cy,dee\n",
           "# a comment\n% another\nann bob # and one more\n#bob dee\nbob cy\ncy dee\n",
           "ann bob {'weight': 1, 'x': 2}\nbob cy {'weight': 3, 'x': 2}\ncy dee {}\n",
           "ann bob 0,5\nbob cy 1,5\ncy dee 2,5\n",
           "ann bob 0.5\nbob cy\ncy dee 2\n",
           "ann bob friend\nbob cy cousin\ncy dee friend\n",
           "source,target,note\nann,bob,\"two\nlines, and \"\"quotes\"\"\"\nbob,cy,\ncy,dee,x\n",
           "source,target\nann,bob\nsource,target\nbob,cy\ncy\xC2\xA0,dee\n",
       }) {
    CHECK_MESSAGE(read_as(file) == "ann-bob bob-cy cy-dee", doctest::String(file));
  }
}

TEST_CASE("one list of numbers reads alike however it was saved") {
  for (const char* const file : {
           "1 2\n2 3\n3 40\n",
           "x y\n1 2\n2 3\n3 40\n",
           "Edges from A to B\n1 2\n2 3\n3 40\n",
           "My network\nsource target\n1 2\n2 3\n3 40\n",
           "4\n1 2\n2 3\n3 40\n",
           "# Nodes: 4\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n3\t40\n",
           "% sym positive\n% 3 4 4\n1 2\t5 99\n2 3\t6 99\n3 40\t7 99\n",
           "1,2,7\n2,3,1\n3,40,2\n",
           "score\tv\tu\n0.5\t2\t1\n1.5\t3\t2\n2\t40\t3\n",
       }) {
    CHECK_MESSAGE(read_as(file) == "1-2 2-3 3-40", doctest::String(file));
  }
}

TEST_CASE("a first row that is an edge stays one") {
  CHECK(read_as("a b\nb c\n") == "a-b b-c");
  CHECK(read_as("x y\nc d\n") == "c-d x-y");
  CHECK(read_as("node1 node2\nnode3 node4\n") == "node1-node2 node3-node4");
  CHECK(read_as("BRCA1 BRCA2\nATM TP53\nBRCA2 X\n") == "ATM-TP53 BRCA1-BRCA2 BRCA2-X");
  CHECK(read_as("CDK4 RB1\nATM TP53\nTP53 X\n") == "ATM-TP53 CDK4-RB1 TP53-X");
  CHECK(read_as("hub 1\n2 3\n") == "1-hub 2-3");
  CHECK(read_as("a b NA\nb c 1\nc d 2\n") == "a-b b-c c-d");
  CHECK(read_as("x y\n1 2\n", with([](ReadOptions& it) { it.header = false; })) == "1-2 x-y");
  CHECK(read_as("wer,wen\na,b\n", with([](ReadOptions& it) { it.header = true; })) == "a-b");
}

TEST_CASE("names are kept as given") {
  CHECK(read_as("007 7\n7 1.50\n") == "7-007 7-1.50");
  CHECK(read_as("New York,Los Angeles\nNew York,東京\n") == "Los Angeles-New York New York-東京");
  CHECK(read_as("\"New York\" Oslo\n\"Oslo\" \"Rome\"\n") == "New York-Oslo Oslo-Rome");
  CHECK(read_as("Doe, A;Roe, B\nRoe, B;Poe, C\n") == "Doe, A-Roe, B Poe, C-Roe, B");
  CHECK(read_as("#cats #dogs\n#dogs #pets\n# a comment\n") == "#cats-#dogs #dogs-#pets");
  CHECK(load("Ann,Bob\nANN,Cy\nBob,Cy\n").warnings.at(0) == Has{"'Ann' and 'ANN'"});
  CHECK(load("1 2\n2 3\n3 4\n4 5\n5 6\n6 ~7\n7 8\n8 9\n9 1\n1 3\n1 4\n").warnings.at(0) == Has{"but '~7' is none"});
}

TEST_CASE("what could be misread is refused, with its cause") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"0 1 1\n1 0 0\n1 0 0\n", "adjacency matrix"},
      {"0,2.5,0,1\n2.5,0,3,0\n0,3,0,0\n1,0,0,0\n", "adjacency matrix"},
      {"0 3 5 9 2\n3 0 1 0 0\n5 1 0 0 0\n9 0 0 0 1\n2 0 0 1 0\n", "adjacency matrix"},
      {"1 0 0 1\n0 1 1 0\n1 1 0 0\n", "adjacency matrix"},
      {"1 2 3 4\n2 3\n3 4\n4\n", "adjacency list"},
      {"a b c\nb a c\nc a b\n", "adjacency list"},
      {"a b c d\nb c\n", "adjacency list"},
      {"a pp b\nb pp c\na pd c\n", "unclear which two columns"},
      {"id,left gene,kind,right one\n1,a,x,b\n2,b,y,c\n", "unclear which two columns"},
      {"id,a,b\n7,1,2\n2,2,3\n", "unclear which two columns"},
      {"nr,von,nach\n1,2,3\n2,1,3\n3,3,4\n", "unclear which two columns"},
      {"Id,Label\n1,Ann\n2,Bob\n", "a list of nodes"},
      {"5 6\n2 3\n1 3 4\n1 2 5\n2 5\n3 4\n", "adjacency list"},
      {"a: b\nb: c\n", "adjacency list"},
      {"(1, 2)\n(2, 3)\n", "brackets"},
      {"1082040961 1 2\n1082040962 2 3\n1082040965 3 1\n", "unclear which two columns"},
      {"name,weight\na,1\nb,2\n", "unclear which two columns"},
      {"source,target\na,b\nDoe, A,b\n", "net:3: the row has 3 fields"},
      {"a,b\nb,c\nc\nc,d\n", "net:3: the row lacks a node"},
      {"1,2\n2,NA\n2,3\n", "net:2: 'NA' may mark a missing node"},
      {"source,target\na,b\n#tag,b\n", "net:3: '#tag' may be a node or begin a comment"},
      {"a,b\n\"b,c\nc,a\n", "net:2: a quotation mark is never closed"},
      {"userId,movieId,rating\n1,1,5\n2,1,4\n", "`--bipartite`"},
      {"a,b\nb,caf\xE9\n", "net:2: a node's name is not UTF-8"},
      {std::string("\xFF\xFEx\0,\0y\0", 8), "UTF-16"},
      {"{\"nodes\": [], \"links\": []}", "is JSON"},
      {"digraph G {\n a -> b\n}\n", "DOT"},
      {"source,target\n", "has no edges"},
      {"", "has no edges"},
      {"a b\nb " + std::string(5000, 'c') + "\n", "net:2: a node's name is over 4,096 bytes"},
      {"a b\n" + std::string(16'000'001, 'c'), "net:2: the line is over 16,000,000 bytes"},
  };
  for (const auto& refused : cases) CHECK(read_as(refused.first) == Has{refused.second});
}

TEST_CASE("the note says what was dropped") {
  CHECK(load("a b\nb c\nb b\nb a\n").note ==
        Has{"space-separated edge list, no header; 3 nodes, 2 edges; dropped 1 loop and 1 repeated or reversed edge"});
}

TEST_CASE("a file in STRING's layout is filtered by score, and named from a second file") {
  const Folder folder;
  ReadOptions options;
  options.where = {"combined_score>=700"};
  options.names = folder.write(
      "info",
      "#string_protein_id\tpreferred_name\tannotation\n9.P1\tTP53\tone; two, three\n9.P2\tMDM2\t\n9.P3\tMDM2\tx\n");
  const LoadedNetwork loaded =
      load("protein1 protein2 combined_score\n9.P1 9.P2 999\n9.P1 9.P5 699\n9.P3 9.P4 700\n", options);
  CHECK(edges_text(loaded.network) == "9.P4-MDM2 (9.P3) MDM2 (9.P2)-TP53");
  CHECK(loaded.note == Has{"1 row left out by `where`"});
  CHECK(loaded.note == Has{"1 node left with an id"});
}

TEST_CASE("a file in BioGRID's layout is read once its columns are chosen") {
  const char* const file =
      "#BioGRID Interaction ID\tEntrez Gene Interactor A\tEntrez Gene Interactor B\tOfficial Symbol Interactor A\t"
      "Official Symbol Interactor B\tExperimental System Type\n"
      "103\t6416\t2318\tMAP2K4\tFLNC\tphysical\n117\t84665\t88\tMYPN\tACTN2\tgenetic\n183\t90\t2339\tFLNC\t-"
      "\tphysical\n";
  CHECK(read_as(file) == Has{"4 'Official Symbol Interactor A'"});
  ReadOptions options = in_columns("official symbol interactor a", "5");
  CHECK(read_as(file, options) == "ACTN2-MYPN FLNC-MAP2K4");
  options.where = {"Experimental System Type=physical"};
  CHECK(read_as(file, options) == "FLNC-MAP2K4");
  CHECK(read_as(file, in_columns("Oficial Symbol Interactor A", "5")) ==
        Has{"did you mean 'Official Symbol Interactor A'?"});
}

TEST_CASE("conditions read numbers as spreadsheets write them, or say why not") {
  const ReadOptions heavy = with([](ReadOptions& it) { it.where = {"w > 1"}; });
  CHECK(read_as("from;to;w\na;b;1,5\nb;c;0,5\nc;d;\n", heavy) == "a-b");
  CHECK(read_as("from;to;w\na;b;1,500\n", heavy) == Has{"net:2: the comma in '1,500' may mark decimals or thousands"});
  CHECK(read_as("from;to;w\na;b;2\n", with([](ReadOptions& it) { it.where = {"w => 1"}; })) == Has{"not understood"});
}

TEST_CASE("times are numbers or ISO dates") {
  const ReadOptions timed = with([](ReadOptions& it) { it.needs_times = true; });
  const Network network =
      load("from,to,date\na,b,1970-01-02\nb,c,1970/1/1 01:00\nc,d,1970-01-01T02:00:30.5+01:00\n", timed).network;
  CHECK((network.edges.times() == Buffer<double>{86400, 3600, 3630.5}));
  CHECK(load("a b 1970-01-01 00:01:00\n", with([](ReadOptions& it) { it.time = "3"; })).network.edges.times()[0] == 60);
  CHECK(read_as("from,to,date\na,b,01/02/2024\n", timed) ==
        Has{"net:2: '01/02/2024' may have the day or the month first"});
  CHECK(read_as("from,to,date\na,b,2023-02-29\n", timed) == Has{"neither a number nor a date"});
  CHECK(read_as("from,to,date\na,b,2024\nb,c,2024-01-01\n", timed) == Has{"net:3: the times are numbers in some rows"});
  CHECK(read_as("a b 5\nb c 6\n", timed) == Has{"`--time 3`"});
}

TEST_CASE("KONECT's bip, or the option, gives each column its own ids") {
  CHECK(load("% bip unweighted\n1 1\n1 2\n2 1\n").network.nodes->count() == 4);
  CHECK(load("userId,movieId,rating\n1,1,5\n2,1,4\n", two_sided()).network.nodes->count() == 3);
}

TEST_CASE("a long file reads alike on the fast path, the slow path and any threads") {
  Random random(1);
  std::string plain;
  std::string quoted;
  for (int row = 0; row < 60'000; ++row) {
    const auto name = [&] {
      const std::uint64_t number = random.below(std::uint64_t{1} << random.below(34U));
      return row < 300 || random.below(50U) > 0 ? std::to_string(number)
                                                : fmt::format("{}{}", random.below(2U) == 0 ? "0" : "n", number);
    };
    const std::string x = name();
    const std::string y = name();
    plain += fmt::format("{}{}{}{}", x, row % 3 == 0 ? "\t" : " ", y, row % 7 == 0 ? "\r\n" : "\n");
    quoted += fmt::format("\"{}\",\"{}\"\n", x, y);
  }
  const Folder folder;
  const std::string expected = read_as(quoted);
  for (const unsigned threads : {1, 3}) {
    CHECK((edges_text(read_network(folder.write("plain", plain), {}, {.threads = threads}).network) == expected));
  }
  CHECK((edges_text(read_network(folder / "plain", {}, {.vector_bits = 128}).network) == expected));
  CHECK(error_of([&] { read_network(folder.write("bad", plain + "lonely\n"), {}, {.threads = 3}); }) ==
        Has{"bad:60001:"});
}

TEST_CASE("one odd letter among plain lines reads alike at every vector width") {
  int read = 0;
  Random random(5);
  const Folder folder;
  for (int trial = 0; trial < 400; ++trial) {
    const char separator = " ,\t"[trial % 3];
    std::string text;
    for (int row = 0; row < 330; ++row) {
      text += fmt::format("{}{}{}{}", random.below(2U << random.below(27U)), separator,
                          random.below(2U << random.below(27U)), trial % 4 == 0 ? "\r\n" : "\n");
    }
    const std::string_view letters = " ,\t\n\r\"#-.00/:\xB0";
    text.insert(text.size() - 80 - random.below(100U), 1, letters[random.below(letters.size())]);
    const auto path = folder.write("net", text);
    const auto outcome = [&](unsigned bits) {
      std::string edges;
      return error_of([&] { edges = edges_text(read_network(path, {}, {.vector_bits = bits}).network); }).append(edges);
    };
    const std::string narrow = outcome(128);
    for (const unsigned bits : vector_widths()) CHECK((bits == 128 || outcome(bits) == narrow));
    read += narrow.size() > 2000 ? 1 : 0;
  }
  CHECK(read > 100);
}

TEST_CASE("a quoted field may hold what looks like plain lines, wherever the threads' parts begin") {
  std::string lines;
  for (int row = 0; row < 60'000; ++row) lines += fmt::format("{},{}\n", row, row + 1);
  const Folder folder;
  const auto path = folder.write(
      "net", "source,target,note\n" + lines.substr(0, lines.find("400,401")) + "7,9,\"" + lines + "\"\n7,10,\n");
  CHECK(read_network(path, {}, {.threads = 3}).network.edges.size() == 402);
}

TEST_CASE("whatever names Kith writes, it reads back, and a spreadsheet runs none") {
  const std::vector<std::string> names{"=1+1",  "'=x", "@cmd", "+x",   "-",          "-5",       "'plain",
                                       "#tag",  "%d",  "a,b",  "a;b",  "say \"hi\"", " padded ", "tab\there",
                                       "1 2 3", "007", "NA",   "node", "東京"};
  for (const bool bipartite : {false, true}) {
    NamedPairs listed;
    listed.bipartite = bipartite;
    for (std::size_t i = 0; i < names.size(); ++i) listed.add(names[i], names[(i + 1) % names.size()]);
    listed.declare("=alone");
    const Network network = build_network(std::move(listed), {});
    std::string edges;
    std::string nodes;
    write_edges(*network.nodes, network.edges, TableFormat::csv, [&](std::string_view piece) { edges += piece; });
    write_nodes(*network.nodes, [&](std::string_view piece) { nodes += piece; });
    CHECK(edges == Has{"\n'=1+1,"});
    CHECK(edges == Has{"\n''=x,"});
    CHECK(edges == Has{",-5\n"});
    const Folder folder;
    Listing listing = read_listing(folder.write("edges", edges), {}, {});
    declare_nodes(listing, folder.write("nodes", nodes), {});
    CHECK(edges_text(network_of(std::move(listing), "edges", false, {}).network) == edges_text(network));
  }
}
