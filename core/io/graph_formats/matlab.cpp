#include <kith/runtime/text.hpp>

#include "bytes/modules.hpp"
#include "graph_formats.hpp"
#include "numbered.hpp"

namespace kith {

Listing read_matlab(const Text& text, const ReadOptions& options, const Resources& resources) {
  MatlabMatrix matrix;
  try {
    module_function<decltype(kith_read_matlab)>("matlab", "kith_read_matlab")(text.bytes, options.member, resources,
                                                                              matrix);
  } catch (const Error& error) {
    throw Error(error.status(), text.error(error.what()).what());
  }
  Listing listing = std::move(matrix.entries);
  listing.how = {"MATLAB matrix " + quote(matrix.name)};
  declare_matrix(listing.listed, static_cast<Node>(matrix.rows), static_cast<Node>(matrix.columns), options.bipartite);
  return listing;
}

}  // namespace kith
