#pragma once

#include <kith/runtime/split.hpp>

namespace kith {

// Lends an index the earlier states of a network; see kith_past. What it is made from must outlive it.
class Past {
 public:
  // Of the training edges. A split that is not by time has none.
  explicit Past(const Split& split);
  // Each period is the newest `share` of the edges. There is none without times, or with a share of 0.
  Past(const Network& network, double share);
  Past(const Past&) = delete;
  Past& operator=(const Past&) = delete;

  // Null if there is none.
  const kith_past* abi() const { return cut_ ? &abi_ : nullptr; }

  // Calls take(split) while that returns true. Each split holds out the newest period of what the one before trains on.
  // They end where the times fall into a few large groups, which cannot tell one period from the next.
  void for_periods(const std::function<bool(Split&)>& take) const;

 private:
  static kith_status visit(const kith_past* self, std::int32_t (*take)(void*, const kith_graph*), void* data,
                           kith_error* error);

  std::function<Network()> present_;
  std::function<Split(const Network&)> cut_;
  kith_past abi_{sizeof(kith_past), visit, this};
};

}  // namespace kith
