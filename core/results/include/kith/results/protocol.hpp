// What an experiment asks for, as far as that can be said without its plugins and its data.
#pragma once

#include <kith/runtime/split.hpp>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace kith {

inline constexpr std::size_t max_result_rows = 20'000'000;
inline constexpr std::size_t max_figures = 50;

struct SplitPlan {
  enum class Method { kfold, holdout, temporal, per_node };

  Method method = Method::kfold;
  unsigned folds = 10;
  std::vector<double> test{0.1};
  bool test_swept = false;
  unsigned repeats = 1;
  bool keep_connected = false;
  unsigned leave = 0;  // for per_node: so many edges of each node, in place of the share `test`
};

struct NegativeSample {
  std::uint64_t count;
  Sampling like;
};

struct Tuning {
  std::optional<std::size_t> metric;  // none: a point for each metric
  bool on_test = false;
  double validation = 0.1;  // the share of the training edges to hold out
};

// A metric, `y`, against something that is swept, `x`.
struct FigurePlan {
  std::string x, y;
  std::string panels = {}, name = {};  // optional
};

struct Protocol {
  std::string name;
  std::uint64_t seed = 1;
  SplitPlan split;
  std::optional<NegativeSample> negatives;
  std::optional<Tuning> tuning;
  std::string compare;  // the label that significance tests are about; if empty, whichever is best
  std::vector<FigurePlan> figures;
  bool report = true;
};

struct DatasetOrigin {
  bool given_splits = false, generated = false, giant = false, bipartite = false;
  unsigned repeats = 1;
  bool directed = false, has_attributes = false, has_validation = false, has_edge_negatives = false;
};

// An entry of the experiment's `indices`.
struct IndexEntry {
  std::string index, label_pattern;
  std::map<std::string, std::vector<std::string>> values = {};  // of each parameter
  std::vector<std::string> stages = {};
  std::string distinction = {};  // from other entries with the same label, such as " k=2"

  std::string name() const { return label_pattern + distinction; }
  // The parameters that have several values, the one with the most first.
  std::vector<std::string> swept() const;
};

// Sets each entry's `distinction`.
void tell_apart(std::vector<IndexEntry>& entries);

// A dataset at one setting of what is swept in its generator and in the split.
struct Case {
  std::string dataset, setting;
  unsigned splits = 0;

  std::string title() const { return setting.empty() ? dataset : dataset + " " + setting; }
};

// The value of each name in a text such as "alpha=0.5 k=2".
using Coordinates = std::map<std::string, std::string>;
Coordinates coordinates_of(std::string_view text);
std::string text_of(const Coordinates& coordinates);

// Replaces each {name} in `pattern` with value_of(name).
std::string fill_in(std::string_view pattern, const std::function<std::string(const std::string&)>& value_of);

}  // namespace kith
