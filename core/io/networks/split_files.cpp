#include <kith/io/files.hpp>
#include <kith/io/lists.hpp>
#include <kith/io/split_files.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "read_steps.hpp"
#include "tables/kinds.hpp"
#include "tables/spellings.hpp"

namespace kith {

SplitListing read_split_files(const SplitFiles& files, const ReadOptions& options, const Resources& resources) {
  SplitListing split{read_ids(files.train, options, resources), {}, {}};
  Listing& all = split.listing;
  split.sizes.push_back(all.listed.pairs.size());
  split.hashes.emplace_back(files.train, all.hash);
  const auto append = [&](const std::filesystem::path& path, Listing part) {
    split.sizes.push_back(part.listed.pairs.size());
    split.hashes.emplace_back(path, part.hash);
    all.listed.append(std::move(part.listed));
  };
  // A file with labels is read again, for its rows of each kind.
  const auto read = [&](const std::filesystem::path& path, const std::string& condition = {}) {
    ReadOptions own = options;
    if (!condition.empty()) own.where.push_back(condition);
    return read_ids(path, own, resources, &all);
  };
  const auto labels_of = [&](const Listing& part) {
    if (!all.truth_conditions.empty()) return std::vector<std::string>();
    // Signs are labels where the training edges have none.
    return part.truth_conditions.empty() && !all.is_signed ? part.sign_conditions : part.truth_conditions;
  };
  if (!files.test.empty()) {
    Listing test = read(files.test);
    const std::vector<std::string> labels = labels_of(test);
    append(files.test, labels.empty() ? std::move(test) : read(files.test, labels[0]));
    if (!labels.empty()) {
      all.how.push_back(fmt::format("in {}, the rows with {} are {}", shown_path(files.test), printable(labels[1]),
                                    files.negatives.empty() ? "the negatives" : "left out"));
      if (files.negatives.empty()) append(files.test, read(files.test, labels[1]));
    }
  }
  if (!files.negatives.empty()) {
    Listing negatives = read(files.negatives);
    const std::vector<std::string> labels = labels_of(negatives);
    append(files.negatives, labels.empty() ? std::move(negatives) : read(files.negatives, labels[1]));
  }
  merge_spellings(all);
  if (all.sides_inferred && !are_two_kinds_apart(all.listed.pairs, 3)) all.forget_inferred_sides();
  if (!files.nodes.empty()) {
    declare_nodes(all, files.nodes, resources, options.encoding);
    split.hashes.emplace_back(files.nodes, hash_bytes(read_bytes(files.nodes, resources)));
  }
  name_nodes(all, options, resources);
  return split;
}

}  // namespace kith
