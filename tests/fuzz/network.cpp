// Reads the input in the format FORMAT. Its last byte chooses the options.
#include <kith/io/read.hpp>

#include <algorithm>

#include "input.hpp"

using namespace kith;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view format = FORMAT;
  const unsigned choices = size == 0 ? 0 : static_cast<unsigned char>(data[size - 1]) ^ '\n';
  ReadOptions options;
  if (format != "detect") options.format = format;
  options.bipartite = (choices & 1U) != 0;
  if ((choices & 2U) != 0) options.header = (choices & 4U) != 0;
  if (format == "edges" && (choices & 8U) != 0) options.time = "3";
  if (format == "edges" && (choices & 16U) != 0) options.where = {"3>=1", "1!=x"};
  if (format == "edges" && (choices & 32U) != 0) options.columns = {"target", "1"};
  if (format == "edges" && (choices & 128U) != 0) options.na = {"NA", "7"};
  if (format != "edges" && (choices & 128U) != 0) options.encoding = (choices & 16U) != 0 ? "utf-16" : "windows-1252";
  options.keeps_filtered = true;
  if (format == "pajek" && (choices & 8U) != 0) options.member = "b";
  const std::filesystem::path file = fuzz::as_file({data, size});
  if ((choices & 64U) != 0) options.names = file;
  fuzz::allow_refusal([&] {
    const Network network = read_network(file, options, fuzz::small_resources()).network;
    const auto sound = [&](Pair edge) {
      return edge.source < edge.target && edge.target < network.nodes->count() && network.nodes->may_link(edge);
    };
    if (!std::all_of(network.edges.begin(), network.edges.end(), sound) ||
        !std::is_sorted(network.edges.begin(), network.edges.end()))
      std::abort();
  });
  return 0;
}
