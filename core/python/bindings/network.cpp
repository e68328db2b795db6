#include <kith/runtime/text.hpp>

#include "bindings.hpp"

namespace kith::python {
namespace {

template <class T>
using Column = nb::ndarray<const T, nb::ndim<1>, nb::device::cpu>;  // with any stride
using Names = std::vector<std::pair<std::string, std::optional<unsigned>>>;

// False if a number cannot stand for itself as a name.
template <class Integer>
bool add_pairs(NamedPairs& rows, const Column<Integer>& sources, const Column<Integer>& targets) {
  if (sources.size() != targets.size()) throw invalid("there must be as many sources as targets");
  const auto from = sources.view();
  const auto to = targets.view();
  rows.pairs.resize(sources.size());
  std::uint64_t highest = 0;
  for (std::size_t i = 0; i < rows.pairs.size(); ++i) {
    rows.pairs[i] = {static_cast<Node>(from(i)), static_cast<Node>(to(i))};
    highest = std::max({highest, static_cast<std::uint64_t>(from(i)), static_cast<std::uint64_t>(to(i))});
  }
  return highest <= max_nodes;
}

void require_rows(std::span<const std::uint64_t> offsets, std::size_t entries) {
  if (offsets.empty() || offsets[0] != 0 || offsets.back() != entries || !std::ranges::is_sorted(offsets))
    throw invalid("the sparse matrix is damaged; its `check_format` says how");
}

void add_matrix(NamedPairs& rows, const Array<std::uint64_t>& starts, const Array<Node>& columns) {
  const std::span<const std::uint64_t> offsets = span_of(starts);
  require_rows(offsets, columns.size());
  rows.pairs.resize(columns.size());
  for (Node x = 0; x + 1 < offsets.size(); ++x) {
    for (std::uint64_t i = offsets[x]; i < offsets[x + 1]; ++i)
      rows.pairs[i] = {x, std::min(columns.data()[i], max_nodes)};
  }
}

// The numbers so far become places in `names`.
void apply_names(NamedPairs& rows, const std::vector<std::string_view>& names) {
  std::vector<NameTable::Key> keys(names.size());
  rows.names.intern_all(names, keys.data());
  rows.change_keys([&](NameTable::Key place, unsigned /*side*/) { return keys.at(place); });
}

Network noted(Job& job, LoadedNetwork loaded) {
  job.listeners().note(loaded.note);
  for (const std::string& warning : loaded.warnings) job.listeners().warning(warning);
  return std::move(loaded.network);
}

NodeList list_of(const std::string& source, const Names& names) {
  NodeList list{source, {}};
  for (const auto& [name, side] : names) list.nodes.push_back({name, side});
  return list;
}

// An array of numbers if all are plain numbers, and otherwise a list.
nb::object names_of(const Network& network) {
  const Nodes& nodes = *network.nodes;
  const auto keys = nodes.keys().first(nodes.distinct());
  if (std::ranges::all_of(keys, [](NameTable::Key key) { return key < NameTable::first_text; }))
    return copy_to_numpy(keys);
  nb::list names;
  for (Node x = 0; x < keys.size(); ++x) names.append(text_of(nodes.name(x)));
  return names;
}

nb::object places_of(const Network& network, const std::vector<std::string_view>& names, unsigned side) {
  NodeFinder finder(*network.nodes);
  Buffer<std::int64_t> places;
  for (const std::string_view name : names)
    places.push_back(finder.find(name, side).transform([](Node x) -> std::int64_t { return x; }).value_or(-1));
  return to_numpy(std::move(places));
}

Network with_attributes(const Network& network, Node width, const Array<std::uint64_t>& offsets,
                        const Array<Node>& columns, const Array<double>& values) {
  require_rows(span_of(offsets), columns.size());
  const auto copy = []<class T>(const Array<T>& array) { return Buffer<T>(array.data(), array.data() + array.size()); };
  auto nodes = std::make_shared<Nodes>(*network.nodes);
  nodes->set_attributes({width, copy(offsets), copy(columns), copy(values)});
  return {std::move(nodes), network.edges};
}

void bind_options(nb::module_& module) {
  nb::class_<ReadOptions>(module, "ReadOptions")
      .def(nb::init())
      .def_rw("format", &ReadOptions::format)
      .def_rw("member", &ReadOptions::member)
      .def_rw("columns", &ReadOptions::columns)
      .def_rw("header", &ReadOptions::header)
      .def_rw("where", &ReadOptions::where)
      .def_rw("time", &ReadOptions::time)
      .def_rw("names", &ReadOptions::names)
      .def_rw("giant", &ReadOptions::giant)
      .def_rw("bipartite", &ReadOptions::bipartite)
      .def_rw("na", &ReadOptions::na)
      .def_rw("encoding", &ReadOptions::encoding)
      .def_rw("names_side", &ReadOptions::names_side)
      .def_rw("weight", &ReadOptions::weight)
      .def_rw("directed", &ReadOptions::directed)
      .def_rw("attributes", &ReadOptions::attributes);
}

void bind_rows(nb::module_& module) {
  const auto fill = [](Buffer<double>& column, const Array<double>& values) {
    column.assign(values.data(), values.data() + values.size());
  };
  nb::class_<NamedPairs>(module, "Rows")
      .def(nb::init())
      .def("add_pairs", add_pairs<std::int64_t>, WithoutGil())
      .def("add_pairs", add_pairs<std::int32_t>, WithoutGil())
      .def("add_matrix", add_matrix, WithoutGil())
      .def("declare", [](NamedPairs& rows, const Array<Node>& nodes,
                         unsigned side) { rows.declared.at(side).append_range(span_of(nodes)); })
      .def("apply_names", apply_names)
      .def("set_weights", [fill](NamedPairs& rows, const Array<double>& values) { fill(rows.weights, values); })
      .def("set_times", [fill](NamedPairs& rows, const Array<double>& values) { fill(rows.times, values); });
}

}  // namespace

void bind_network(nb::module_& module) {
  bind_options(module);
  bind_rows(module);
  module.def("network_name", network_name);
  module.def(
      "read_network",
      [](Job& job, const std::filesystem::path& path, const ReadOptions& options) {
        return noted(job, read_network(path, options, job.resources()));
      },
      WithoutGil());
  module.def(
      "build_network",
      [](Job& job, NamedPairs& rows, const std::string& name, const std::string& what, const ReadOptions& options) {
        return noted(job, network_of(listing_of(std::move(rows), what, options, job.resources()), name, options.giant,
                                     job.resources()));
      },
      WithoutGil());
  nb::class_<Network>(module, "Network")
      .def_prop_ro("node_count", [](const Network& network) { return network.nodes->distinct(); })
      .def_prop_ro("edge_count", [](const Network& network) { return network.edges.size(); })
      .def_prop_ro("first_side", [](const Network& network) { return network.nodes->first_side(); })
      .def_prop_ro("directed", [](const Network& network) { return network.nodes->directed(); })
      .def("names", names_of)
      .def("places", places_of)
      .def("edges", [](const Network& network) { return copy_to_numpy<Pair>(network.edges); })
      .def("with_attributes", with_attributes, WithoutGil())
      .def("find_nodes",
           [](const Network& network, Job& job, const Names& names) {
             return copy_to_numpy<Node>(find_nodes(list_of("`nodes`", names), *network.nodes, job.listeners()));
           })
      .def("every_node", [](const Network& network,
                            Job& job) { return copy_to_numpy<Node>(every_node(*network.nodes, job.listeners())); })
      .def(
          "with_new_node",
          [](Network network, Job& job, const Names& names) {
            const Node added = add_new_node(network, list_of("`like`", names), job.listeners(), job.resources());
            return std::pair(std::move(network), added);
          },
          WithoutGil());
}

}  // namespace kith::python
