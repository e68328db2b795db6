#include "yaml.hpp"

#include <kith/io/files.hpp>
#include <kith/io/read.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/core.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>

namespace kith {
namespace {

constexpr std::uint64_t max_bytes = 1'000'000;
constexpr std::size_t max_expanded = 20'000'000;  // bytes of tree
constexpr unsigned max_depth = 20;

}  // namespace

Yaml Yaml::load(const std::filesystem::path& path) {
  const Buffer<char> bytes = read_bytes(path, Resources(), max_bytes);
  std::string text(bytes.begin(), bytes.end());
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');  // yaml-cpp knows no lone CR
  Yaml root;
  root.file_ = std::make_shared<const std::filesystem::path>(path);
  std::vector<YAML::Node> documents;
  try {
    documents = YAML::LoadAll(text);
  } catch (const YAML::DeepRecursion& thrown) {
    root.line_ = thrown.mark.line + 1;
    throw root.error(fmt::format("is nested over {} deep, the limit", max_depth));
  } catch (const YAML::Exception& thrown) {
    root.line_ = thrown.mark.line + 1;
    const bool has_no_break_space = text.find("\xC2\xA0") != std::string::npos;
    throw root.error(fmt::format("is not valid YAML ({}); {}", printable(thrown.msg),
                                 has_no_break_space
                                     ? "the file has no-break spaces, so type plain ones in their place"
                                     : "check the brackets and the indentation, which takes spaces and no tabs"));
  }
  std::erase_if(documents, [](const YAML::Node& document) { return document.IsNull(); });
  if (documents.size() > 1) {
    root.line_ = documents[1].Mark().line + 1;
    throw root.error("a second YAML document begins; keep one in each file");
  }
  std::size_t size = 0;
  if (!documents.empty()) root.fill(documents[0], 0, size);
  return root;
}

void Yaml::fill(const YAML::Node& node, unsigned depth, std::size_t& size) {
  if (depth > max_depth)
    throw error(fmt::format("is nested over {} deep, the limit; does an alias refer to itself?", max_depth));
  type_ = node.IsScalar() ? Type::text : node.IsSequence() ? Type::list : node.IsMap() ? Type::map : Type::null;
  if (is_text()) text_ = node.Scalar();
  size += sizeof(Yaml) + text_.size() + key_.size();
  if (size > max_expanded)
    throw error(fmt::format("takes over {} once its aliases are expanded, the limit", counted(max_expanded, "byte")));
  if (!is_list() && !is_map()) return;
  std::set<std::string> keys;
  for (const auto& entry : node) {
    Yaml& child = children_.emplace_back();
    child.file_ = file_;
    child.line_ = (is_map() ? entry.first.Mark() : entry.Mark()).line + 1;
    child.key_ = is_map() ? lower_case(entry.first.Scalar()) : key_;
    if (is_map() && !entry.first.IsScalar())
      throw child.error("a key must be a word; put text that begins with { in quotes");
    if (is_map() && !keys.insert(child.key_).second) throw child.error(quote(child.key_) + " is given twice; keep one");
    child.fill(is_map() ? entry.second : static_cast<const YAML::Node&>(entry), depth + 1, size);
  }
}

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
