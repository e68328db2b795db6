// Contents decide the format. The extension counts only where they cannot: METIS looks like any table of numbers.
#include <kith/runtime/text.hpp>

#include <algorithm>

#include "formats.hpp"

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

void refuse_foreign(const Text& text, std::string_view opening) {
  const std::string_view first_line = opening.substr(0, opening.find('\n'));
  const auto refuse = [&](const std::string& format) {
    throw text.error("is " + format + ", which Kith does not read; export the network as CSV or GraphML");
  };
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
  refuse_foreign(text, opening);
  if (extension == ".graphml" || extension == ".gexf") return "graphml";
  if (extension == ".gml" || extension == ".mtx" || extension == ".adjlist" || extension == ".metis")
    return extension.substr(1);
  return extension == ".graph" ? "metis" : "edges";
}

}  // namespace kith
