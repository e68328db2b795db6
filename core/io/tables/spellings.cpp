#include "spellings.hpp"

#include <kith/io/files.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <unordered_map>

#include "rows/cells.hpp"

namespace kith {
namespace {

using Key = NameTable::Key;

bool is_ascii(std::string_view name) {
  return std::ranges::all_of(name, [](char letter) { return (letter & 0x80) == 0; });
}

std::string normalised(const std::string& name, utf8proc_uint8_t* (*form)(const utf8proc_uint8_t*)) {
  if (is_ascii(name)) return name;
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> normal(
      form(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
  return normal ? reinterpret_cast<const char*>(normal.get()) : name;
}

// Of a name that a program wrote as a float. 2310009E13, with no sign, is a gene.
std::optional<double> float_value(std::string_view name) {
  if (!is_digits(name.substr(0, 1)) || name.find_first_of(".+") == std::string_view::npos) return std::nullopt;
  return parse_number(name);
}

constexpr double exact_wholes = 9007199254740992;  // 2^53

// Spreadsheets show numbers of twelve digits or more as 1.08E+17, and save them as shown.
bool is_rounded(std::string_view name) {
  const std::optional<double> value = float_value(name);
  const std::size_t exponent = name.find('+');
  return value >= 1e11 && exponent != std::string_view::npos &&
         (*value >= exact_wholes ||
          (name[exponent - 1] == 'E' && static_cast<double>(exponent) - 2 <= std::log10(*value)));
}

}  // namespace

std::string plain_spelling(std::string_view name) {
  const std::optional<double> value = float_value(name);
  if (value && *value == std::floor(*value) && *value < exact_wholes) return fmt::format("{:.0f}", *value);
  return normalised(std::string(name), utf8proc_NFC);
}

void merge_spellings(Listing& listing) {
  NamedPairs& listed = listing.listed;
  const std::size_t count = listing.merges_spellings ? listed.names.text_count() : 0;
  std::unordered_map<Key, Key> plain_keys;
  bool has_fractions = false;  // such as the codes 250.0 and 250.1, which are no numbers
  for (Key key = NameTable::first_text; key - NameTable::first_text < count; ++key) {
    const std::optional<double> value = float_value(listed.names.text(key));
    has_fractions = has_fractions || (value && *value != std::floor(*value));
    if (!value && is_ascii(listed.names.text(key))) continue;
    if (const Key plain = listed.names.intern(plain_spelling(listed.names.text(key))); plain != key)
      plain_keys[key] = plain;
  }
  const auto is_number = [&](const auto& entry) { return is_ascii(listed.names.text(entry.first)); };
  if (has_fractions) std::erase_if(plain_keys, is_number);
  if (plain_keys.empty()) return;

  std::unordered_map<Key, Key> first_spellings;
  std::unordered_map<Key, bool> is_mixed;
  for (const auto& [key, plain] : plain_keys) is_mixed[plain] = false;
  const auto plain_key = [&](Key key) {
    const auto found = plain_keys.find(key);
    return found == plain_keys.end() ? key : found->second;
  };
  listed.for_each_key([&](Key key, unsigned /*side*/) {
    const auto mixed = is_mixed.find(plain_key(key));
    if (mixed != is_mixed.end() && first_spellings.try_emplace(mixed->first, key).first->second != key)
      mixed->second = true;
  });
  const auto mixed = std::ranges::count_if(is_mixed, [](const auto& entry) { return entry.second; });
  if (mixed == 0) return;
  listed.change_keys([&](Key key, unsigned /*side*/) { return plain_key(key); });
  listing.how.push_back(counted(static_cast<std::uint64_t>(mixed), "name") + " with two spellings taken as one");
}

void settle_spellings(Listing& listing, const Text& text, const ReadOptions& options) {
  if (options.takes_names_as_written()) return;
  listing.merges_spellings = true;
  const NameTable& names = listing.listed.names;
  for (Key key = NameTable::first_text; key - NameTable::first_text < names.text_count(); ++key) {
    if (!is_rounded(names.text(key))) continue;
    throw text.question(fmt::format("the id {} has lost digits, so several nodes may have become one. Export the file "
                                    "again, with the ids as text",
                                    quote(names.text(key))),
                        {{{{"na", "none"}}, "every name is to be taken as it is written"}});
  }
  merge_spellings(listing);
}

std::optional<std::string> describe_lookalikes(NamedPairs& listed) {
  const NameTable& names = listed.names;
  if (names.text_count() == 0) return std::nullopt;
  std::vector<char> is_node(names.text_count());
  std::size_t numbers = 0, words = 0;  // of the mentions
  listed.for_each_key([&](Key key, unsigned /*side*/) {
    ++(key < NameTable::first_text ? numbers : words);
    if (key >= NameTable::first_text) is_node[key - NameTable::first_text] = 1;
  });
  NameTable forms;
  std::vector<std::string_view> first_with_form;
  std::size_t count = 0;
  std::string example;
  for (std::size_t i = 0; i < names.text_count(); ++i) {
    if (is_node[i] == 0) continue;
    const std::string_view name = names.text(static_cast<Key>(NameTable::first_text + i));
    const std::string folded =
        normalised(lower_case(name.substr(0, name.size() - (name.ends_with('.') ? 1 : 0))), utf8proc_NFKC_Casefold);
    // With the space, it is never a number. A hash keeps the table small however long the names are.
    const std::size_t form =
        forms.intern(folded.size() < 64 ? folded + ' ' : hash_bytes(folded) + ' ') - NameTable::first_text;
    if (form == first_with_form.size()) {
      first_with_form.push_back(name);
    } else if (count++ == 0) {
      example = fmt::format("{} and {}", quote(first_with_form[form]), quote(name));
    }
  }
  if (count == 0 && !first_with_form.empty() && first_with_form.size() <= 3 && numbers > 20 * words &&
      !is_digits(first_with_form[0]))
    return fmt::format("nearly all nodes are numbers, but {} is none, and is a node of its own",
                       quote(first_with_form[0]));
  if (count == 0) return std::nullopt;
  return fmt::format("{} from another only in letter case, Unicode form or a full stop, and so {} ({})",
                     counted(count, "name differs", "names differ"),
                     count == 1 ? "is a node of its own" : "are nodes of their own", example);
}

}  // namespace kith
