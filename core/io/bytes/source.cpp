#include "source.hpp"

#include <kith/io/files.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>
#include <iconv.h>
#include <boost/locale/utf.hpp>

#include <algorithm>
#include <cstring>

#include "modules.hpp"

namespace kith {
namespace {

using namespace std::string_view_literals;

bool is_packed(std::string_view bytes) {
  const bool bzip2 =
      bytes.starts_with("BZh") && bytes.size() > 10 && (bytes.substr(4, 6) == "1AY&SY" || bytes[4] == 0x17);
  const bool tar = bytes.size() > 512 && bytes.substr(257, 5) == "ustar" && bytes[99] == '\0';
  // pzstd begins with one of zstd's sixteen skippable frames.
  const bool skippable = bytes.size() > 8 && (bytes[0] & 0xF0) == 0x50 && bytes.substr(1, 3) == "\x2A\x4D\x18";
  return bzip2 || tar || skippable ||
         std::ranges::any_of(std::array{"\x1F\x8B"sv, "\xFD\x37zXZ"sv, "\x28\xB5\x2F\xFD"sv, "PK\3\4"sv, "PK\5\6"sv},
                             [bytes](std::string_view magic) { return bytes.starts_with(magic); });
}

bool has_extension(const std::filesystem::path& path, std::string_view listed) {
  return std::ranges::count(words(listed), lower_case(path.extension().string())) > 0;
}

std::filesystem::path without_compressor(std::filesystem::path path) {
  while (has_extension(path, ".gz .bz2 .xz .zst .zstd .zip .tar .tgz")) path.replace_extension();
  return path;
}

bool is_utf8(std::string_view text) {
  using Decoder = boost::locale::utf::utf_traits<char>;
  for (const char* next = text.data(); next != text.data() + text.size();) {
    if (!boost::locale::utf::is_valid_codepoint(Decoder::decode(next, text.data() + text.size()))) return false;
  }
  return true;
}

}  // namespace

Error Text::error(const std::string& message) const { return invalid(fmt::format("{}: {}", name, message)); }

Error Text::error_at(const char* position, const std::string& message) const {
  return invalid(fmt::format("{}:{}: {}", name, 1 + std::count(bytes.data(), position, '\n'), message));
}

Question Text::question(const std::string& cause, std::vector<Remedy> remedies, const char* first_row,
                        const char* position) const {
  std::string rows;
  for (int shown = 0; shown < 4 && first_row != nullptr && first_row < end();) {
    const std::string_view line = line_from(first_row);
    first_row = after(line);
    std::string row(trimmed(line.substr(0, 400)));
    if (row.empty()) continue;
    std::ranges::replace(row, '\t', ' ');
    rows += "  " + shortened(row, 110) + "\n";
    ++shown;
  }
  return {(position == nullptr ? error(cause) : error_at(position, cause)).what(), rows, std::move(remedies)};
}

std::string_view Text::line_from(const char* position) const {
  const std::string_view rest(position, std::min(static_cast<std::size_t>(end() - position), max_line_bytes + 1));
  const std::string_view line = rest.substr(0, rest.find('\n'));
  if (line.size() <= max_line_bytes) return line;
  throw error_at(position, fmt::format("the line is over {}, the limit", counted(max_line_bytes, "byte")));
}

Text Source::text() const {
  std::string_view view(bytes.data(), bytes.size());
  if (view.starts_with("\xEF\xBB\xBF")) view.remove_prefix(3);
  return {view, name};
}

void append_within_limits(Buffer<char>& bytes, std::string_view more, const Resources& resources) {
  resources.stop_if_cancelled();
  const std::size_t before = bytes.size();
  if (before + more.size() > max_file_bytes)
    throw invalid("holds over " + counted(max_file_bytes, "byte") + ", the limit");
  require_memory(2 * static_cast<double>(before + more.size()), resources.memory, "its contents");
  bytes.resize(before + more.size());
  std::ranges::copy(more, bytes.data() + before);
}

Source open_source(const std::filesystem::path& path, const std::string& member, const Resources& resources,
                   bool wants_hash) {
  Source source{.bytes = read_bytes(path, resources), .name = shown_path(path), .extension = {}, .hash = {}};
  if (wants_hash) source.hash = hash_bytes(source.bytes);
  std::filesystem::path inner = path;
  for (int layers = 0; is_packed({source.bytes.data(), source.bytes.size()}); ++layers) {
    Buffer<char> unpacked;
    std::string chosen;
    try {
      if (layers == 3) throw invalid("is packed more than three times over, the limit; unpack it first");
      module_function<decltype(kith_unpack)>("archive", "kith_unpack")(
          {source.bytes.data(), source.bytes.size()}, source.member_used ? "" : member,
          [&](std::string_view piece) { append_within_limits(unpacked, piece, resources); }, chosen);
    } catch (const Error& error) {
      throw Error(error.status(), fmt::format("{}: {}", source.name, error.what()));
    }
    source.bytes.swap(unpacked);
    if (chosen.empty()) continue;
    source.member_used = true;
    source.name += fmt::format("({})", printable(chosen));
    inner = chosen;
  }
  source.extension = lower_case(without_compressor(inner).extension().string());
  return source;
}

void decode(Source& source, const std::string& encoding, const Resources& resources) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw invalid(
        fmt::format("the encoding {} is not known; `iconv -l` lists them, such as windows-1252", quote(encoding)));
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  Buffer<char> decoded;
  std::vector<char> piece(1U << 18U);
  char* next = source.bytes.data();
  for (std::size_t left = source.bytes.size(); left > 0;) {
    char* end = piece.data();
    std::size_t room = piece.size();
    const bool stuck = iconv(opened, &next, &left, &end, &room) == SIZE_MAX && errno != E2BIG;
    append_within_limits(decoded, {piece.data(), end}, resources);
    if (!stuck) continue;
    const Text so_far{{decoded.data(), decoded.size()}, source.name};
    throw so_far.error_at(so_far.end(), fmt::format("is not in the encoding {}; correct `encoding`", quote(encoding)));
  }
  source.bytes.swap(decoded);
}

void require_text(Source& source) {
  const std::string_view head = source.text().bytes.substr(0, 1U << 16U);
  if (head.find('\0') != std::string_view::npos) {
    throw source.text().question("is not UTF-8 text, but UTF-16 or binary",
                                 {{{{"encoding", "utf-16"}}, "it is what Excel calls Unicode text"}});
  }
  const std::size_t first = head.find('\r');
  if (first != std::string_view::npos && first + 2 < head.find('\n')) std::ranges::replace(source.bytes, '\r', '\n');
}

void make_text(Source& source, const std::string& encoding, const Resources& resources) {
  const std::string_view bytes = source.text().bytes;
  if (!encoding.empty() && (!is_utf8(bytes) || bytes.find('\0') != std::string_view::npos))
    decode(source, encoding, resources);
  require_text(source);
}

Source open_text(const std::filesystem::path& path, const Resources& resources, const std::string& encoding) {
  Source source = open_source(path, "", resources);
  make_text(source, encoding, resources);
  return source;
}

void check_names(const NameTable& names, const Text& text) {
  for (std::size_t i = 0; i < names.text_count(); ++i) {
    const std::string_view name = names.text(static_cast<NameTable::Key>(NameTable::first_text + i));
    const bool is_broken = name.empty() || name.find_first_of("\n\r\0"sv) != std::string_view::npos;
    if (name.size() <= max_name_bytes && !is_broken && is_utf8(name)) continue;
    const auto* const place = static_cast<const char*>(
        name.empty() ? nullptr : memmem(text.bytes.data(), text.bytes.size(), name.data(), name.size()));
    if (name.size() <= max_name_bytes && !is_broken) {
      throw text.question("a node's name is not UTF-8",
                          {{{{"encoding", "windows-1252"}}, "the file is in Latin-1, or is a western Excel's CSV"}},
                          nullptr, place);
    }
    const std::string fault =
        name.size() > max_name_bytes
            ? fmt::format("a node's name is over {}, the limit", counted(max_name_bytes, "byte"))
            : fmt::format("the name {} is empty or holds a line break; look for a stray quotation mark", quote(name));
    throw place == nullptr ? text.error(fault) : text.error_at(place, fault);
  }
}

std::string shown_path(const std::filesystem::path& path) {
  return path == "-" ? "standard input" : printable(path.string());
}

std::string network_name(const std::filesystem::path& path) {
  if (path == "-") return "stdin";
  std::filesystem::path file = without_compressor(path.filename());
  if (has_extension(file,
                    ".txt .csv .tsv .tab .dat .edges .edgelist .adjlist .el .net .paj .gml .graphml .gexf .xml .mtx "
                    ".graph .metis .mat")) {
    file.replace_extension();
  }
  const std::string name = file.string();
  return name.starts_with("out.") && name.size() > 4 ? name.substr(4) : name;
}

}  // namespace kith
