#pragma once

#include <kith/experiment/data_files.hpp>

#include <mutex>

#include "identity.hpp"

namespace kith {

struct SplitIdentity {
  std::string hash;         // of all that the split depends on, and of nothing that other splits add
  bool knows_code = false;  // false for a generator whose library has no hash
};

// Thrown by a visit to a split that ran out of its share of the memory. The split is visited again, alone.
struct NeedsWholeBudget {};

// The splits of an experiment. Every seed comes from the experiment's and from names, never from a place in a list.
class SplitSource {
 public:
  // Reads every file once, so that a bad one stops the run before any work. It keeps those that fit.
  SplitSource(const Experiment& experiment, Resources resources, Notes notes);

  // Throws if the split cannot be made.
  using Make = std::function<std::shared_ptr<const Split>()>;
  using Visit = std::function<void(unsigned split, const Make& make, const Resources& resources)>;

  // Calls `visit` for each split, counted from 1. With `concurrently`, small networks have a thread for each split.
  // `inspect`, if given, sees the first network while it is at hand.
  void for_each_split(const Case& of, bool concurrently, const Visit& visit,
                      const std::function<void(const Network&)>& inspect = {});

  // The network that is split, of which a generator makes one for each repeat, counted from 0.
  std::shared_ptr<const Network> network_of(const Case& of, unsigned repeat);

  // Holds validation edges out of a split's training graph, as its test edges were held out. It never reads those.
  Split validation_split(const Case& of, unsigned number, const Split& outer) const;

  std::uint64_t seed_of(const Case& of, unsigned split, std::string_view purpose) const;
  SplitIdentity identity_of(const Case& of, unsigned split, LibraryHashes& libraries) const;
  bool is_whole_budget(const Resources& share) const { return share.memory == resources_.memory; }
  const std::map<std::string, std::string>& hashes() const { return hashes_; }

 private:
  std::shared_ptr<const Network> read_file(const Dataset& dataset, bool first_time);
  std::shared_ptr<const Split> given_split(const Dataset& dataset, const GivenSplit& files, bool first_time);
  std::shared_ptr<const Split> make_split(const Case& of, const Network& network, unsigned repeat, unsigned place);
  void add_negatives(Split& split, std::uint64_t seed, const std::string& whose);
  std::string seed_name(const Dataset& dataset, const GivenSplit& files) const;
  std::uint64_t network_seed(const Case& of, unsigned repeat) const;
  unsigned splits_per_network(const Case& of) const { return of.splits / of.dataset->repeats; }
  void visit_all(unsigned count, Node nodes, bool concurrently,
                 const std::function<void(unsigned, const Resources&)>& visit) const;
  void add_hash(const std::filesystem::path& path, const std::string& hash, bool first_time);
  bool has_room_for(std::size_t edges);
  void note_once(const std::string& line);

  const Experiment& experiment_;
  Resources resources_;
  Notes notes_;
  std::map<const Dataset*, std::shared_ptr<const Network>> networks_;
  std::map<const GivenSplit*, std::shared_ptr<const Split>> given_;
  std::map<const Dataset*, Node> most_nodes_;
  std::map<const DataFile*, std::string> contents_;  // the name and the hash of each
  std::size_t edges_kept_ = 0;
  std::map<std::string, std::string> hashes_;
  std::mutex mutex_;
  std::set<std::string> noted_;
};

}  // namespace kith
