#include <kith/runtime/names.hpp>
#include <kith/runtime/text.hpp>
#include <kith/sdk/random.hpp>

#include <fmt/format.h>
#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numeric>

namespace kith {
namespace {

constexpr std::size_t longest_in_slot = 11;

// Digits with no leading zero: 007 is a name, and not the number 7.
bool is_plain_number(std::string_view name) {
  return !name.empty() && (name[0] != '0' || name.size() == 1) &&
         std::all_of(name.begin(), name.end(), [](char letter) { return letter >= '0' && letter <= '9'; });
}

std::optional<NameTable::Key> own_key(std::string_view name) {
  if (name.empty() || name.size() > 9 || (name[0] == '0' && name.size() > 1)) return std::nullopt;
  NameTable::Key value = 0;
  for (const char letter : name) {
    const auto digit = static_cast<NameTable::Key>(letter - '0');
    if (digit > 9) return std::nullopt;
    value = 10 * value + digit;
  }
  return value;
}

}  // namespace

NameTable::Slot NameTable::Slot::of(std::string_view name) {
  if (name.size() > longest_in_slot) return {std::hash<std::string_view>()(name), UINT32_MAX};
  std::array<char, longest_in_slot + 1> letters{};
  name.copy(letters.data(), name.size());
  letters.back() = static_cast<char>(name.size());
  Slot slot;
  std::memcpy(&slot.front, letters.data(), sizeof slot.front);
  std::memcpy(&slot.back, letters.data() + sizeof slot.front, sizeof slot.back);
  return slot;
}

std::size_t NameTable::Slot::hash() const { return Random(Random(front).next() + back).next(); }

NameTable::Key NameTable::intern(std::string_view name) {
  if (const std::optional<Key> key = own_key(name)) return *key;
  if (2 * text_count() >= slots_.size()) make_room();
  const Slot wanted = Slot::of(name);
  return find_or_add(name, wanted, wanted.hash());
}

void NameTable::intern_all(std::span<const std::string_view> names, Key* keys) {
  constexpr std::size_t some = 64;
  struct Wanted {
    Slot slot;
    std::size_t hash = 0, place = 0;
  };
  std::array<Wanted, some> all;
  for (std::size_t place = 0; place < names.size();) {
    if (2 * text_count() >= slots_.size()) make_room();
    std::size_t count = 0;
    for (; place < names.size() && count < some; ++place) {
      if (const std::optional<Key> key = own_key(names[place])) {
        keys[place] = *key;
        continue;
      }
      const Slot slot = Slot::of(names[place]);
      all[count] = {slot, slot.hash(), place};
      __builtin_prefetch(&slots_[all[count++].hash & (slots_.size() - 1)]);
    }
    for (const Wanted& wanted : std::span(all).first(count))
      keys[wanted.place] = find_or_add(names[wanted.place], wanted.slot, wanted.hash);
  }
}

// The names' first eight letters past what all share decide most comparisons.
void NameTable::sort(std::span<Key> keys) const {
  const auto before = [this](Key a, Key b) { return name_before(text(a), text(b)); };
  const auto words = std::partition(keys.begin(), keys.end(), [this](Key key) { return is_plain_number(text(key)); });
  std::sort(keys.begin(), words, before);
  keys = {words, keys.end()};
  if (keys.empty()) return;
  std::string_view shared = text(keys[0]);
  for (const Key key : keys) shared = {shared.begin(), std::ranges::mismatch(shared, text(key)).in1};
  std::vector<std::pair<std::uint64_t, Key>> headed;
  headed.reserve(keys.size());
  for (const Key key : keys) {
    const std::string_view rest = text(key).substr(shared.size());
    std::uint64_t head = 0;
    for (std::size_t i = 0; i < 8; ++i)
      head = head << 8U | (i < rest.size() ? static_cast<unsigned char>(rest[i]) : 0U);
    headed.emplace_back(head, key);
  }
  boost::sort::pdqsort_branchless(headed.begin(), headed.end(), [this](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first : text(a.second) < text(b.second);
  });
  std::ranges::transform(headed, keys.begin(), [](const auto& it) { return it.second; });
}

[[gnu::always_inline]] inline std::size_t NameTable::place_of(std::string_view name, Slot wanted,
                                                              std::size_t hash) const {
  for (std::size_t probe = hash;; ++probe) {
    const Slot& slot = slots_[probe & (slots_.size() - 1)];
    if (slot.key == 0 || (slot.front == wanted.front && slot.back == wanted.back &&
                          (name.size() <= longest_in_slot || text(slot.key) == name)))
      return probe & (slots_.size() - 1);
  }
}

NameTable::Key NameTable::find_or_add(std::string_view name, Slot wanted, std::size_t hash) {
  Slot& slot = slots_[place_of(name, wanted, hash)];
  if (slot.key == 0) {
    slot = {wanted.front, wanted.back, static_cast<Key>(first_text + text_count())};
    letters_ += name;
    ends_.push_back(letters_.size());
  }
  return slot.key;
}

std::optional<NameTable::Key> NameTable::find(std::string_view name) const {
  if (const std::optional<Key> key = own_key(name); key || slots_.empty()) return key;
  const Slot wanted = Slot::of(name);
  const Key key = slots_[place_of(name, wanted, wanted.hash())].key;
  return key == 0 ? std::nullopt : std::optional(key);
}

void NameTable::make_room() {
  if (text_count() > max_nodes) throw invalid(fmt::format("more than {}, the limit", counted(max_nodes, "node")));
  Buffer<Slot> larger(std::max<std::size_t>(256, 2 * slots_.size()));
  for (const Slot slot : slots_) {
    if (slot.key == 0) continue;
    std::size_t probe = slot.hash();
    while (larger[probe & (larger.size() - 1)].key != 0) ++probe;
    larger[probe & (larger.size() - 1)] = slot;
  }
  slots_.swap(larger);
}

bool name_before(std::string_view a, std::string_view b) {
  const std::size_t a_digits = is_plain_number(a) ? a.size() : SIZE_MAX;
  const std::size_t b_digits = is_plain_number(b) ? b.size() : SIZE_MAX;
  return a_digits != b_digits ? a_digits < b_digits : a < b;
}

Nodes::Nodes(Node count, std::optional<Node> first_side) : keys_(count), first_side_(first_side) {
  std::iota(keys_.begin(), keys_.end(), 0);
}

Nodes::Nodes(NameTable names, Buffer<NameTable::Key> keys, std::optional<Node> first_side)
    : names_(std::move(names)), keys_(std::move(keys)), first_side_(first_side) {}

std::string Nodes::describe(Pair pair) const {
  return fmt::format("{} {} {}", quote(name(pair.source)),
                     !directed_                  ? "-"
                     : pair.source > pair.target ? "<-"
                                                 : "->",
                     quote(name(pair.target)));
}

Node Nodes::names_on_both_sides() const {
  Node shared = 0;
  for (Node x = first_side(); x < count(); ++x) shared += static_cast<Node>(find(name(x), 0).has_value());
  return shared;
}

std::uint64_t Nodes::pair_count() const {
  const std::uint64_t all = count();
  return bipartite() ? first_side() * (all - first_side() - (directed_ ? 1 : 0)) : all * (all - 1) / 2;
}

std::optional<Node> Nodes::find(std::string_view name, unsigned side) const {
  const bool second = bipartite() && side == 1;
  const auto begin = keys_.begin() + (second ? first_side() : 0);
  const auto end = second ? keys_.end() : keys_.begin() + first_side();
  const std::optional<NameTable::Key> number = own_key(name);
  if (number && begin != end) {
    // Where the numbers have no gaps, a name says its own place.
    const auto guess = static_cast<std::ptrdiff_t>(*number) - *begin;
    if (guess >= 0 && guess < end - begin && begin[guess] == *number)
      return static_cast<Node>(begin + guess - keys_.begin());
  }
  const auto found = std::partition_point(begin, end, [&](NameTable::Key key) {
    if (number) return key < *number;
    return key < NameTable::first_text || name_before(names_.text(key), name);
  });
  if (found == end) return std::nullopt;
  const bool same = number ? *found == *number : names_.text(*found) == name;
  return same ? std::optional(static_cast<Node>(found - keys_.begin())) : std::nullopt;
}

Node Nodes::at(std::string_view name, unsigned side) const {
  if (const std::optional<Node> found = find(name, side)) return *found;
  throw invalid(fmt::format("the network has no node {}{}; spell it as the network does", quote(name),
                            bipartite() && !directed_ ? fmt::format(" on side {}", side + 1) : ""));
}

Nodes Nodes::subset(std::span<const Node> kept) const {
  Buffer<NameTable::Key> keys;
  for (const Node x : kept) keys.push_back(keys_[x]);
  const auto on_first_side = static_cast<Node>(std::lower_bound(kept.begin(), kept.end(), first_side()) - kept.begin());
  Nodes part(names_, std::move(keys), bipartite() ? std::optional(on_first_side) : std::nullopt);
  part.directed_ = directed_;
  if (!attributes_) return part;
  SparseRows rows{attributes_->width};
  for (const Node x : kept.first(part.distinct())) rows.add_row(*attributes_, x);
  part.set_attributes(std::move(rows), attribute_names_);
  return part;
}

void Nodes::make_directed() {
  if (bipartite())
    throw invalid("a bipartite network cannot be directed, as its sides give the direction; drop one of the two");
  first_side_ = count();
  keys_.resize(2 * keys_.size());
  std::copy_n(keys_.data(), first_side(), keys_.data() + first_side());
  directed_ = true;
}

Nodes Nodes::without_direction() const {
  Nodes plain = *this;
  plain.keys_.resize(distinct());
  if (std::exchange(plain.directed_, false)) plain.first_side_.reset();
  return plain;
}

void Nodes::set_attributes(SparseRows rows, AttributeNames names) {
  const auto is_sound = [&](Node x) {
    const std::span<const Node> columns = rows.columns_of(x);
    return std::ranges::adjacent_find(columns, std::greater_equal<>()) == columns.end() &&
           (columns.empty() || columns.back() < rows.width) &&
           std::ranges::all_of(rows.values_of(x), [](double value) { return std::isfinite(value); });
  };
  bool sound = rows.size() == distinct() && rows.values.size() == rows.columns.size();
  for (Node x = 0; sound && x < rows.size(); ++x) sound = is_sound(x);
  if (!sound)
    throw invalid("attributes need a row for each node, with finite values in ascending columns below `width`");
  if (names && names->size() != rows.width) throw invalid("attributes need a name for each column, or none at all");
  attribute_names_ = std::move(names);
  std::vector<Node> holders(rows.width);
  for (const Node column : rows.columns) ++holders[column];
  attribute_holders_ = std::make_shared<const std::vector<Node>>(std::move(holders));
  attributes_ = std::make_shared<const SparseRows>(std::move(rows));
}

}  // namespace kith
