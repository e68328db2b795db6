#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "document.hpp"
#include "escaping/escape.hpp"

namespace kith::report {
namespace {

// What the text block of LaTeX's article class holds in \footnotesize.
constexpr std::size_t line_letters = 76;
constexpr std::size_t page_rows = 42;
constexpr std::size_t longest_name = 32;
// LaTeX stops if too many wait for a page.
constexpr int most_waiting_floats = 5;

std::string markdown_cell(const Cell& cell) {
  std::string text = markdown_text(cell.text);
  if (cell.bold) text = "**" + text + "**";
  if (!cell.spread.empty()) text += " ± " + cell.spread;
  if (!cell.remark.empty()) text += " (" + markdown_text(cell.remark) + ")";
  return cell.marks.empty() ? text : text + " " + cell.marks;
}

// Marks take no width, so that the numbers of a column stay in line.
std::string latex_cell(const Cell& cell, bool is_number) {
  std::string text = latex_text(shortened(cell.text, longest_name));
  if (cell.bold) text = "\\textbf{" + text + "}";
  if (!cell.spread.empty()) text += "\\,$\\pm$\\," + cell.spread;
  if (!cell.remark.empty()) text += " (" + latex_text(cell.remark) + ")";
  if (cell.marks.empty()) return text;
  const std::string marks = "\\textsuperscript{" + latex_text(cell.marks) + "}";
  return is_number ? text + "\\rlap{" + marks + "}" : text + marks;
}

// A head goes on several lines, since a setting is wider than a number.
std::vector<std::string> head_lines(const std::string& head) {
  const std::string brief = shortened(head, 2 * longest_name);
  std::vector<std::string> lines;
  for (const std::string_view word : words(brief)) lines.push_back(shortened(word, longest_name));
  return lines;
}

std::string latex_head(const Table& table, std::size_t column) {
  std::vector<std::string> lines = head_lines(table.heads[column]);
  for (std::string& line : lines) line = latex_text(line);
  if (lines.size() < 2) return joined(lines);
  return fmt::format(R"(\begin{{tabular}}[b]{{@{{}}{}@{{}}}}{}\end{{tabular}})", table.align(column) == 'r' ? 'r' : 'l',
                     joined(lines, R"(\\)"));
}

std::size_t column_letters(const Table& table, std::size_t column) {
  std::size_t most = 0;
  for (const std::string& line : head_lines(table.heads[column])) most = std::max(most, letter_count(line));
  for (const std::vector<Cell>& row : table.rows) {
    const Cell& cell = row[column];
    most = std::max(
        most, std::min(letter_count(cell.text), longest_name) + (cell.spread.empty() ? 0 : cell.spread.size() + 1));
  }
  return most + 2;
}

// Each group begins with the column of the rows' heads.
std::vector<std::vector<std::size_t>> column_groups(const Table& table) {
  std::vector<std::vector<std::size_t>> groups;
  std::size_t used = line_letters;
  for (std::size_t column = 1; column < table.heads.size(); ++column) {
    const std::size_t letters = column_letters(table, column);
    if (used + letters > line_letters) {
      groups.push_back({0});
      used = column_letters(table, 0);
    }
    groups.back().push_back(column);
    used += letters;
  }
  return groups;
}

std::string tabular(const Table& table, std::span<const std::size_t> columns, std::span<const std::vector<Cell>> rows) {
  std::string alignment;
  std::vector<std::string> cells;
  for (const std::size_t column : columns) {
    alignment += table.align(column) == 'r' ? 'r' : 'l';
    cells.push_back(latex_head(table, column));
  }
  std::string text =
      fmt::format("\\begin{{tabular}}{{{}}}\n\\toprule\n{} \\\\\n\\midrule\n", alignment, joined(cells, " & "));
  for (const std::vector<Cell>& row : rows) {
    cells.clear();
    for (const std::size_t column : columns) cells.push_back(latex_cell(row[column], table.align(column) == 'r'));
    text += joined(cells, " & ") + " \\\\\n";
  }
  return text + "\\bottomrule\n\\end{tabular}\n";
}

}  // namespace

std::string markdown_of(const Table& table) {
  std::string text;
  for (const std::string& head : table.heads) text += "| " + markdown_text(head) + " ";
  text += "|\n";
  for (std::size_t column = 0; column < table.heads.size(); ++column)
    text += table.align(column) == 'r' ? "|--:" : "|---";
  text += "|\n";
  for (const std::vector<Cell>& row : table.rows) {
    for (const Cell& cell : row) text += "| " + markdown_cell(cell) + " ";
    text += "|\n";
  }
  return text + "\n" + markdown_text(table.caption) + "\n";
}

std::string latex_of(const Table& table) {
  std::string text = "% Needs \\usepackage{booktabs}.\n";
  std::string caption = fmt::format("\\caption{{{}}}\n\\label{{tab:{}}}\n", latex_text(table.caption), table.name);
  const std::span rows(table.rows);
  int floats = 0;
  for (const std::vector<std::size_t>& columns : column_groups(table)) {
    for (std::size_t first = 0; first < rows.size(); first += page_rows) {
      text += fmt::format(
          "\\begin{{table}}[!htbp]\n\\centering\\footnotesize\\setlength{{\\tabcolsep}}{{4pt}}\n{}\\smallskip\n{}\\end{"
          "{table}}\n",
          caption, tabular(table, columns, rows.subspan(first, std::min(page_rows, rows.size() - first))));
      caption = fmt::format("Table~\\ref{{tab:{}}}, continued.\\par\n", table.name);
      if (++floats % most_waiting_floats == 0) text += "\\clearpage\n";
    }
  }
  return text;
}

}  // namespace kith::report
