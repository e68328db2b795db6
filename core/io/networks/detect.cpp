// Contents decide the format. The extension counts only where they cannot: METIS and SIF look like any table.
#include <kith/runtime/text.hpp>

#include <algorithm>
#include <cstring>
#include <set>

#include "detect.hpp"
#include "rows/cells.hpp"
#include "rows/sample.hpp"

namespace kith {
namespace {

// The start of the text in lower case, less its comment lines.
std::string opening_of(const Text& text) {
  std::string opening;
  for (std::string_view rest = text.bytes.substr(0, 1U << 20U); !rest.empty() && opening.size() < 2000;) {
    const std::size_t end = std::min(rest.find('\n'), rest.size() - 1);
    const std::string_view line = trimmed(rest.substr(0, end + 1));
    if (!line.empty() && line[0] != '%' && line[0] != '#') opening += lower_case(line.substr(0, 2000)) + '\n';
    rest.remove_prefix(end + 1);
  }
  return opening;
}

bool starts_with_any(std::string_view text, std::string_view starts) {
  return std::ranges::any_of(words(starts), [text](std::string_view start) { return text.starts_with(start); });
}

bool is_gml(std::string_view opening) {
  if (!starts_with_any(opening, "graph creator version comment")) return false;
  for (std::size_t at = opening.find("graph"); at != std::string_view::npos; at = opening.find("graph", at + 1)) {
    if (trimmed(opening.substr(at + 5)).starts_with('[')) return true;
  }
  return false;
}

// Version 4 has no signature. It begins with five small numbers: a type, a size, a flag and the length of a name.
bool is_matlab_4(std::string_view bytes) {
  std::array<std::uint32_t, 5> head{};
  if (bytes.size() <= sizeof head) return false;
  std::memcpy(head.data(), bytes.data(), sizeof head);
  if (head[0] > 0xFFFF)
    std::ranges::transform(head, head.begin(), [](std::uint32_t word) { return __builtin_bswap32(word); });
  return head[0] <= 4052 && head[3] <= 1 && head[4] >= 2 && head[4] <= 64;
}

// "# node", and below it a row for each neighbour, with perhaps a weight. The nodes are each other's neighbours.
bool is_lgl(const Text& text) {
  std::set<std::string_view> heads, neighbours;
  std::string_view head;
  for (const std::string_view line : words(text.bytes.substr(0, 20'000), "\r\n")) {
    const std::vector<std::string_view> fields = words(line);
    if (fields.empty() || line.data() + line.size() == text.bytes.data() + 20'000) continue;
    if (fields.size() == 2 && fields[0] == "#") {
      heads.insert(head = fields[1]);
    } else if (head.empty() || fields[0] == head || fields.size() > 2 ||
               (fields.size() == 2 && !parse_number(fields[1]))) {
      return false;
    } else {
      neighbours.insert(fields[0]);
    }
  }
  return heads.size() > 1 &&
         std::ranges::any_of(heads, [&](std::string_view node) { return neighbours.contains(node); });
}

// A node and its degree, and then a row for each neighbour with its attributes in braces.
bool is_multiline_adjacency_list(std::string_view opening) {
  for (const std::string_view line : words(opening, "\n")) {
    const std::vector<std::string_view> fields = words(line, " \t,;|");
    if (fields.size() >= 2 && fields[1][0] == '{') return line.data() != opening.data();
    if (fields.size() != 2 || !is_digits(fields[1])) break;
  }
  return false;
}

void refuse_foreign(const Text& text, std::string_view opening, const std::string& extension) {
  const std::string_view first_line = opening.substr(0, opening.find('\n'));
  const auto refuse = [&](const std::string& format) {
    throw text.error("is " + format + ", which Kith does not read; export the network as CSV or GraphML");
  };
  using namespace std::string_view_literals;
  for (const auto& [signature, format] : {std::pair{"ARROW1\0"sv, "Arrow or Feather"},
                                          {"\x93NUMPY"sv, "a NumPy array"},
                                          {"\x89HDF"sv, "HDF5"},
                                          {"\xD0\xCF\x11\xE0"sv, "an old Excel workbook"},
                                          {"SQLite format 3\0"sv, "an SQLite database"}}) {
    if (text.bytes.starts_with(signature)) refuse(format);
  }
  if (text.bytes.starts_with("PAR1") && text.bytes.find('\0') != std::string_view::npos) refuse("Parquet");
  if (is_matlab_4(text.bytes))
    throw text.error(
        "is in the format of MATLAB 4, which Kith does not read; save it again with save(file, 'A', '-v7')");
  if (extension == ".lgl" || (trimmed(text.bytes.substr(0, 100)).starts_with("# ") && is_lgl(text))) refuse("LGL");
  if (is_multiline_adjacency_list(opening)) refuse("NetworkX's multiline adjacency list");
  if (starts_with_any(opening, "{\" [{ [[ [\"") || first_line == "{" || first_line == "[") refuse("JSON");
  if (starts_with_any(opening, "digraph graph strict") && opening.substr(0, 200).find('{') != std::string_view::npos &&
      (opening.find("->") != std::string_view::npos || opening.find("--") != std::string_view::npos)) {
    refuse("Graphviz DOT");
  }
  if (opening.starts_with("nodedef>")) refuse("GDF");
  if (first_line == "dl" || first_line.starts_with("dl n=") || first_line.starts_with("dl n =")) refuse("UCINET DL");
  if (opening.starts_with("p edge ") || opening.starts_with("p sp ") ||
      opening.find("\np edge ") != std::string_view::npos || opening.find("\np sp ") != std::string_view::npos) {
    refuse("DIMACS");
  }
  if (opening.starts_with("version https://git-lfs"))
    throw text.error("is a Git LFS pointer; get the real file with `git lfs pull`");
}

}  // namespace

std::string detect_format(const Text& text, const std::string& extension) {
  if (text.bytes.starts_with("MATLAB ") && text.bytes.substr(0, 30).find("MAT-file") != std::string_view::npos)
    return "mat";
  const std::string banner = lower_case(trimmed(text.bytes.substr(0, 200)));
  if (starts_with_any(banner, "%%matrixmarket %matrixmarket")) return "mtx";
  const std::string opening = opening_of(text);
  if (starts_with_any(opening, "<?xml <!-- <!doctype <graphml <gexf <html")) return "graphml";
  if (starts_with_any(opening, "*vertices *network *partition *vector *permutation *cluster *edges *arcs"))
    return "pajek";
  if (is_gml(opening)) return "gml";
  refuse_foreign(text, opening, extension);
  if (extension == ".graphml" || extension == ".gexf") return "graphml";
  if (extension == ".gml" || extension == ".mtx" || extension == ".adjlist" || extension == ".metis" ||
      extension == ".sif")
    return extension.substr(1);
  return extension == ".graph" ? "metis" : "edges";
}

}  // namespace kith
