#include "support/folder.hpp"

using namespace kith::test;

TEST_CASE("--like gives the list that the node would get if the file had it") {
  const Folder folder;
  folder.kith("generate 'ws nodes=60 neighbours=6 rewire=0.3' --out net.csv");
  folder.write("friends", "3\n17\n40\n17\n");
  folder.write("asked", "new node\n");
  folder.write("more.csv", folder.read("net.csv") + "new node,3\nnew node,17\nnew node,40\n");
  for (const std::string options : {"--index ra", "--index rwr", "--index l3 --directed", ""}) {
    const Finished like = folder.kith("predict net.csv --like friends --top 7 " + options);
    CHECK_MESSAGE(rows_of(like.out).size() == 7, options, like.err);
    CHECK(like.out == folder.kith("predict more.csv --nodes asked --per-node 7 " + options).out);
    CHECK(like.err == Has{"'new node' has 3 links"});
  }
  CHECK(folder.kith("predict more.csv --like friends --index ra").out == Has{"\nnew node+,new node,"});
  CHECK(folder.kith("predict net.csv --like friends --nodes asked").status == 2);
  CHECK(folder.kith("predict net.csv --like asked").err == Has{"asked names no node of the network"});
  CHECK(folder.kith("predict net.csv --like friends --out friends --force").status == 2);
}

TEST_CASE("a new node's links are typical in weight and the latest in time, and others keep their attributes") {
  const Folder folder;
  folder.write("net.csv", "source,target,weight,time\na,b,2,10\nb,x,4,20\nx,z,9,30\n");
  folder.write("more.csv", folder.read("net.csv") + "new node,b,4,30\n");
  folder.write("words.csv", "node,word\na,red\nb,blue\nx,green\nz,blue\n");
  folder.write("friends", "b\n");
  folder.write("asked", "new node\n");
  for (const std::string index : {"'ra weight=1'", "'cn half_life=0.5'", "'alike steps=1' --attributes words.csv"}) {
    const Finished like = folder.kith("predict net.csv --like friends --index " + index);
    CHECK_MESSAGE(rows_of(like.out).size() >= 2, index, like.err);
    CHECK(like.out == folder.kith("predict more.csv --nodes asked --per-node 100 --index " + index).out);
  }
}

TEST_CASE("in a bipartite network a new node is opposite its neighbours, whose side is never guessed") {
  const Folder folder;
  const auto like = [&](const std::string& net, const std::string& list) {
    folder.write("net", net);
    folder.write("list", list);
    return folder.kith("predict net --bipartite --index lw --like list");
  };
  const std::string named = "ann tea\nann jam\nbob tea\ncy jam\n";
  CHECK(like(named, "tea\n").out == "source,target,score\nnew node,jam,1\n");
  CHECK(like(named, "bob\n").out == "source,target,score\nnew node,ann,1\n");
  CHECK(like(named, "bob\njam\n").err == Has{"'bob' and 'jam' are on opposite sides"});
  const std::string numbered = "1 1\n1 2\n2 1\n3 1\n";
  CHECK(like(numbered, "2\n").err == Has{"both sides of the network have '2'; give the file the header `node,side`"});
  CHECK(like(numbered, "node,side\n2,2\n").out == "source,target,score\nnew node,1,1\n");
  CHECK(like(numbered, "node,side\n2,1\n").out == "source,target,score\nnew node,1,1\nnew node,3,1\n");
}
