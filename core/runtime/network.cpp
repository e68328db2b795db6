#include <kith/runtime/network.hpp>
#include <kith/runtime/text.hpp>
#include <kith/sdk/vectors.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace kith {
namespace {

using Key = NameTable::Key;

// Numbers the keys of one side in the order of their names, with a table entry for each possible key.
class Numbering {
 public:
  Numbering(Key number_limit, std::size_t texts) : number_limit_(number_limit), nodes_(number_limit + texts, 0) {}

  // From any thread.
  void note(Key key) {
    const std::atomic_ref<Node> entry(nodes_[place(key)]);
    entry.store(1, std::memory_order_relaxed);
  }

  // Appends the keys that were noted to `keys`; their places there are their nodes.
  void assign(const NameTable& names, Buffer<Key>& keys) {
    const std::size_t first = keys.size();
    keys.reserve(first + nodes_.size());
    for (Key number = 0; number < number_limit_; ++number) {
      if (nodes_[number] != 0) keys.push_back(number);
    }
    const std::size_t first_text = keys.size();
    for (std::size_t text = 0; text < names.text_count(); ++text) {
      if (nodes_[number_limit_ + text] != 0) keys.push_back(static_cast<Key>(NameTable::first_text + text));
    }
    std::sort(keys.data() + first_text, keys.data() + keys.size(),
              [&](Key a, Key b) { return name_before(names.text(a), names.text(b)); });
    for (std::size_t x = first; x < keys.size(); ++x) nodes_[place(keys[x])] = static_cast<Node>(x);
  }

  Node node(Key key) const { return nodes_[place(key)]; }

 private:
  std::size_t place(Key key) const {
    return key < NameTable::first_text ? key : key - NameTable::first_text + number_limit_;
  }

  Key number_limit_;
  Buffer<Node> nodes_;
};

void for_pieces(std::span<Pair> pairs, const Resources& resources,
                const std::function<void(std::span<Pair>, unsigned)>& visit) {
  parallel_pieces(resources, pairs.size(), 1U << 18U, [&](std::uint64_t begin, std::uint64_t end, unsigned worker) {
    visit(pairs.subspan(begin, end - begin), worker);
  });
}

// One more than the highest name that is a number. As signed numbers, the keys of text are negative.
Key limit_of_numbers(NamedPairs& listed, const Resources& resources) {
  std::vector<std::int32_t> highest(std::max(resources.threads, 1U), -1);
  for_pieces(listed.pairs, resources, [&](std::span<Pair> pairs, unsigned worker) {
    std::int32_t most = highest[worker];
    with_vectors(resources.vector_bits, [&](auto /*width*/) {
      for (const auto [x, y] : pairs)
        most = std::max({most, static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)});
    });
    highest[worker] = most;
  });
  for (const Buffer<Key>& side : listed.declared) {
    for (const Key key : side) highest[0] = std::max(highest[0], static_cast<std::int32_t>(key));
  }
  return static_cast<Key>(*std::ranges::max_element(highest) + 1);
}

// Replaces each number with its rank, so that a few huge ids need no huge table. Returns the numbers by rank.
Buffer<Key> compact_numbers(NamedPairs& listed) {
  Buffer<Key> numbers;
  listed.for_each_key([&](Key key, unsigned /*side*/) {
    if (key < NameTable::first_text) numbers.push_back(key);
  });
  std::sort(numbers.begin(), numbers.end());
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  listed.for_each_key([&](Key& key, unsigned /*side*/) {
    if (key >= NameTable::first_text) return;
    key = static_cast<Key>(std::lower_bound(numbers.begin(), numbers.end(), key) - numbers.begin());
  });
  return numbers;
}

template <class T>
void concatenate(Buffer<T>& front, Buffer<T>& back) {
  if (front.empty()) return front.swap(back);
  const std::size_t before = front.size();
  front.resize(before + back.size());
  std::copy(back.begin(), back.end(), front.data() + before);
}

Buffer<double> first_times(const Edges& edges, const Pairs& listed, const Buffer<double>& times) {
  Buffer<double> first(edges.size(), std::numeric_limits<double>::infinity());
  for (std::size_t i = 0; i < listed.size(); ++i) {
    if (listed[i].source == listed[i].target) continue;
    double& time = first[std::lower_bound(edges.begin(), edges.end(), ordered(listed[i])) - edges.begin()];
    time = std::min(time, times[i]);
  }
  return first;
}

void require_within(std::span<const Pair> links, Node sources, Node targets, std::uint64_t nodes) {
  if (nodes > max_nodes) throw invalid(fmt::format("more than {}, the limit", counted(max_nodes, "node")));
  for (std::size_t i = 0; i < links.size(); ++i) {
    const auto [x, y] = links[i];
    if (x < sources && y < targets) continue;
    throw invalid(fmt::format("link {} has the node {}, and there are only {}; number nodes from 0", i,
                              x < sources ? y : x, x < sources ? targets : sources));
  }
}

}  // namespace

void NamedPairs::append(NamedPairs&& more) {
  if (names.text_count() == 0) {
    names = std::move(more.names);
  } else if (more.names.text_count() > 0) {
    std::vector<Key> ours(more.names.text_count());
    for (std::size_t i = 0; i < ours.size(); ++i) {
      ours[i] = names.intern(more.names.text(static_cast<Key>(NameTable::first_text + i)));
    }
    more.for_each_key([&](Key& key, unsigned /*side*/) {
      if (key >= NameTable::first_text) key = ours[key - NameTable::first_text];
    });
  }
  concatenate(pairs, more.pairs);
  concatenate(values, more.values);
  concatenate(lines, more.lines);
  concatenate(declared[0], more.declared[0]);
  concatenate(declared[1], more.declared[1]);
}

std::shared_ptr<const Nodes> number_nodes(NamedPairs& listed, const Resources& resources) {
  Key number_limit = limit_of_numbers(listed, resources);
  Buffer<Key> numbers;
  if (number_limit > 48 * (listed.pairs.size() + listed.declared[0].size() + listed.declared[1].size()) + 1024) {
    numbers = compact_numbers(listed);
    number_limit = static_cast<Key>(numbers.size());
  }

  std::vector<Numbering> sides;
  for (int side = listed.bipartite ? 2 : 1; side > 0; --side)
    sides.emplace_back(number_limit, listed.names.text_count());
  Numbering& sources = sides.front();
  Numbering& targets = sides.back();
  for_pieces(listed.pairs, resources, [&](std::span<Pair> pairs, unsigned /*worker*/) {
    for (const auto [x, y] : pairs) {
      sources.note(x);
      targets.note(y);
    }
  });
  for (const Key key : listed.declared[0]) sources.note(key);
  for (const Key key : listed.declared[1]) targets.note(key);
  Buffer<Key> keys;
  sources.assign(listed.names, keys);
  const auto first_side = static_cast<Node>(keys.size());
  if (listed.bipartite) targets.assign(listed.names, keys);

  const bool numbered_already = !listed.bipartite && listed.names.text_count() == 0 && keys.size() == number_limit;
  if (!numbered_already) {
    for_pieces(listed.pairs, resources, [&](std::span<Pair> pairs, unsigned /*worker*/) {
      for (Pair& pair : pairs) pair = {sources.node(pair.source), targets.node(pair.target)};
    });
  }
  if (!numbers.empty()) {
    for (Key& key : keys) key = key < NameTable::first_text ? numbers[key] : key;
  }
  return std::make_shared<const Nodes>(std::move(listed.names), std::move(keys),
                                       listed.bipartite ? std::optional(first_side) : std::nullopt);
}

Network build_network(NamedPairs listed, const Resources& resources, Dropped* dropped) {
  Network network{.nodes = number_nodes(listed, resources), .edges = {}};
  const bool timed = !listed.values.empty();
  network.edges = timed ? Pairs(listed.pairs) : std::move(listed.pairs);
  const Dropped lost = simplify(network.edges, network.nodes->count(), resources);
  if (dropped != nullptr) *dropped = lost;
  if (timed) network.times = first_times(network.edges, listed.pairs, listed.values);
  return network;
}

Network network_from(const std::vector<std::pair<std::string, std::string>>& links, const Resources& resources) {
  NamedPairs listed;
  for (const auto& [source, target] : links) listed.add(source, target);
  return build_network(std::move(listed), resources);
}

Network network_from(Node nodes, std::span<const Pair> links, const Resources& resources) {
  require_within(links, nodes, nodes, nodes);
  Network network{std::make_shared<const Nodes>(nodes), {links.begin(), links.end()}};
  simplify(network.edges, nodes, resources);
  return network;
}

Network bipartite_network_from(Node first_side, Node second_side, std::span<const Pair> links,
                               const Resources& resources) {
  require_within(links, first_side, second_side, std::uint64_t{first_side} + second_side);
  NamedPairs listed;
  listed.bipartite = true;
  listed.pairs.assign(links.begin(), links.end());
  for (Node x = 0; x < first_side; ++x) listed.declared[0].push_back(x);
  for (Node y = 0; y < second_side; ++y) listed.declared[1].push_back(y);
  return build_network(std::move(listed), resources);
}

Network subnetwork(const Network& network, std::span<const Node> kept) {
  constexpr Node gone = std::numeric_limits<Node>::max();
  Buffer<Node> renumbered(network.nodes->count(), gone);
  for (std::size_t x = 0; x < kept.size(); ++x) renumbered[kept[x]] = static_cast<Node>(x);
  Network part{.nodes = std::make_shared<const Nodes>(network.nodes->subset(kept)), .edges = {}};
  for (std::size_t i = 0; i < network.edges.size(); ++i) {
    const Pair edge{renumbered[network.edges[i].source], renumbered[network.edges[i].target]};
    if (edge.source == gone || edge.target == gone) continue;
    part.edges.push_back(edge);
    if (!network.times.empty()) part.times.push_back(network.times[i]);
  }
  return part;
}

Network giant_component(const Network& network) {
  const Node count = network.nodes->count();
  Components components(count, network.edges);
  std::vector<Node> sizes(count);
  for (Node x = 0; x < count; ++x) ++sizes[components.root(x)];
  const auto giant = static_cast<Node>(std::max_element(sizes.begin(), sizes.end()) - sizes.begin());
  std::vector<Node> kept;
  for (Node x = 0; x < count; ++x) {
    if (components.root(x) == giant) kept.push_back(x);
  }
  return subnetwork(network, kept);
}

}  // namespace kith
