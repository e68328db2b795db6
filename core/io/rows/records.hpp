#pragma once

#include <deque>

#include "bytes/source.hpp"

namespace kith {

struct Dialect {
  char separator = ' ';     // a space stands for any run of spaces and tabs, and a colon for two colons
  bool hash_names = false;  // #tag is a name, so only "# " begins a comment
  bool forgiving = false;   // an unclosed quotation mark is text, for trying out separators

  bool spaced() const { return separator == ' '; }
};

// Splits text into rows of fields, past comments and empty rows. Fields are unquoted and unpadded, and the empty ones
// at the end of a row are left out.
class Records {
 public:
  Records(const Text& text, const char* begin, const char* end, Dialect dialect)
      : text_(text), next_(begin), end_(end), dialect_(dialect) {}

  bool next();

  // Valid until the next row.
  const std::vector<std::string_view>& fields() const { return fields_; }
  std::string_view field(std::size_t column) const { return column < fields_.size() ? fields_[column] : ""; }
  bool is_quoted(std::size_t column) const {
    return column < fields_.size() && !fields_[column].empty() && fields_[column].data() > start_ &&
           fields_[column].data() < text_.end() && fields_[column].data()[-1] == '"';
  }
  // Where the row begins.
  const char* start() const { return start_; }
  // The comments between the row before and this one, or the end.
  const std::vector<std::string_view>& comments() const { return comments_; }

  const char* position() const { return next_; }
  void move_to(const char* position) { next_ = position; }

 private:
  bool is_comment(std::string_view line) const;
  void split(std::string_view line);
  const char* take_quoted(const char* opening);

  const Text& text_;
  const char* next_;
  const char* end_;
  Dialect dialect_;
  const char* start_ = nullptr;
  std::vector<std::string_view> fields_, comments_;
  std::deque<std::string> unescaped_;
};

// A field as a node's name: without the apostrophe that keeps a formula from running.
std::string_view node_name(std::string_view field);

}  // namespace kith
