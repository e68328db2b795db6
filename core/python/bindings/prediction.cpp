#include <kith/runtime/predictor.hpp>
#include <kith/runtime/text.hpp>

#include "bindings.hpp"

namespace kith::python {
namespace {

// A Request that owns its lists.
struct OwnRequest {
  Request request;
  Array<Node> nodes;
  PairArray excluded;
};

Predictor predictor_for(Job& job, const Network& network, const std::string& index, const OwnRequest& asked) {
  const bool is_default = lower_case(trimmed(index)) == "auto";
  Predictor predictor =
      is_default ? Predictor::best_for(network, asked.request, job.setup()) : Predictor(network, index, job.setup());
  for (const std::string& note : predictor.notes()) job.listeners().note(note);
  if (!is_default && !predictor.caveat().empty()) job.listeners().warning(predictor.caveat());
  return predictor;
}

nb::tuple answer(const Predictor& predictor, Job& job, const OwnRequest& asked) {
  Pairs pairs;
  Buffer<double> scores;
  const std::string note = without_gil([&] {
    return predictor.with(job.resources()).answer(asked.request, [&](std::span<const Prediction> list) {
      const std::size_t first = pairs.size();
      pairs.resize(first + list.size());
      scores.resize(pairs.size());
      std::ranges::transform(list, pairs.data() + first, &Prediction::pair);
      std::ranges::transform(list, scores.data() + first, &Prediction::score);
    });
  });
  if (!note.empty()) (pairs.empty() ? job.listeners().warning : job.listeners().note)(note);
  return nb::make_tuple(to_numpy(std::move(pairs)), to_numpy(std::move(scores)));
}

nb::object score(const Predictor& predictor, Job& job, const PairArray& pairs) {
  Buffer<double> scores = without_gil([&] { return predictor.with(job.resources()).score(span_of(pairs)); });
  std::ranges::replace(scores, no_score, unset);
  return to_numpy(std::move(scores));
}

// `labels` has an object for each distinct node.
nb::list top_for(const Predictor& predictor, Node x, std::size_t count, const nb::list& labels) {
  const std::vector<Prediction> found = without_gil([&] { return predictor.top_for(x, count); });
  // All are fetched before any is touched, so that their cache misses overlap.
  std::vector<nb::handle> targets;
  targets.reserve(found.size());
  for (const Prediction& it : found) {
    targets.emplace_back(PyList_GetItem(labels.ptr(), it.pair.target % predictor.nodes().distinct()));
    __builtin_prefetch(targets.back().ptr());
  }
  nb::list best;
  for (std::size_t i = 0; i < found.size(); ++i) best.append(nb::make_tuple(targets[i], found[i].score));
  return best;
}

std::vector<std::string> explain(const Predictor& predictor, const Job& job, const PairArray& pairs) {
  std::vector<std::string> texts;
  for (const Pair pair : span_of(pairs)) {
    job.resources().stop_if_cancelled();
    texts.push_back(predictor.explain(pair));
  }
  return texts;
}

}  // namespace

void bind_prediction(nb::module_& module) {
  nb::class_<OwnRequest>(module, "Request")
      .def("__init__", [](OwnRequest* self, std::size_t count, bool per_node, const Array<Node>& nodes,
                          const PairArray& excluded, double missing, double budget, bool forecasts) {
        new (self) OwnRequest{
            {count, per_node, span_of(nodes), span_of(excluded), missing, budget, forecasts}, nodes, excluded};
      });
  // It keeps the job, whose cancel flag and indices it may still use.
  nb::class_<Predictor>(module, "Predictor")
      .def(
          "__init__",
          [](Predictor* self, Job& job, const Network& network, const std::string& index, const OwnRequest& asked) {
            new (self) Predictor(without_gil([&] { return predictor_for(job, network, index, asked); }));
          },
          nb::keep_alive<1, 2>())
      .def_prop_ro("spec", &Predictor::spec)
      .def("answer", answer)
      .def("score", score)
      .def("top_for", top_for)
      .def("explain", explain, WithoutGil());
}

}  // namespace kith::python
