// A YAML file as a plain tree whose every error names its file and line.
#pragma once

#include <kith/runtime/plugin.hpp>

#include <memory>
#include <optional>

namespace kith {

class Yaml {
 public:
  // Refuses repeated keys, and files past the limits of size and nesting, aliases expanded.
  static Yaml load(const std::filesystem::path& path);
  // The same for text that is in memory, and that messages call `path`.
  static Yaml parse(std::string text, const std::filesystem::path& path);

  bool is_null() const { return type_ == Type::null; }
  bool is_empty() const { return !is_text() && children_.empty(); }
  bool is_text() const { return type_ == Type::text; }
  bool is_list() const { return type_ == Type::list; }
  bool is_map() const { return type_ == Type::map; }

  const std::filesystem::path& file() const { return *file_; }
  std::string place() const;
  Error error(const std::string& message) const;
  // Runs `body`, and puts this node's place before the message of an Error from it.
  template <class Body>
  auto here(Body&& body) const {
    try {
      return body();
    } catch (const Error& thrown) {
      throw error(thrown.what());
    }
  }

  const std::string& text() const;
  bool boolean() const;
  double value(const Parameter& range) const;
  // A list's items; anything else stands for a list of itself.
  std::span<const Yaml> items() const;

  // A map's values. Each knows its key, in lower case, and stands at its key's line.
  std::span<const Yaml> entries() const;
  const std::string& key() const { return key_; }
  const Yaml* find(std::string_view key) const;
  const Yaml& require(std::string_view key) const;
  // `keys` are parted by spaces.
  void allow_only(std::string_view keys) const;

 private:
  enum class Type { null, text, list, map };

  class Builder;

  Error wrong_type(std::string_view wanted) const;

  Type type_ = Type::null;
  std::shared_ptr<const std::filesystem::path> file_;
  int line_ = 1;
  std::string key_;  // an item of a list has its list's
  std::string text_;
  std::vector<Yaml> children_;
};

}  // namespace kith
