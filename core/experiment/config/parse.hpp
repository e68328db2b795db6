// The parts of an experiment file.
#pragma once

#include <kith/experiment/experiment.hpp>

#include "yaml.hpp"

namespace kith {

// A value, a list of values, or {from, to, step}.
std::vector<double> parse_axis(const Yaml& node, const Parameter& parameter);

// `name`, 'name a=1' or `name: {a: [1, 2]}`. A map may also have the keys in `beside`. The points are left empty.
Grid parse_axes(const Yaml& node, Kind kind, Catalogue& catalogue, std::string_view beside = "");
// Every combination of `axes`, the first parameter varying slowest.
std::vector<Values> multiply(const Yaml& node, const Plugin& plugin, const std::vector<std::vector<double>>& axes);

// The keys among those of `node` that say how a file is read.
void parse_read_options(const Yaml& node, ReadOptions& options);
DataFile parse_file(const Yaml* node);
// A name that can also be a folder's.
std::string checked_name(const Yaml& node, const std::string& name);

std::vector<Dataset> parse_datasets(const Yaml& node, Catalogue& catalogue);
std::vector<Method> parse_methods(const Yaml& node, Catalogue& catalogue);

// The place of a metric among `metrics`; one past the last for `also`. `use` ends the error's "so it cannot".
std::size_t parse_listed_metric(const Yaml& node, const std::vector<Metric>& metrics, std::string_view use,
                                std::string_view also = "");
// These need the rest of the experiment.
std::string parse_compare(const Yaml& node, const Experiment& experiment);
std::vector<FigurePlan> parse_figures(const Yaml& node, const Experiment& experiment);

}  // namespace kith
