// Follows the remedies of a Question, as a user who pastes them would.
#pragma once

#include <kith/runtime/text.hpp>

#include "reading.hpp"

namespace kith::test {

inline ReadOptions with_remedy(ReadOptions options, const Remedy& remedy) {
  for (const auto& [key, value] : remedy.options) {
    if (key == "columns") options.columns = comma_list(value);
    if (key == "na") options.na = comma_list(value);
    if (key == "where") options.where.push_back(value);
    if (key == "format") options.format = value;
    if (key == "encoding") options.encoding = value;
    if (key == "header") options.header = value == "yes";
    if (key == "names_side") options.names_side = value == "1" ? 1 : 2;
    if (key == "bipartite") options.bipartite = true;
  }
  return options;
}

// The network that the likeliest remedy gives, as "a-b b-c". A file that is read unasked gives "(no question)".
inline std::string read_after_asking(std::string_view contents, const ReadOptions& options = {}) {
  try {
    load(contents, options);
  } catch (const Question& question) {
    return read_as(contents, with_remedy(options, question.remedies().at(0)));
  }
  return "(no question)";
}

}  // namespace kith::test
