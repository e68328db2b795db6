#include <kith/io/files.hpp>
#include <kith/io/lists.hpp>
#include <kith/io/node_attributes.hpp>
#include <kith/io/split_files.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "read_steps.hpp"
#include "tables/kinds.hpp"
#include "tables/spellings.hpp"

namespace kith {
namespace {

// Reads the files that go with the training edges.
class FurtherFiles {
 public:
  using Part = SplitListing::Part;

  FurtherFiles(SplitListing& split, ReadOptions options, const Resources& resources)
      : split_(split), all_(split.listing), options_(std::move(options)), resources_(resources) {
    options_.time = "none";
    options_.needs_times = false;
    options_.want_only(0);
    if (!all_.has_weights) options_.weight = "none";
  }

  // A file with labels is read again, for its rows of each kind.
  void read(const std::filesystem::path& edges, Part& of_edges, const std::filesystem::path& negatives,
            Part& of_negatives) {
    if (!edges.empty()) {
      Listing listed = read_rows(edges, true);
      const std::vector<std::string> labels = labels_of(listed);
      of_edges = append(edges, labels.empty() ? std::move(listed) : read_rows(edges, true, labels[0]));
      if (!labels.empty()) {
        all_.how.push_back(fmt::format("in {}, the rows with {} are {}", shown_path(edges), printable(labels[1]),
                                       negatives.empty() ? "the negatives" : "left out"));
        if (negatives.empty()) of_negatives = append(edges, read_rows(edges, false, labels[1]));
      }
    }
    if (negatives.empty()) return;
    Listing listed = read_rows(negatives, false);
    const std::vector<std::string> labels = labels_of(listed);
    of_negatives = append(negatives, labels.empty() ? std::move(listed) : read_rows(negatives, false, labels[1]));
  }

  Part read_edge_negatives(const std::filesystem::path& path) {
    if (path.empty()) return {};
    ReadOptions own{.format = "edges",
                    .columns = {"source", "target"},
                    .time = "none",
                    .bipartite = options_.bipartite,
                    .na = {"none"},
                    .encoding = options_.encoding,
                    .weight = "none"};
    const Part part = append(path, read_ids(path, own, resources_, &all_));
    own.columns = {"for_source", "for_target"};
    append(path, read_ids(path, own, resources_, &all_));
    return part;
  }

 private:
  Listing read_rows(const std::filesystem::path& path, bool are_edges, const std::string& condition = {}) const {
    ReadOptions own = options_;
    if (!are_edges) own.weight = "none";
    if (!condition.empty()) own.where.push_back(condition);
    return read_ids(path, own, resources_, &all_);
  }

  std::vector<std::string> labels_of(const Listing& part) const {
    if (!all_.truth_conditions.empty()) return {};
    // Signs are labels where the training edges have none.
    return part.truth_conditions.empty() && !all_.is_signed ? part.sign_conditions : part.truth_conditions;
  }

  Part append(const std::filesystem::path& path, Listing listed) {
    const Part part{all_.listed.pairs.size(), listed.listed.pairs.size(), true};
    split_.hashes.emplace_back(path, listed.hash);
    all_.listed.append(std::move(listed.listed), resources_);
    return part;
  }

  SplitListing& split_;
  Listing& all_;
  ReadOptions options_;
  const Resources& resources_;
};

}  // namespace

SplitListing read_split_files(const SplitFiles& files, const ReadOptions& options, const Resources& resources) {
  SplitListing split{read_ids(files.train, options, resources), {}, {}};
  Listing& all = split.listing;
  auto& parts = split.parts;
  parts.train = {0, all.listed.pairs.size(), true};
  split.hashes.emplace_back(files.train, all.hash);
  FurtherFiles further(split, options, resources);
  further.read(files.test, parts.test, files.negatives, parts.negatives);
  further.read(files.validation, parts.validation, files.validation_negatives, parts.validation_negatives);
  parts.edge_negatives = further.read_edge_negatives(files.edge_negatives);
  parts.validation_edge_negatives = further.read_edge_negatives(files.validation_edge_negatives);
  merge_spellings(all);
  if (all.sides_inferred && !are_two_kinds_apart(all.listed.pairs, 3)) all.forget_inferred_sides();
  if (!files.nodes.empty()) {
    declare_nodes(all, files.nodes, resources, options.encoding);
    split.hashes.emplace_back(files.nodes, hash_bytes(read_bytes(files.nodes, resources)));
  }
  name_nodes(all, options, resources);
  if (all.attributes) split.hashes.emplace_back(options.attributes, attributes_hash(all));
  return split;
}

}  // namespace kith
