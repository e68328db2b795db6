#include "records.hpp"

#include <kith/runtime/text.hpp>

#include <algorithm>

#include "cells.hpp"

namespace kith {
namespace {

bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; }

// Spreadsheets and web pages leave no-break spaces around cells.
std::string_view unpadded(std::string_view field) {
  constexpr std::string_view no_break = "\xC2\xA0";
  for (field = trimmed(field); field.starts_with(no_break);) field = trimmed(field.substr(2));
  while (field.ends_with(no_break)) field = trimmed(field.substr(0, field.size() - 2));
  return field;
}

}  // namespace

bool Records::is_comment(std::string_view line) const {
  if (line.empty() || (line[0] != '#' && line[0] != '%')) return false;
  if (line.size() > 1 && is_missing(line.substr(0, line.find_first_of(" \t,;|"))))
    return false;  // a spreadsheet's #N/A
  return line[0] == '%' || !dialect_.hash_names || line.size() == 1 || is_blank(line[1]) || line[1] == '#';
}

bool Records::next() {
  comments_.clear();
  while (next_ < end_) {
    start_ = next_;
    std::string_view line = text_.line_from(start_);
    next_ = text_.after(line);
    if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);  // where files were joined
    if (is_comment(trimmed(line))) {
      comments_.push_back(trimmed(line));
      continue;
    }
    split(line);
    while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
    if (!fields_.empty()) return true;
  }
  fields_.clear();
  return false;
}

void Records::split(std::string_view line) {
  fields_.clear();
  unescaped_.clear();
  const char separator = dialect_.separator;
  const bool spaced = dialect_.spaced();
  const char* end = line.data() + line.size();
  for (const char* at = line.data();; ++at) {
    while (at < end && is_blank(*at) && (spaced || *at != separator)) ++at;
    if (at == end) return;
    if (spaced && fields_.size() >= 2) {
      // A trailing comment, or the attributes that NetworkX writes after an edge.
      if (*at == '{' || is_comment({at, end})) return;
    }
    if (const char* const after = *at == '"' ? take_quoted(at) : nullptr) {
      at = after;
      if (at > end) {
        line = text_.line_from(at);
        end = line.data() + line.size();
        next_ = text_.after(line);
      }
    } else {
      const char* const begin = at;
      at = spaced             ? std::find_if(at, end, is_blank)
           : separator == ':' ? std::adjacent_find(at, end, [](char a, char b) { return a == ':' && b == ':'; })
                              : std::find(at, end, separator);
      fields_.push_back(unpadded({begin, at}));
    }
    if (separator == ':' && at < end) ++at;
    if (at == end) return;
  }
}

// Returns the position of the separator or line break after the field; null if the mark is only text, as in "Big" Joe.
const char* Records::take_quoted(const char* opening) {
  const char* const end = opening + std::min(static_cast<std::size_t>(text_.end() - opening), max_line_bytes);
  const char* closing = std::find(opening + 1, end, '"');
  bool doubled = false;
  for (; end - closing > 1 && closing[1] == '"'; doubled = true) closing = std::find(closing + 2, end, '"');
  if (closing == end) {
    if (dialect_.forgiving) return nullptr;
    throw text_.error_at(opening, "a quotation mark is never closed; close it, or remove it");
  }
  const char* after = closing + 1;
  const auto ends_field = [this](char letter) {
    return letter == '\n' || (dialect_.spaced() ? is_blank(letter) : letter == dialect_.separator);
  };
  while (after < text_.end() && is_blank(*after) && !ends_field(*after)) ++after;
  if (after < text_.end() && !ends_field(*after)) return nullptr;
  // Databases write tabs with no quoting, and two stray marks must not swallow the rows between them.
  const std::string_view inside(opening, closing);
  if (dialect_.separator == '\t' && inside.find('\t', inside.find('\n')) != std::string_view::npos) return nullptr;
  if (!doubled) {
    fields_.emplace_back(opening + 1, closing);
    return after;
  }
  std::string& field = unescaped_.emplace_back();
  for (const char* letter = opening + 1; letter < closing; letter += *letter == '"' ? 2 : 1) field += *letter;
  fields_.emplace_back(field);
  return after;
}

std::string_view node_name(std::string_view field) {
  return field.starts_with('\'') && looks_like_formula(field) ? field.substr(1) : field;
}

}  // namespace kith
