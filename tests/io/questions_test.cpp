// A table with one sensible reading is read unasked. Any other gets a question whose first remedy is right.
#include <kith/runtime/generate.hpp>
#include <kith/sdk/random.hpp>

#include <fmt/format.h>

#include <set>

#include "remedies.hpp"

using namespace kith;
using namespace kith::test;

namespace {

// A seeded network, to be written in many layouts.
struct EdgeTable {
  std::vector<std::pair<std::string, std::string>> edges;
  bool bipartite = false;

  // In `pattern`, {0} and {1} are the nodes, {2} is the row's number, {3} a rating, {4} a word, {5} a weight and
  // {6} a time.
  std::string as(const std::string& header, const std::string& pattern) const {
    Random random(7);
    std::string text = header.empty() ? "" : header + "\n";
    for (std::size_t row = 0; row < edges.size(); ++row) {
      text += fmt::format(fmt::runtime(pattern), edges[row].first, edges[row].second, row, 1 + random.below(5U),
                          std::array{"kin", "work", "club"}.at(random.below(3U)), 0.125 * (1 + random.below(30U)),
                          1'500'000'000 + random.below(90'000'000U)) +
              "\n";
    }
    return text;
  }

  std::string expected() const {
    NamedPairs listed;
    listed.bipartite = bipartite;
    for (const auto& [x, y] : edges) listed.add(x, y);
    return edges_text(build_network(std::move(listed), {}));
  }
};

EdgeTable one_kind(unsigned nodes, bool named) {
  const Network network = generate(fmt::format("ba nodes={} links=3", nodes), {.seed = nodes});
  EdgeTable rows;
  const auto name = [named](Node x) { return named ? fmt::format("gene{}", x) : std::to_string(x); };
  for (const auto [x, y] : network.edges) rows.edges.emplace_back(name(x), name(y));
  Random(nodes).shuffle(rows.edges);
  return rows;
}

EdgeTable two_kinds(unsigned users, unsigned items, bool named) {
  Random random(users);
  std::set<std::pair<unsigned, unsigned>> pairs;
  while (pairs.size() < 5 * std::size_t{std::max(users, items)})
    pairs.emplace(1 + random.below(users), 1 + random.below(items));
  EdgeTable rows{{}, true};
  for (const auto& [user, item] : pairs)
    rows.edges.emplace_back((named ? "u" : "") + std::to_string(user), (named ? "i" : "") + std::to_string(item));
  return rows;
}

using Layouts = std::vector<std::pair<std::string, std::string>>;

}  // namespace

TEST_CASE("two nodes and what is said about their edge are read unasked") {
  const Layouts layouts{{"", "{0} {1}"},
                        {"", "{0}\t{1}\t{5}"},
                        {"", "{0},{1},{3},{6}"},
                        {"", "{0} {1} {4}"},
                        {"", "{0} {1} 1"},
                        {"", "{0}::{1}::{3}::{6}"},
                        {"rater;ratee;stars;when", "{0};{1};{3};{6}"},
                        {"user_id,friend_id,kind", "{0},{1},{4}"},
                        {"id,type,target,source", "{2},{4},{1},{0}"},
                        {",0,1,2", "{2},{0},{1},{3}"},
                        {"0,1,2", "{0},{1},{5:.3f}"},
                        {"src_ip,dst_ip,src_port,dst_port", "{0},{1},{2},{3}"},
                        {",Unnamed: 0,0,1", "{2},{2},{0},{1}"},
                        {R"("from" "to" "weight")", R"("1{2}0" {0} {1} {5})"}};
  for (const unsigned nodes : {30, 200, 3000}) {
    for (const bool named : {false, true}) {
      const EdgeTable rows = one_kind(nodes, named);
      for (const auto& layout : layouts)
        CHECK_MESSAGE((read_as(rows.as(layout.first, layout.second)) == rows.expected()), layout.second, " ", nodes);
    }
  }
}

TEST_CASE("where the first two columns are not the nodes, the first remedy finds them") {
  const Layouts layouts{{"", "{0}\t{4}\t{1}"},
                        {"", "{0} {3} {1}"},
                        {"", "{0} -> {1}"},
                        {"", "{3} {0} {1}"},
                        {"", "{3} {0} {1} {5}"},
                        {"", "{6} {0} {1}"},
                        {"", "{2},{0},{1}"},
                        {"", "e{2},{0},{1},{3}"},
                        {"", "{0},{5},{1},{5}"},
                        {"entity,link,other", "{0},{3},{1}"},
                        {"key,caller,callee", "{2}0,{0},{1}"},
                        {"from,to", "{0},{1},{5},{5}"}};
  for (const unsigned nodes : {30, 200, 3000}) {
    for (const bool named : {false, true}) {
      const EdgeTable rows = one_kind(nodes, named);
      for (const auto& layout : layouts)
        CHECK_MESSAGE((read_after_asking(rows.as(layout.first, layout.second)) == rows.expected()), layout.second, " ",
                      nodes);
    }
  }
}

TEST_CASE("two kinds that share numbers get a question, and two that share no name are read as two") {
  for (const auto& sizes : {std::pair{20U, 35U}, {400U, 150U}, {300U, 4000U}}) {
    const unsigned users = sizes.first, items = sizes.second;
    const EdgeTable numbered = two_kinds(users, items, false);
    for (const auto& layout : Layouts{{"", "{0}\t{1}\t{3}\t{6}"},
                                      {"shop,sku", "{0},{1}"},
                                      {"uid,iid,rating", "{0},{1},{3}"},
                                      {"row,reader,book", "{2},{0},{1}"}})
      CHECK_MESSAGE((read_after_asking(numbered.as(layout.first, layout.second)) == numbered.expected()), layout.first,
                    " ", users);
    CHECK((read_as(numbered.as("", "{0} {1} {3}"), two_sided()) == numbered.expected()));
    CHECK_FALSE(load(numbered.as("", "{0} {1}")).network.nodes->bipartite());
    CHECK(load(numbered.as("shop,sku", "{0},{1}"), in_columns("1", "2")).warnings.at(0) == Has{"may be two kinds"});
    const EdgeTable named = two_kinds(users, items, true);
    CHECK(load(named.as("drug,gene", "{0},{1}")).network.nodes->bipartite());
    CHECK_FALSE(load(named.as("source,target", "{0},{1}")).network.nodes->bipartite());
  }
  CHECK(load("user item\nann tea\nann jam\nbob tea\n").note == Has{"two kinds of node"});
}

TEST_CASE("a column of two truth values gets a question, however late the second comes") {
  const EdgeTable rows = one_kind(30'000, false);
  for (const auto& [yes, no] : {std::pair{"1", "0"}, {"True", "False"}, {"1.0", "0.0"}, {"WAHR", "FALSCH"}}) {
    const std::string text = rows.as("", fmt::format("{{0}} {{1}} {}", yes)) + fmt::format("29998 29999 {}\n", no);
    CHECK((read_after_asking(text) == rows.expected()));
  }
  CHECK(read_after_asking("source,target,w,label\na,b,2,1\nb,c,3,0\nc,d,1,1\n") == "a-b c-d");
  CHECK(read_as("a b 1\nb c 0\nc d 2\n") == "a-b b-c c-d");
  CHECK(read_as("a b 1\nb c -1\n") == "a-b b-c");
  CHECK(read_as("from,to,class\na,b,1\nb,c,-1\nc,d,0\n") == "a-b b-c c-d");
  CHECK(read_as("from,to,effect\na,b,positive\nb,c,negative\n") == "a-b b-c");
  CHECK(read_after_asking("from,to,class\na,b,positive\nb,c,negative\n") == "a-b");
  CHECK(read_after_asking("from,to,label\na,b,+1\nb,c,-1\n") == "a-b");
  CHECK(read_after_asking("a b -1 1\nb c 1 0\n") == "a-b");
  CHECK(load("a b 1\nb c 0\n", in_columns("1", "2")).warnings.at(0) == Has{"3=0 may be pairs that are no edges"});
}

TEST_CASE("a matrix that was written cell by cell has no edge where it has 0") {
  std::string text = "Var1,Var2,value\n";
  for (int x = 1; x <= 5; ++x) {
    for (int y = 1; y <= 5; ++y) text += fmt::format("{},{},{}\n", x, y, std::abs(x - y) == 1 ? x + y : 0);
  }
  CHECK(read_after_asking(text) == "1-2 2-3 3-4 4-5");
}

TEST_CASE("tables that are no edge lists get their format") {
  CHECK(read_after_asking("0,1,2,3,4,5\n1,2,3,4,5,0\n") == "0-1 0-5 1-2 2-3 3-4 4-5");
  for (const char* const corner : {"", "guest"}) {
    CHECK(read_after_asking(std::string(corner) + ",a,b,c\nann,1,0,1\nbob,0,1,0\ncy,1,0,0\ndee,1,1,0\n") ==
          "ann-a ann-c bob-b cy-a dee-a dee-b");
    CHECK(read_after_asking(std::string(corner) + "s,a,b,c\n11,1,0,1\n12,0,1,0\n13,1,0,0\n14,1,1,0\n") ==
          "11-a 11-c 12-b 13-a 14-a 14-b");
  }
  CHECK(read_after_asking("Name,Friend 1,Friend 2\nann,bob,cy\nbob,cy,\ncy,dee,ann\n") ==
        "ann-bob ann-cy bob-cy cy-dee");
  const EdgeTable rows = two_kinds(20, 35, false);
  std::map<std::string, std::string> baskets;
  for (const auto& [user, item] : rows.edges) baskets[user] += " " + item;
  std::string text;
  for (const auto& [user, items] : baskets) text += user + items + "\n";
  CHECK(read_after_asking(text) == rows.expected());
}

TEST_CASE("a mark of a missing node gets a question") {
  for (const char* const mark : {"NA", "#N/A", "#NV", "#WERT!", "nan", "NULL", "-", ".", ""}) {
    CHECK(read_after_asking(fmt::format("from,to\na,b\n{0},b\nb,c\nc,{0}\n", mark)) == "a-b b-c");
    CHECK(read_after_asking(fmt::format("1,2\n{0},2\n2,3\n", mark)) == "1-2 2-3");
  }
  CHECK(read_as("from,to\nNA,ZA\n", with([](ReadOptions& it) { it.na = {"none"}; })) == "NA-ZA");
  CHECK(read_as("1 2\n2 999\n" + std::string(80, '\n'), with([](ReadOptions& it) { it.na = {"999"}; })) == "1-2");
  CHECK(read_as("p1\tp2\tx:1\np2\t-\tx:2\np2\tp3\tx:3\n") == "p1-p2 p2-p3");
}

TEST_CASE("an empty column of nodes is not taken for another separator") {
  CHECK(read_as("source,target\n0,\n1,\n2,\n") == Has{"net:2: the row lacks a node"});
}

TEST_CASE("a first row whose words never come again is no edge until the user says so") {
  CHECK(read_after_asking("wer,wen\nann,bob\nbob,cy\n") == "ann-bob bob-cy");
  CHECK(read_as("0,1\nann,bob\nbob,cy\n") == "ann-bob bob-cy");
  CHECK(read_as("user,item\nuser1,item1\nuser1,item2\n") == "user1-item1 user1-item2");
  CHECK(read_as("1  2\n1\t3\n2\t3\n3\t4\n2\t4\n4\t5\n") ==
        Has{"net:1: the file is tab-separated, and this row is not"});
  std::vector<std::string> rows{"bait prey", "blue sky", "cat dog", "red blue", "salt pepper", "sun moon"};
  do {
    const std::string text = joined(rows, "\n") + "\n";
    const ReadOptions no_header = with([](ReadOptions& it) { it.header = false; });
    const std::string unasked = read_as(text);
    REQUIRE((unasked == read_as(text, no_header) || unasked == Has{"`--header no`"}));
    REQUIRE(load(text, no_header).network.edges.size() == 6);
  } while (std::ranges::next_permutation(rows).found);
}

TEST_CASE("a stated header may have one field") {
  const ReadOptions header = with([](ReadOptions& it) { it.header = true; });
  CHECK(read_as("links\n1 2\n2 3\n", header) == "1-2 2-3");
  CHECK(read_as("a\na b\nb c\n", header) == Has{"its rows have more fields than its header"});
}

TEST_CASE("a first line that counts the nodes and edges is no edge") {
  const std::string complete = "1 2\n1 3\n1 4\n1 5\n2 3\n2 4\n2 5\n3 4\n3 5\n4 5\n";
  CHECK(read_as("5 10\n" + complete) == read_as(complete));
  CHECK(read_after_asking("5 5 10\n" + complete) == read_as(complete));
}

TEST_CASE("the spellings of one name are one node") {
  CHECK(read_as("Zo\xC3\xAB,Bob\nZoe\xCC\x88,Cy\nBob,Cy\n") == "Bob-Cy Bob-Zo\xC3\xAB Cy-Zo\xC3\xAB");
  CHECK(read_as("Zoe\xCC\x88,Bob\n") == "Bob-Zoe\xCC\x88");
  CHECK(read_as("1,2.0\n2,3.0\n") == "1-2 2-3");
  CHECK(read_as("99999,1e+05\n100000,100001\n") == "99999-100000 100000-100001");
  CHECK(read_as("250,250.0\n250.0,250.1\n") == "250-250.0 250.0-250.1");
  CHECK(read_as("1.0 2.0\n") == "1.0-2.0");
  CHECK(read_as("from,to\n1.08E+17,1.09E+17\n") == Has{"has lost digits"});
}

TEST_CASE("text in another encoding gets the option that reads it") {
  CHECK(read_after_asking("a;b\nb;caf\xE9\n") == "a-b b-caf\xC3\xA9");
  CHECK(read_after_asking(std::string("\xFF\xFEx\0\t\0\xE9\0", 8)) == "x-\xC3\xA9");
  CHECK(read_after_asking("*Vertices 2\n1 \"Jos\xE9\"\n2 b\n*Edges\n1 2\n") == "Jos\xC3\xA9-b");
  CHECK(read_as("a b\n", with([](ReadOptions& it) { it.encoding = "klingon"; })) == Has{"`iconv -l`"});
  CHECK(read_as("a b\nb \x81\n", with([](ReadOptions& it) { it.encoding = "cp1252"; })) ==
        Has{"net:2: is not in the encoding"});
}

TEST_CASE("an empty first line changes nothing, whatever ends it") {
  CHECK(read_as("\r\na,b\r\nb,c\r\nc\r\n") == Has{"net:4:"});
  CHECK(read_as("\r\n3 2\r\n2\r\n1 3\r\n2\r\n", in_format("metis")) == "1-2 2-3");
}

TEST_CASE("times are found by their values, in any clear spelling, and to the nanosecond") {
  const ReadOptions timed = {};
  const Buffer<double> days{86400 * 12, 86400 * 31};
  for (const char* const dates :
       {"1970-01-13|1970-02-01", "13/01/1970|01/02/1970", "1/13/1970|2/1/1970", "13.01.1970|1.2.1970",
        "13 Jan 1970|1 February 1970", "Jan 13, 1970|Feb 1, 1970", "1/13/1970 12:00 AM|2/1/1970 0:00"}) {
    const std::vector<std::string_view> cells = words(dates, "|");
    CHECK_MESSAGE(
        (load(fmt::format("from;to;seen\na;b;{}\nb;c;{}\n", cells[0], cells[1]), timed).network.edges.times() == days),
        dates);
  }
  const Buffer<double> times =
      load("from to time\na b 1700000000000000002\nb c 1700000000000000001\nc d 1700000000000000003\n", timed)
          .network.edges.times();
  CHECK((times[1] < times[0] && times[0] < times[2]));
  CHECK(load("1 2 1500000000\n2 3 1500000001\n", timed).note == Has{"times in column 3"});
  CHECK(load("from,to,date\na,b,01/02/2024\n", timed).warnings.at(0) == Has{"its times are ignored"});
  ReadOptions untimed = timed;
  untimed.time = "none";
  CHECK(load("from,to,time\na,b,1\n", untimed).network.edges.times().empty());
}

TEST_CASE("a file of names may be about either side") {
  const Folder folder;
  const char* const ratings = "userId,movieId\n1,1\n1,2\n2,3\n";
  ReadOptions options = two_sided();
  options.names = folder.write("films", "movieId,title\n1,Up\n2,Jaws\n3,Heat\n");
  CHECK(read_as(ratings, options) == "1-Jaws 1-Up 2-Heat");
  options.names = folder.write("people", "1,Ann\n2,Bob\n");
  CHECK(read_after_asking(ratings, options) == "Ann-1 Ann-2 Bob-3");
  options.names = folder.write("both", "id,name,side\n1,Ann,1\n1,Up,2\n");
  CHECK(read_as(ratings, options) == "2-3 Ann-2 Ann-Up");
}
