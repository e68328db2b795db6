#include <kith/report/report.hpp>
#include <kith/runtime/text.hpp>

#include "bindings.hpp"

namespace kith::python {
namespace {

using Folders = std::vector<std::filesystem::path>;

// Each of `networks` takes the place of the dataset of its name.
Experiment parse(Job& job, std::string text, const std::map<std::string, std::shared_ptr<const Network>>& networks,
                 const Folders& data) {
  Experiment experiment = parse_experiment(std::move(text), "experiment", job.setup().plugins, data);
  for (Dataset& dataset : experiment.datasets) {
    if (networks.contains(dataset.name)) dataset = dataset_of(std::string(dataset.name), networks.at(dataset.name));
  }
  return experiment;
}

// With no folder, nothing is written. Returns results.csv and summary.csv as JSON.
std::pair<std::string, std::string> run(const Experiment& experiment, Job& job,
                                        const std::optional<std::filesystem::path>& folder, bool force, bool fresh) {
  std::optional<FolderLock> lock;
  if (folder) {
    lock.emplace(*folder);
    check_results_folder(experiment, *folder, force);
  }
  const Observer observer{job.listeners().note,
                          [&](double share, const std::string& activity) { job.report(share, activity); }};
  Resources resources = job.resources();
  resources.progress = nullptr;
  const Results results = run_experiment(experiment, resources, observer, {folder.value_or(""), fresh});
  if (folder) write_results_with_report(experiment, results, resources, *folder, job.listeners().warning);
  using enum Outcome::Status;
  for (const auto& [status, what] : {std::pair(ok, "beware of "), {skipped, "skipped "}, {failed, "failed "}}) {
    for (const std::string& reason : results.reasons(status)) job.listeners().warning(what + reason);
  }
  std::pair<std::string, std::string> tables;
  write_results(results, TableFormat::json, [&](std::string_view piece) { tables.first += piece; });
  write_summary(results, TableFormat::json, [&](std::string_view piece) { tables.second += piece; });
  return tables;
}

// A split has some of the network's nodes, in their order.
Buffer<Node> places_in(const Nodes& whole, const Nodes& part) {
  Buffer<Node> places;
  for (Node x = 0, place = 0; x < part.distinct(); ++x) {
    if (x == part.first_side()) place = whole.first_side();
    while (whole.keys()[place] != part.keys()[x]) ++place;
    places.push_back(place++);
  }
  return places;
}

// Of an experiment whose one dataset is in memory.
nb::list splits(const Experiment& experiment, Job& job) {
  const Nodes& whole = *experiment.datasets.at(0).network->nodes;
  nb::list all;
  without_gil([&] {
    return visit_splits(
        experiment, job.resources(), job.listeners().note,
        [&](const std::filesystem::path& /*name*/, const Split& split) {
          const Graph train = split.train.view();
          const nb::gil_scoped_acquire held;
          all.append(nb::make_tuple(to_numpy(places_in(whole, *split.nodes)), to_numpy(edges_of(train)),
                                    copy_to_numpy<Pair>(split.test),
                                    copy_to_numpy<Pair>(split.negatives.value_or(EdgeList())),
                                    copy_to_numpy(train.edge_weights()), copy_to_numpy(train.edge_times())));
        });
  });
  return all;
}

}  // namespace

void bind_experiment(nb::module_& module) {
  module.def("parse_experiment", parse, nb::keep_alive<0, 1>());
  module.def(
      "load_experiment",
      [](Job& job, const std::filesystem::path& path, const Folders& data) {
        return load_experiment(path, job.setup().plugins, data);
      },
      nb::keep_alive<0, 1>());
  nb::class_<Experiment>(module, "Experiment")
      .def("run", run, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), WithoutGil())
      .def("splits", splits);
}

}  // namespace kith::python
