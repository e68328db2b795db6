#pragma once

#include <kith/io/files.hpp>
#include <kith/io/listing.hpp>
#include <kith/io/question.hpp>
#include <kith/io/read_options.hpp>

namespace kith {

inline constexpr std::size_t max_line_bytes = 16'000'000;
inline constexpr std::size_t max_name_bytes = 4096;
inline constexpr unsigned max_nesting = 100;

// What a parser reads. Parsers track no lines: an error finds its own from a position.
struct Text {
  std::string_view bytes;
  std::string name;

  const char* end() const { return bytes.data() + bytes.size(); }
  Error error(const std::string& message) const;
  Error error_at(const char* position, const std::string& message) const;
  // It shows the rows from `first_row` on, if that is given, and names the line of `position`, likewise.
  Question question(const std::string& cause, std::vector<Remedy> remedies, const char* first_row = nullptr,
                    const char* position = nullptr) const;
  // From `position` to its line's end, without the line break.
  std::string_view line_from(const char* position) const;
  // The start of the line after `line`.
  const char* after(std::string_view line) const { return std::min(line.data() + line.size() + 1, end()); }
};

// A file's contents, unpacked.
struct Source {
  Buffer<char> bytes;
  std::string name;       // for messages
  std::string extension;  // in lower case, with its dot, and without a compressor's
  std::string hash;       // of the file as it is stored
  bool member_used = false;

  // Without a byte-order mark.
  Text text() const;
};

Source open_source(const std::filesystem::path& path, const std::string& member, const Resources& resources,
                   bool wants_hash = true);

// Turns text in that encoding into UTF-8.
void decode(Source& source, const std::string& encoding, const Resources& resources);

// Throws unless the source could be UTF-8 text. Turns line breaks that are a lone CR into LF.
void require_text(Source& source);

// require_text, for a file that goes with a network. `encoding` is that network's, and is used only if the file is not
// UTF-8.
void make_text(Source& source, const std::string& encoding, const Resources& resources);
// open_source, and then make_text.
Source open_text(const std::filesystem::path& path, const Resources& resources, const std::string& encoding = {});

void append_within_limits(Buffer<char>& bytes, std::string_view more, const Resources& resources);

// Throws for a name that is empty, too long, or not UTF-8.
void check_names(const NameTable& names, const Text& text);

}  // namespace kith
