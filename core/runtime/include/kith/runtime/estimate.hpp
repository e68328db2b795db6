#pragma once

#include <kith/runtime/resources.hpp>

namespace kith {

struct Estimate {
  double seconds;
  double bytes;  // of the network, the index and the ranking or the lists together
};

// A dry run, which tells what `work` would cost: any calls that prepare, score, rank or predict with the Resources that
// it is given. Their long loops are only sampled, and a long preparation is cut short, so their results mean nothing.
// `listed_pairs` is how many it scores, if not all.
Estimate estimate(const Resources& resources, const std::function<void(const Resources&)>& work,
                  std::uint64_t listed_pairs = 0);

}  // namespace kith
