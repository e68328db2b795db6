// Reads the input as pairs, as scores, as nodes, and as the files of a split.
#include <kith/io/lists.hpp>
#include <kith/io/split_files.hpp>

#include "input.hpp"

using namespace kith;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::filesystem::path file = fuzz::as_file({data, size});
  fuzz::allow_refusal([&] {
    const PairFile pairs(file, fuzz::small_resources());
    if (pairs.pairs_in(pairs.names()) != pairs.pairs()) std::abort();
  });
  fuzz::allow_refusal([&] {
    const PairFile scored(file, fuzz::small_resources(), "");
    if (scored.scores().size() != scored.pairs().size()) std::abort();
  });
  fuzz::allow_refusal([&] { read_node_list(file, fuzz::small_resources()); });
  fuzz::allow_refusal([&] { read_split_files({file, file, file, file}, {}, fuzz::small_resources()); });
  return 0;
}
