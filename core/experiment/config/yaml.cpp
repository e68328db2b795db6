#include "yaml.hpp"

#include <kith/io/read.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace kith {
std::string Yaml::place() const { return fmt::format("{}:{}", shown_path(*file_), line_); }

Error Yaml::error(const std::string& message) const { return invalid(fmt::format("{}: {}", place(), message)); }

Error Yaml::wrong_type(std::string_view wanted) const {
  const std::string found = is_text() ? quote(text_) : is_list() ? "a list" : is_map() ? "keys and values" : "nothing";
  return error(fmt::format("{} needs {}, and has {}", key_.empty() ? "the file" : fmt::format("`{}`", printable(key_)),
                           wanted, found));
}

const std::string& Yaml::text() const {
  if (!is_text() || text_.empty()) throw wrong_type("a single value");
  return text_;
}

bool Yaml::boolean() const {
  const std::string said = lower_case(text_);
  if (said == "true" || said == "yes" || said == "on") return true;
  if (said == "false" || said == "no" || said == "off") return false;
  throw wrong_type("true or false");
}

double Yaml::value(const Parameter& range) const {
  const std::string& written = text();
  return here([&] { return parse_value(range, trimmed(written)); });
}

std::span<const Yaml> Yaml::items() const {
  if (is_empty()) throw error(fmt::format("`{}` is empty; give it a value, or remove it", printable(key_)));
  return is_list() ? std::span(children_) : std::span(this, 1);
}

std::span<const Yaml> Yaml::entries() const {
  if (!is_map()) throw wrong_type("keys and values, such as {key: value}");
  return children_;
}

const Yaml* Yaml::find(std::string_view key) const {
  const auto found = std::ranges::find(entries(), key, &Yaml::key_);
  return found == entries().end() ? nullptr : &*found;
}

const Yaml& Yaml::require(std::string_view key) const {
  if (const Yaml* const found = find(key)) return *found;
  throw error(fmt::format("`{}` is missing; add it", key));
}

void Yaml::allow_only(std::string_view keys) const {
  const std::vector<std::string_view> allowed = words(keys);
  for (const Yaml& entry : entries()) {
    if (std::ranges::count(allowed, entry.key_) > 0) continue;
    const bool unspaced = entry.key_.find(':') != std::string::npos;
    throw entry.error(fmt::format("unknown key {}; {}", quote(entry.key_),
                                  unspaced
                                      ? "put a space after the colon"
                                      : suggest(entry.key_, std::vector<std::string>(allowed.begin(), allowed.end()))));
  }
}

}  // namespace kith
