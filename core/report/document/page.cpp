#include <kainjow/mustache.hpp>

#include "document.hpp"
#include "escaping/escape.hpp"

namespace kith::report {
namespace {

using Data = kainjow::mustache::data;
using Object = kainjow::mustache::object;

constexpr const char* page_template =
#include "page_template.inc"
    ;

// To Mustache an empty text is true, and a name that an object lacks is looked for in those around it.
Data unless_empty(const std::string& text) { return text.empty() ? Data(false) : Data(text); }

template <class Items, class Convert>
Data list_of(const Items& items, Convert&& convert) {
  Data list(Data::type::list);
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

Data table_data(const Table& table) {
  const auto row_data = [&](const std::vector<Cell>& row) {
    std::size_t column = 0;
    const auto cell_data = [&](const Cell& cell) {
      Object data{{"text", cell.text},
                  {"spread", unless_empty(cell.spread)},
                  {"marks", unless_empty(cell.marks)},
                  {"note", unless_empty(cell.note)},
                  {"remark", unless_empty(cell.remark)},
                  {"bold", cell.bold},
                  {"tag", column == 0 ? "th" : "td"},
                  {"align", std::string(1, table.align(column))}};
      ++column;
      return data;
    };
    return Object{{"cells", list_of(row, cell_data)}};
  };
  std::vector<Cell> heads;
  for (const std::string& head : table.heads) heads.push_back({head});
  return Object{{"caption", unless_empty(table.caption)},
                {"name", unless_empty(table.name)},
                {"wide", table.heads.size() > 8},
                {"heads", row_data(heads)},
                {"rows", list_of(table.rows, row_data)}};
}

Data figure_data(const Figure& figure) {
  const auto svg = [](const Drawing& drawing) { return drawing.svg(); };
  return Object{{"caption", figure.caption},
                {"name", unless_empty(figure.name)},
                {"single", figure.panels.size() == 1},
                {"legend", list_of(figure.legend, svg)},
                {"panels", list_of(figure.panels, svg)}};
}

Data block_data(const Block& block) {
  return Object{{"heading", unless_empty(block.heading)},
                {"paragraphs", list_of(block.paragraphs, [](const std::string& text) { return text; })},
                {"fold", unless_empty(block.fold)},
                {"table", block.table ? table_data(*block.table) : Data(false)},
                {"figure", block.figure ? figure_data(*block.figure) : Data(false)}};
}

}  // namespace

std::string html_of(const Document& document) {
  int number = 0;
  const auto section_data = [&](const Section& section) {
    return Object{{"title", section.title},
                  {"id", std::to_string(++number) + "-" + file_stem(section.title)},
                  {"blocks", list_of(section.blocks, block_data)}};
  };
  kainjow::mustache::mustache page(page_template);
  page.set_custom_escape([](const std::string& text) { return xml_text(text); });
  return page.render(Object{{"title", document.title},
                            {"subtitle", document.subtitle},
                            {"sections", list_of(document.sections, section_data)}});
}

}  // namespace kith::report
