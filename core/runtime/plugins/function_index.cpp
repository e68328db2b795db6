// A function in the program, dressed as a library of one index.
#include "plugin_registry.hpp"

namespace kith {
namespace {

class FunctionLibrary {
 public:
  explicit FunctionLibrary(FunctionIndex index) : index_(std::move(index)) {
    functions_.size = sizeof functions_;
    functions_.prepare = prepare;
    functions_.release = [](void* prepared) { delete static_cast<Prepared*>(prepared); };
    functions_.score_pairs = score_pairs;
    functions_.plugin_data = &index_;
    plugin_.size = sizeof plugin_;
    plugin_.kind = KITH_INDEX;
    plugin_.name = index_.name.c_str();
    plugin_.summary = "a function in the program";
    plugin_.functions = &functions_;
  }
  FunctionLibrary(const FunctionLibrary&) = delete;
  FunctionLibrary& operator=(const FunctionLibrary&) = delete;

  const kith_library* abi() const { return &library_; }

 private:
  struct Prepared {
    const FunctionIndex& index;
    Graph graph;
    std::uint32_t points = 0;
  };

  static kith_status prepare(const kith_index* self, const kith_host* /*host*/, const kith_graph* graph,
                             const double* /*values*/, std::uint32_t points, void** prepared, kith_reach* reach,
                             kith_error* error) {
    const auto& index = *static_cast<const FunctionIndex*>(self->plugin_data);
    reach->distance = index.distance;
    return guarded(error, [&] { *prepared = new Prepared{index, Graph(*graph), points}; });
  }

  static kith_status score_pairs(const void* prepared, void* /*scratch*/, const Pair* pairs, std::uint64_t count,
                                 double* scores, kith_error* error) {
    const Prepared& it = *static_cast<const Prepared*>(prepared);
    return guarded(error, [&] {
      for (std::uint32_t point = 0; point < it.points; ++point) {
        for (const auto [x, y] : std::span(pairs, count)) *scores++ = it.index.score(it.graph, x, y);
      }
    });
  }

  FunctionIndex index_;
  kith_index functions_{};
  kith_plugin plugin_{};
  const kith_plugin* only_plugin_ = &plugin_;
  kith_library library_{KITH_ABI_MAJOR, KITH_ABI_MINOR, 1, &only_plugin_};
};

}  // namespace

void Catalogue::add_index(FunctionIndex index) {
  if (!index.score) throw invalid("the index " + index.name + " has no function; set `score`");
  const auto library = std::make_shared<const FunctionLibrary>(std::move(index));
  const std::lock_guard lock(registry_->mutex);
  registry_->descriptors.push_back(library);
  add(library->abi());
}

}  // namespace kith
