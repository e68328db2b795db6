// A function in Python, dressed as a library of one index.
#include <kith/sdk/export.hpp>

#include "scorers.hpp"

namespace kith::python {
namespace {

struct FunctionParameter {
  std::string name;
  unsigned type;  // as in kith_parameter
  double preset;
  std::string choices;
};

class FunctionLibrary {
 public:
  // prepare(offsets, neighbours, weights, first side, directed, values) gives a form for scorer_for.
  FunctionLibrary(std::string name, std::vector<FunctionParameter> own, nb::callable prepare)
      : name_(std::move(name)), own_(std::move(own)), prepare_(std::move(prepare)) {
    // A function takes one value of each parameter at a time.
    for (const auto& [parameter, type, preset, choices] : own_) {
      Parameter made = type == KITH_CHOICE ? choice(parameter.c_str(), choices.c_str(), "")
                                           : (type == KITH_INTEGER ? integer : real)(parameter.c_str(), 0, "");
      made.abi.preset = preset;
      parameters_.push_back(made.own_sweep());
    }
    parameters_.append_range(weight_parameters);
    for (const Parameter& parameter : parameters_) listed_.push_back(&parameter.abi);
    functions_.size = sizeof functions_;
    functions_.prepare = prepare_index;
    functions_.release = release;
    functions_.score_pairs = score_pairs;
    functions_.score_rows = score_rows;
    functions_.plugin_data = this;
    plugin_.size = sizeof plugin_;
    plugin_.kind = KITH_INDEX;
    plugin_.name = name_.c_str();
    plugin_.summary = "a function in Python";
    plugin_.flags = KITH_DIRECTED;
    plugin_.parameter_count = static_cast<std::uint32_t>(listed_.size());
    plugin_.parameters = listed_.data();
    plugin_.functions = &functions_;
  }
  FunctionLibrary(const FunctionLibrary&) = delete;
  FunctionLibrary& operator=(const FunctionLibrary&) = delete;

  const kith_library* abi() const { return &library_; }

 private:
  static const Scorer& scorer(const void* prepared) { return *static_cast<const Scorer*>(prepared); }

  static kith_status prepare_index(const kith_index* self, const kith_host* host, const kith_graph* given,
                                   const double* values, std::uint32_t points, void** prepared, kith_reach* reach,
                                   kith_error* error) {
    return guarded(error, [&] {
      if (points != 1) throw invalid("an index in Python is prepared for one point at a time");
      const auto& library = *static_cast<const FunctionLibrary*>(self->plugin_data);
      const EdgeWeights weights(Host(host), Graph(*given), {library.parameters_, values}, Weights::any);
      const Graph graph = weights.applied_to(Graph(*given));
      const std::size_t ends = 2 * graph.edges();
      in_python([&] {
        const nb::object form =
            library.prepare_(copy_to_numpy(std::span(given->offsets, std::size_t{graph.nodes()} + 1)),
                             copy_to_numpy(std::span(given->neighbours, ends)),
                             graph.weighted() ? copy_to_numpy(std::span(graph.weights(0).data(), ends)) : nb::none(),
                             graph.first_side(), graph.directed(), std::vector(values, values + library.own_.size()));
        std::unique_ptr<Scorer> made = scorer_for(nb::cast<nb::tuple>(form), Host(host), graph);
        made->reach().write_to(*reach);
        *prepared = made.release();
      });
    });
  }

  static void release(void* prepared) {
    const nb::gil_scoped_acquire held;
    delete static_cast<Scorer*>(prepared);
  }
  static kith_status score_pairs(const void* prepared, void* /*scratch*/, const Pair* pairs, std::uint64_t count,
                                 double* scores, kith_error* error) {
    return guarded(error, [&] { scorer(prepared).score_pairs({pairs, count}, scores); });
  }
  static kith_status score_rows(const void* prepared, void* /*scratch*/, const kith_rows* rows,
                                const kith_row_sink* sink, kith_error* error) {
    return guarded(error, [&] { scorer(prepared).score_rows({*rows, *sink}); });
  }

  std::string name_;
  std::vector<FunctionParameter> own_;
  nb::callable prepare_;
  std::vector<Parameter> parameters_;
  std::vector<const kith_parameter*> listed_;
  kith_index functions_{};
  kith_plugin plugin_{};
  const kith_plugin* only_plugin_ = &plugin_;
  kith_library library_{KITH_ABI_MAJOR, KITH_ABI_MINOR, 1, &only_plugin_};
};

}  // namespace

void bind_index(nb::module_& module) {
  nb::class_<FunctionParameter>(module, "Parameter").def(nb::init<std::string, unsigned, double, std::string>());
  module.def("is_symmetric", is_symmetric, WithoutGil());
  module.def("has_plugin", [](Job& job, const std::string& name) { return !job.setup().plugins.locate(name).empty(); });
  module.def("add_index",
             [](Job& job, std::string name, std::vector<FunctionParameter> parameters, nb::callable prepare) {
               const auto library =
                   std::make_shared<const FunctionLibrary>(std::move(name), std::move(parameters), std::move(prepare));
               job.keep(library);
               job.setup().plugins.add(library->abi());
             });
}

}  // namespace kith::python
