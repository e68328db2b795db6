// One name may be spelt in several ways: in two Unicode forms, or as 100000, 100000.0 and 1e+05.
#pragma once

#include "bytes/source.hpp"

namespace kith {

// In Unicode's composed form; for a whole number with a point or an exponent, its digits.
std::string plain_spelling(std::string_view name);

// Makes one node of the spellings of one name. A name that has only one keeps it.
void merge_spellings(Listing& listing);
// The same for a table, unless its names are to be taken as written. Throws a Question if ids have lost digits.
void settle_spellings(Listing& listing, const Text& text, const ReadOptions& options);

// "Ann", "ANN" and "Ann." are three nodes, and so is "~7" among numbers. Returns a phrase that says so if there are any
// such.
std::optional<std::string> describe_lookalikes(NamedPairs& listed);

}  // namespace kith
