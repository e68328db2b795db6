#include <archive.h>
#include <archive_entry.h>
#include <matio.h>

#include "reading.hpp"

using namespace kith;
using namespace kith::test;

namespace {

std::string packed(int (*format)(archive*), int (*filter)(archive*), const std::map<std::string, std::string>& files) {
  std::string bytes(1U << 16U, '\0');
  std::size_t used = 0;
  archive* const writer = archive_write_new();
  format(writer);
  filter(writer);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
  for (const auto& [name, contents] : files) {
    archive_entry* const entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, static_cast<la_int64_t>(contents.size()));
    archive_write_header(writer, entry);
    archive_write_data(writer, contents.data(), contents.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes.substr(0, used);
}

// The path 1-2-3 and a lone node, sparse as `net`; and with `second`, the edge 1-2 as the dense `other`.
std::string matlab_file(bool second, mat_ft version = MAT_FT_MAT5) {
  const Folder folder;
  mat_t* const file = Mat_CreateVer((folder / "file").c_str(), nullptr, version);
  const auto write = [file](const char* name, matio_classes kind, std::size_t size, void* data) {
    std::array dimensions{size, size};
    matvar_t* const variable =
        Mat_VarCreate(name, kind, MAT_T_DOUBLE, 2, dimensions.data(), data, MAT_F_DONT_COPY_DATA);
    Mat_VarWrite(file, variable, MAT_COMPRESSION_ZLIB);
    Mat_VarFree(variable);
  };
  std::array<mat_uint32_t, 4> rows{1, 0, 2, 1};
  std::array<mat_uint32_t, 5> starts{0, 1, 3, 4, 4};
  std::array<double, 4> values{1, 1, 1, 1};
  mat_sparse_t sparse{4, rows.data(), 4, starts.data(), 5, 4, values.data()};
  write("net", MAT_C_SPARSE, 4, &sparse);
  std::array<double, 4> dense{0, 2.5, 2.5, 0};
  if (second) write("other", MAT_C_DOUBLE, 2, dense.data());
  Mat_Close(file);
  return folder.read("file");
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

}  // namespace

TEST_CASE("Pajek") {
  CHECK(read_as("*Vertices 4\n1 \"Ann Lee\" 0.1 0.2\n2 Bob\n3 \"Cy\"\n*Arcs\n*Edges\n1 2 5\n3 2\n") ==
        "Ann Lee-Bob Bob-Cy 4");
  CHECK(read_as("% title\n*partition p\n*vertices 3\n1\n1\n2\n*network n\n*vertices 3\n*edgeslist\n2 1 3\n*vector "
                "v\n*vertices 3\n7\n8\n9\n") == "1-2 2-3");
  CHECK(read_as("*Vertices 3\n*Matrix\n0 1 0\n1 0 2\n0 2 0\n") == "1-2 2-3");
  CHECK(load("*Vertices 4 2\n*Edges\n1 3\n4 2\n").network.nodes->pair_count() == 4);
  const char* const two = "*Network a\n*Vertices 2\n*Edges\n1 2\n*Network b\n*Vertices 3\n*Edges\n2 3\n";
  CHECK(read_as(two) == Has{"net:6: a second network begins"});
  CHECK(read_as(two, of_member("b")) == "2-3 1");
  CHECK(read_as("*Vertices 2\n*Edges\n0 1\n") == Has{"net:3: there is no node '0'"});
  CHECK(read_as("*Vertices 4 2\n*Edges\n1 2\n") == Has{"net:3: nodes 1 and 2 are of one mode"});
}

TEST_CASE("GML") {
  CHECK(
      read_as("Creator \"x\"\ngraph [ directed 1 # note\n node [ id 0 label \"Zo&#235; &amp; co\" graphics [ id 9 ] ]\n"
              "node [ id 1 label \"Bob\" ] node [ id 2 label \"Cy\" ] edge [ source 1 target 0 ] ]") ==
      "Bob-Zoë & co Cy");
  CHECK(read_as("graph [ node [ id 1 label \"x\" ] node [ id 2 label \"x\" ] edge [ source 1 target 2 ] ]") == "1-2");
  CHECK(load("graph [ node [ id 1 bipartite 1 ] node [ id 2 bipartite 0 ] edge [ source 1 target 2 ] ]")
            .network.nodes->bipartite());
  CHECK(read_as("graph [ node [ id 1 ]\nedge [ source 1 target 2 ] ]") == Has{"net:2: an edge names the node '2'"});
  CHECK(read_as("graph [ node [ id 1 ]") == Has{"cut short"});
  CHECK(read_as("graph [ " + repeated("a [ ", 100'000)) == Has{"nested over 100 deep"});
}

TEST_CASE("GraphML and GEXF") {
  CHECK(read_as(R"(<?xml version="1.0"?><graphml><key id="k" for="node" attr.name="name"/><graph>
    <edge source="n0" target="n1"/><node id="n0"><data key="k">A &amp; B</data></node><node id="n1"><data key="k">C</data></node>
    </graph></graphml>)") == "A & B-C");
  CHECK(read_as(
            R"(<gexf><graph><nodes><node id="0.0" label="A"/><node id="1.0" label="B"/><node id="2" label="C"/></nodes>
    <edges><edge source="0.0" target="1.0"/></edges></graph></gexf>)") == "A-B C");
  CHECK(read_as("<graphml><graph>\n<node id=\"a\"/>\n<node id=\"a\"/></graph></graphml>") ==
        Has{"net:3: two nodes have the id 'a'"});
  CHECK(read_as("<graphml><graph><hyperedge/></graph></graphml>") == Has{"hyperedge"});
  CHECK(read_as("<graphml><graph>\n<node id=") == Has{"net:2: is not well-formed XML"});
  CHECK(read_as("<graphml>" + repeated("<graph>", 50'000) + repeated("</graph>", 50'000) + "</graphml>") ==
        Has{"nested over 100 deep"});
}

TEST_CASE("Matrix Market") {
  CHECK(read_as("%%MatrixMarket matrix coordinate real general\n% note\n4 4 3\n2 1 1.5\n3 2 -1\n4 1 0\n") ==
        "1-2 2-3 4");
  CHECK(read_as("%MatrixMarket matrix coordinate pattern symmetric \n3 3 2\n2 1\n3 2\n") == "1-2 2-3");
  CHECK(read_as("%%MatrixMarket matrix array real symmetric\n3 3\n0\n1\n0\n0\n1\n0\n") == "1-2 2-3");
  CHECK(load("%%MatrixMarket matrix coordinate pattern general\n2 3 1\n1 1\n").network.nodes->pair_count() == 6);
  CHECK(read_as("%%MatrixMarket matrix coordinate pattern general\n2 2 1\n0 1\n") ==
        Has{"net:3: there is no node '0'"});
  CHECK(read_as("%%MatrixMarket matrix coordinate pattern general\n2 2 2\n2 1\n") ==
        Has{"promises 2 entries, and the file has 1"});
}

TEST_CASE("METIS") {
  CHECK(read_as("% note\n4 2\n2\n1 4\n\n2\n", {}, "net.graph") == "1-2 2-4 3");
  CHECK(read_as("3 2 11\n7 2 5\n7 1 5 3 6\n7 2 6\n", in_format("metis")) == "1-2 2-3");
  CHECK(read_as("3 6 100\n2 2\n1 1 3\n2\n", in_format("metis")) == "1-2 2-3");
  CHECK(read_as("3 2 100\n9 2\n9 1 3\n9 2\n", in_format("metis")) == "1-2 2-3");
  CHECK(read_as("3 2\n2 3\n1 3\n1 2\n", {}, "net.graph") == Has{"`--format edges`"});
}

TEST_CASE("a header that claims a trillion nodes allocates nothing") {
  CHECK(read_as("*Vertices 1000000000000\n") == Has{"the limit is 999,999,999 nodes"});
  CHECK(read_as("%%MatrixMarket matrix coordinate pattern general\n1000000000000 1000000000000 1\n") ==
        Has{"the limit is"});
  CHECK(read_as("1000000000000 1\n", in_format("metis")) == Has{"the limit is"});
}

TEST_CASE("adjacency lists and matrices") {
  CHECK(read_as("a: b c\nb: c\nd:\n", in_format("adjlist")) == "a-b a-c b-c d");
  CHECK(read_as("0 1 0\n1 0 1\n0 1 0\n", in_format("matrix")) == "1-2 2-3");
  CHECK(read_as(",a,b,c\na,0,1,0\nb,1,0,2\nc,0,2,0\n") == "a-b b-c");
  CHECK(read_as("name;a;b;c\na;;1;\nb;1;;0,5\nc;;;\n") == "a-b b-c");
  CHECK(read_as("a b c\na 0 1 0\nb 1 0 1\nc 0 1 0\n") == "a-b b-c");
  CHECK(read_as(",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n") == "0-1 1-2");
  CHECK(read_as("0 1 1 0 1\n1 0 0 0 0\n1 0 0 0 0\n0 0 0 0 1\n1 0 0 1 0\n", in_format("matrix")) == "1-2 1-3 1-5 4-5");
  CHECK(read_as("a,b,c\n0,1,0\n1,0,1\n0,1,0\n", in_format("matrix")) == "a-b b-c");
  const Network two_mode = load(",rose,lily,iris\nbee,1,0,1\nmoth,0,1,0\n", in_format("matrix")).network;
  CHECK(two_mode.nodes->bipartite());
  CHECK(edges_text(two_mode) == "bee-iris bee-rose moth-lily");
}

TEST_CASE("MATLAB") {
  CHECK(read_as(matlab_file(false)) == "1-2 2-3 4");
  CHECK(read_as(matlab_file(true)) == Has{"'net', 'other'"});
  CHECK(read_as(matlab_file(true), of_member("other")) == "1-2");
  CHECK(read_as(matlab_file(false, MAT_FT_MAT73)) == "1-2 2-3 4");
  CHECK(read_as(matlab_file(true, MAT_FT_MAT73), of_member("other")) == "1-2");
  const std::string whole = matlab_file(false);
  CHECK(read_as(whole.substr(0, whole.size() - 25)) == Has{"is not a whole MATLAB file"});
}

TEST_CASE("compressed files and archives") {
  for (const auto filter : {archive_write_add_filter_gzip, archive_write_add_filter_bzip2, archive_write_add_filter_xz,
                            archive_write_add_filter_zstd}) {
    const std::string bytes = packed(archive_write_set_format_raw, filter, {{"data", "a b\nb c\n"}});
    CHECK(read_as(bytes) == "a-b b-c");
    CHECK(read_as(bytes.substr(0, bytes.size() - 10)) == Has{"cannot be unpacked"});
  }
  const std::map<std::string, std::string> files{
      {"set/README", "Read me"}, {"set/net.graph", "2 1\n2\n1\n"}, {"__MACOSX/._x", "?"}};
  for (const std::string& bytes : {packed(archive_write_set_format_zip, archive_write_add_filter_none, files),
                                   packed(archive_write_set_format_ustar, archive_write_add_filter_none, files),
                                   packed(archive_write_set_format_ustar, archive_write_add_filter_bzip2, files)}) {
    CHECK(read_as(bytes) == Has{"holds 2 files"});
    CHECK(read_as(bytes, of_member("net.graph")) == "1-2");
    CHECK(read_as(bytes, of_member("set/net.grph")) == Has{"did you mean 'set/net.graph'?"});
  }
  CHECK(read_as(packed(archive_write_set_format_zip, archive_write_add_filter_none,
                       {{"[Content_Types].xml", "<x/>"}})) == Has{"save the sheet as CSV"});
  CHECK(read_as("a b\n", of_member("x")) == Has{"is not an archive"});
}

TEST_CASE("unpacking stops at the memory budget") {
  const Folder folder;
  const auto path = folder.write("bomb", packed(archive_write_set_format_raw, archive_write_add_filter_zstd,
                                                {{"data", std::string(20'000'000, ' ')}}));
  CHECK(error_of([&] { read_network(path, {}, {.memory = 1'000'000}); }) == Has{"not enough memory"});
}

TEST_CASE("gzip's checksum and length are checked, in every member") {
  const std::string whole = packed(archive_write_set_format_raw, archive_write_add_filter_gzip, {{"data", "a b\n"}});
  const std::string second = packed(archive_write_set_format_raw, archive_write_add_filter_gzip, {{"data", "b c\n"}});
  CHECK(read_as(whole + second) == "a-b b-c");
  CHECK(read_as(whole + second.substr(0, 5)) == Has{"cannot be unpacked"});
  for (std::string bytes :
       {whole, packed(archive_write_set_format_ustar, archive_write_add_filter_gzip, {{"data", "a b\n"}})}) {
    bytes[bytes.size() - 6] ^= 1;
    CHECK(read_as(bytes) == Has{"cannot be unpacked"});
  }
}

TEST_CASE("zstd may begin with a frame to skip") {
  const std::string frame("\x50\x2A\x4D\x18\4\0\0\0\1\2\3\4", 12);
  CHECK(read_as(frame + packed(archive_write_set_format_raw, archive_write_add_filter_zstd, {{"data", "a b\n"}})) ==
        "a-b");
}

TEST_CASE("SIF") {
  CHECK(read_as("1 pp 2\n2 pd 3 4\n5\n", {}, "net.sif") == "1-2 2-3 2-4 5");
  CHECK(read_as("Ann Lee\tworks with\tBob\n", {}, "net.sif") == "Ann Lee-Bob");
  CHECK(read_as("source interaction target\na pp b\n", {}, "net.sif") == "a-b");
  CHECK(read_as("a pp b\nb pp\n", {}, "net.sif") == Has{"net.sif:2: the row has a relation and no target"});
}

TEST_CASE("KONECT's removals and counted nodes") {
  CHECK(read_as("% sym dynamic\n2 1 -1 30\n1 2 +1 10\n2 3 +1 10\n3 4 +1 10\n3 4 -1 20\n3 4 +1 30\n") == "2-3 3-4 1");
  CHECK(read_as("% asym dynamic\n1 2 +1 1\n2 1 +1 2\n1 2 -1 3\n") == "1-2");
  CHECK(read_as("% sym signed\n1 2 -1\n2 3 0\n3 4 1\n") == "1-2 3-4");
  CHECK(read_as("% sym unweighted\n% 1 4 4\n1 2\n") == "1-2 3 4");
  CHECK(load("% bip unweighted\n% 1 2 3\n1 1\n").network.nodes->pair_count() == 6);
}

TEST_CASE("a graph file's attributes are taken for what they are") {
  CHECK(read_as(R"(graph [ node [ id 0 label "a" ID 1 ] node [ id 1 label "b" ID 2 ] node [ ID 2 Label "J&ouml;rg" ]
    edge [ source 0 target 1 Source "survey" ] ])") == "a-b Jörg");
  CHECK(read_as("*Vertices 2\n1 \"Bo&#353;tjan\"\n2 b\n*Edges\n1 2\n") == "Boštjan-b");
  CHECK(read_as(R"(<graphml><key id="l" attr.name="label"/><key id="n" attr.name="name"/><graph>
    <node id="0"><data key="l">person</data><data key="n">ann</data></node>
    <node id="1"><data key="l">person</data><data key="n">bob</data></node><edge source="0" target="1"/></graph></graphml>)") ==
        "ann-bob");
  for (const char* const file :
       {R"(<graphml><key id="s" attr.name="bipartite"><default>0</default></key><graph><node id="a"/>
         <node id="b"/><node id="x"><data key="s">1</data></node><edge source="a" target="x"/></graph></graphml>)",
        R"(<gexf><graph><attributes class="node"><attribute id="0" title="bipartite"><default>0</default></attribute>
         </attributes><nodes><node id="a"/><node id="b"/><node id="x"><attvalues><attvalue for="0" value="1"/></attvalues>
         </node></nodes><edges><edge source="a" target="x"/></edges></graph></gexf>)"}) {
    CHECK(load(file).network.nodes->pair_count() == 2);
  }
}

TEST_CASE("formats that are not read are refused by name") {
  CHECK(read_as(std::string("PAR1\x15\0\x15\x10PAR1", 12)) == Has{"is Parquet"});
  CHECK(read_as("# a\nb 2\nc 1\n# b\nc 3\n") == Has{"is LGL"});
  CHECK(read_as("# a\na b\na c\n# b\nb c\n") == "a-b a-c b-c");
  CHECK(read_as("0 2\n1 {}\n2 {}\n1 0\n", {}, "net.adjlist") == Has{"multiline adjacency list"});
  CHECK(read_as(matlab_file(false, MAT_FT_MAT4)) == Has{"MATLAB 4"});
}
