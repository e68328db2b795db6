#include "seeds.hpp"

#include <kith/sdk/random.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace kith {

std::uint64_t Seeds::of_network(const PlannedCase& of, unsigned repeat) const {
  const Grid& grid = of.source->generator;
  const std::uint64_t seed = derive_seed(seed_, of.dataset);
  if (grid.plugin == nullptr) return seed;
  return derive_seed(seed, fmt::format("{} #{}", grid.plugin->describe(grid.points[of.generator_point]), repeat));
}

std::uint64_t Seeds::of_split(const PlannedCase& of, unsigned split, std::string_view purpose) const {
  const std::vector<GivenSplit>& given = of.source->splits;
  const std::string name = given.empty() ? std::to_string(of.place_of(split)) : name_of(*of.source, given[split - 1]);
  return derive_seed(of_network(of, of.repeat_of(split)), fmt::format("{} of {}", purpose, name));
}

std::uint64_t Seeds::of_negatives(const Dataset& dataset, const GivenSplit& files) const {
  return derive_seed(derive_seed(seed_, dataset.name), name_of(dataset, files));
}

// Splits in folders of their own may all have one file name, and must not all draw the same negatives.
std::string Seeds::name_of(const Dataset& dataset, const GivenSplit& files) const {
  const auto file_name = [](const GivenSplit& split) { return split.train.path.filename().string(); };
  if (std::ranges::count(dataset.splits, file_name(files), file_name) == 1) return file_name(files);
  return fmt::format("{} {} {}", file_name(files), hashes_.of(files.train), hashes_.of(files.test));
}

}  // namespace kith
