// Reads the input as the attributes of a small network, and as its vectors.
#include <kith/io/node_attributes.hpp>
#include <kith/io/read.hpp>

#include "input.hpp"

using namespace kith;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::filesystem::path file = fuzz::as_file({data, size});
  for (const bool bipartite : {false, true}) {
    Listing listing;
    listing.listed.pairs = {{0, 1}, {1, 2}};
    listing.listed.bipartite = bipartite;
    const Network plain = build_network(listing.listed, fuzz::small_resources());
    fuzz::allow_refusal([&] {
      if (read_node_vectors(file, *plain.nodes, fuzz::small_resources()).rows.size() != plain.nodes->count())
        std::abort();
    });
    fuzz::allow_refusal([&] {
      join_attributes(listing, {.attributes = file}, fuzz::small_resources());
      network_of(std::move(listing), file, true, fuzz::small_resources());
    });
  }
  return 0;
}
