#pragma once

#include <span>
#include <string>
#include <string_view>

namespace kith {

// What a reader must know beside a value. Its text is the `reason` of a result whose status is ok.
struct ValueWarning {
  // No test edge is above any non-edge, so the value comes from ties alone.
  bool ranks_nothing = false;
  double unscored = 0;  // the share of the test edges that have no score

  static ValueWarning parse(std::string_view text);
  // For several splits: it ranks nothing if it does so on all.
  static ValueWarning mean_of(std::span<const ValueWarning> warnings);

  // Empty if there is nothing to say.
  std::string text() const;
};

}  // namespace kith
