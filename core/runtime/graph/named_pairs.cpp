#include <kith/detail/simd.hpp>
#include <kith/runtime/named_pairs.hpp>

#include <algorithm>
#include <numeric>

namespace kith {
namespace {

using Key = NameTable::Key;

// Not a character type, whose stores could change any variable.
enum class Seen : std::uint8_t { no, yes };

// Numbers the keys of each side in the order of their names, with a table entry for each possible key.
class Numbering {
 public:
  Numbering(const NamedPairs& listed, Key number_limit, const Resources& resources)
      : names_(listed.names),
        number_limit_(number_limit),
        per_side_(number_limit + names_.text_count()),
        second_side_(listed.bipartite ? per_side_ : 0) {
    note_keys(listed, resources);
    keys.resize(seen_.size());
    std::size_t count = list_keys(0, 0, resources);
    first_side = static_cast<Node>(count);
    if (listed.bipartite) count = list_keys(second_side_, count, resources);
    keys.resize(count);
  }

  void rewrite(std::span<Pair> pairs, const Resources& resources) const {
    if (second_side_ == 0 && names_.text_count() == 0 && keys.size() == number_limit_) return;
    Buffer<Node> nodes(seen_.size());
    parallel_pieces(resources, keys.size(), piece, [&](std::uint64_t begin, std::uint64_t end, unsigned /*worker*/) {
      for (auto x = static_cast<Node>(begin); x < end; ++x)
        nodes[place(keys[x]) + (x < first_side ? 0 : second_side_)] = x;
    });
    parallel_pieces(resources, pairs.size(), piece, [&](std::uint64_t begin, std::uint64_t end, unsigned /*worker*/) {
      for (Pair& pair : pairs.subspan(begin, end - begin))
        pair = {nodes[place(pair.source)], nodes[place(pair.target) + second_side_]};
    });
  }

  Buffer<Key> keys;  // of each node
  Node first_side = 0;

 private:
  static constexpr std::size_t piece = 1U << 17U;

  std::size_t place(Key key) const {
    return key < NameTable::first_text ? key : key - NameTable::first_text + number_limit_;
  }

  // Threads that wrote to one table would take its lines from each other, so each has its own.
  void note_keys(const NamedPairs& listed, const Resources& resources) {
    const std::size_t size = per_side_ + second_side_;
    const std::span<const Pair> pairs = listed.pairs;
    const std::size_t parts = std::clamp<std::size_t>(pairs.size() / (size / 2 + 50'000), 1, resources.threads);
    std::vector<Buffer<Seen>> tables(parts);
    parallel_for(resources, parts, [&](std::uint64_t part, unsigned /*worker*/) {
      tables[part].assign(size, Seen::no);
      Seen* const sources = tables[part].data();
      Seen* const targets = sources + second_side_;
      for (const auto [x, y] : pairs.first(pairs.size() * (part + 1) / parts).subspan(pairs.size() * part / parts))
        sources[place(x)] = targets[place(y)] = Seen::yes;
    });
    seen_ = std::move(tables[0]);
    for (const Buffer<Seen>& table : std::span(tables).subspan(1))
      std::ranges::transform(seen_, table, seen_.begin(), [](Seen a, Seen b) { return std::max(a, b); });
    for (const Key key : listed.declared[0]) seen_[place(key)] = Seen::yes;
    for (const Key key : listed.declared[1]) seen_[place(key) + second_side_] = Seen::yes;
  }

  // Writes one side's keys from keys[next] on, and returns where they end.
  std::size_t list_keys(std::size_t side, std::size_t next, const Resources& resources) {
    const Seen* const seen = seen_.data() + side;
    std::vector<std::size_t> starts((number_limit_ + piece - 1) / piece + 1, next);
    parallel_pieces(resources, number_limit_, piece, [&](std::uint64_t begin, std::uint64_t end, unsigned /*worker*/) {
      starts[begin / piece + 1] = static_cast<std::size_t>(std::count(seen + begin, seen + end, Seen::yes));
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    parallel_for(resources, starts.size() - 1, [&](std::uint64_t part, unsigned /*worker*/) {
      Key* listed = keys.data() + starts[part];
      const Key* const end = keys.data() + starts[part + 1];
      for (auto key = static_cast<Key>(part * piece); listed != end; listed += seen[key++] == Seen::yes ? 1 : 0)
        *listed = key;
    });
    next = starts.back();
    const std::size_t first_text = next;
    for (std::size_t text = 0; text < names_.text_count(); ++text) {
      if (seen[number_limit_ + text] == Seen::yes) keys[next++] = static_cast<Key>(NameTable::first_text + text);
    }
    names_.sort({keys.data() + first_text, keys.data() + next});
    return next;
  }

  const NameTable& names_;
  Key number_limit_;
  std::size_t per_side_, second_side_;  // the second side's entries begin there
  Buffer<Seen> seen_;
};

// One more than the highest name that is a number. As signed numbers, the keys of text are negative.
Key limit_of_numbers(NamedPairs& listed, const Resources& resources) {
  std::vector<std::int32_t> highest(std::max(resources.threads, 1U), -1);
  parallel_pieces(resources, listed.pairs.size(), 1U << 18U,
                  [&](std::uint64_t begin, std::uint64_t end, unsigned worker) {
                    with_vectors(resources.vector_bits, [&](auto /*width*/) {
                      std::int32_t most = highest[worker];
                      for (const auto [x, y] : std::span(listed.pairs).subspan(begin, end - begin))
                        most = std::max({most, static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)});
                      highest[worker] = most;
                    });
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
void concatenate(Buffer<T>& front, Buffer<T>& back, const Resources& resources) {
  if (front.empty()) return front.swap(back);
  const std::size_t before = front.size();
  front.resize(before + back.size());
  parallel_pieces(resources, back.size(), 1U << 19U, [&](std::uint64_t begin, std::uint64_t end, unsigned /*worker*/) {
    std::copy_n(&back[begin], end - begin, &front[before + begin]);
  });
}

}  // namespace

void NamedPairs::append(NamedPairs&& more, const Resources& resources) {
  if (names.text_count() == 0) {
    names = std::move(more.names);
  } else if (more.names.text_count() > 0) {
    std::vector<std::string_view> theirs(more.names.text_count());
    for (std::size_t i = 0; i < theirs.size(); ++i)
      theirs[i] = more.names.text(static_cast<Key>(NameTable::first_text + i));
    std::vector<Key> ours(theirs.size());
    names.intern_all(theirs, ours.data());
    more.change_keys([&](Key key, unsigned /*side*/) {
      return key < NameTable::first_text ? key : ours[key - NameTable::first_text];
    });
  }
  const auto join = [&](auto& own, auto& theirs) { concatenate(own, theirs, resources); };
  join(pairs, more.pairs);
  join(filtered, more.filtered);
  for_each_column(more, join);
  join(declared[0], more.declared[0]);
  join(declared[1], more.declared[1]);
}

std::shared_ptr<Nodes> number_nodes(NamedPairs& listed, const Resources& resources) {
  Key number_limit = limit_of_numbers(listed, resources);
  Buffer<Key> numbers;
  if (number_limit > 48 * (listed.pairs.size() + listed.declared[0].size() + listed.declared[1].size()) + 1024) {
    numbers = compact_numbers(listed);
    number_limit = static_cast<Key>(numbers.size());
  }

  Numbering numbering(listed, number_limit, resources);
  numbering.rewrite(listed.pairs, resources);
  if (!numbers.empty()) {
    for (Key& key : numbering.keys) key = key < NameTable::first_text ? numbers[key] : key;
  }
  auto nodes = std::make_shared<Nodes>(std::move(listed.names), std::move(numbering.keys),
                                       listed.bipartite ? std::optional(numbering.first_side) : std::nullopt);
  if (!listed.directed) return nodes;
  nodes->make_directed();
  const Node receivers = nodes->first_side();
  for (Pair& pair : listed.pairs) pair.target += pair.source == pair.target ? 0 : receivers;
  return nodes;
}

}  // namespace kith
