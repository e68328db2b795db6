// Random numbers that are the same on every platform, which the standard distributions are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace kith {

// SplitMix64 (Steele, Lea and Flood 2014).
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31U);
  }

  // Uniform on [0, bound), without bias (Lemire 2019).
  template <class Integer>
  Integer below(Integer bound) {
    __extension__ using Wide = unsigned __int128;
    const std::uint64_t range = bound;
    for (;;) {
      const Wide product = Wide{next()} * range;
      const auto low = static_cast<std::uint64_t>(product);
      if (low >= range || low >= -range % range) return static_cast<Integer>(product >> 64U);
    }
  }

  // Uniform on [0, 1).
  double uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

  template <class Items>
  void shuffle(Items& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::uint64_t state_;
};

// An independent seed for the thing of this name.
inline std::uint64_t derive_seed(std::uint64_t seed, std::string_view name) {
  for (const char letter : name) seed = Random(seed ^ static_cast<unsigned char>(letter)).next();
  return Random(seed + name.size()).next();
}

}  // namespace kith
