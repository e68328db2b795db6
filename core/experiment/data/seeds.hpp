#pragma once

#include "file_hashes.hpp"

namespace kith {

// Every seed comes from the experiment's and from names, never from a place in a list. Splits count from 1, and a
// generator's repeats from 0.
class Seeds {
 public:
  Seeds(std::uint64_t seed, const FileHashes& hashes) : seed_(seed), hashes_(hashes) {}

  std::uint64_t of_network(const PlannedCase& of, unsigned repeat) const;
  std::uint64_t of_split(const PlannedCase& of, unsigned split, std::string_view purpose) const;
  std::uint64_t of_negatives(const Dataset& dataset, const GivenSplit& files) const;
  // What stands for a given split in its seeds.
  std::string name_of(const Dataset& dataset, const GivenSplit& files) const;

 private:
  std::uint64_t seed_;
  const FileHashes& hashes_;
};

}  // namespace kith
