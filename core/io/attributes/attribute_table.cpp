// A wide table has a row for each node, and a column for each attribute. A long one has a row for each value: a node,
// an attribute, and perhaps the value. Each category and each word becomes a column of its own.
#include "attribute_table.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "attribute_cells.hpp"
#include "row_builder.hpp"
#include "rows/cells.hpp"
#include "rows/sample.hpp"

namespace kith {
namespace {

bool is_among(std::string_view name, std::string_view list) {
  return std::ranges::count(words(list), lower_case(name)) > 0;
}

class AttributeReader {
 public:
  AttributeReader(const Text& text, const AttributeHints& hints, const Resources& resources)
      : text_(text), hints_(hints), resources_(resources), sample_(take_sample(text)), data_(text.end()) {}

  AttributeTable read() && {
    find_header();
    if (values_.empty()) return std::move(table_);
    is_long() ? read_long() : read_wide();
    require_attributes_fit(text_, table_.rows.width, 0, resources_);
    table_.column_names = std::make_shared<const std::vector<std::string>>(std::move(column_names_));
    return std::move(table_);
  }

 private:
  void find_header() {
    std::span<const Sample::Row> rows = sample_.rows;
    // A title fills one cell. word2vec's first line counts the vectors and their length.
    while (rows.size() > 1 && rows[0].filled() < 2 && !hints_.is_node(rows[0].field(0)) && !rows[0].field(0).empty())
      rows = rows.subspan(1);
    if (rows.size() > 1 && rows[0].fields.size() == 2 && is_digits(rows[0].field(0)) && sample_.dialect.spaced() &&
        rows[1].fields.size() > 2 && is_digits(rows[0].field(1))) {
      promised_ = rows[0].fields;
      rows = rows.subspan(1);
    }
    if (rows.empty()) return;
    const Fields& first = rows[0].fields;
    const bool all_numbers = std::all_of(first.begin() + 1, first.end(), looks_like_number);
    const bool has_header = promised_.empty() && !hints_.is_node(node_name(first[0])) && !is_digits(first[0]) &&
                            (!all_numbers || first[0].empty() || is_column_word(first[0]));
    if (has_header) header_ = first;
    if (rows.size() > (has_header ? 1 : 0)) data_ = rows[has_header ? 1 : 0].start;
    width_ = has_header || hints_.are_vectors ? first.size() : width_of(rows);
    if (!promised_.empty())
      width_ = static_cast<std::size_t>(std::min<double>(cell_number(promised_[1]), max_attribute_columns)) + 1;

    // pandas and R number the rows in a first column that has no name.
    const bool looks_like_numbered = has_header && (first[0].empty() || first[0].starts_with("Unnamed: "));
    if (looks_like_numbered && first.size() > 2 && is_among(first[1], "node id name node_id")) node_column_ = 1;
    if (const std::optional<std::size_t> named = column_named(header_, "node")) node_column_ = *named;
    if (hints_.has_sides) side_column_ = column_named(header_, "side");
    for (std::size_t column = looks_like_numbered ? 1 : 0; column < width_; ++column) {
      if (column != node_column_ && column != side_column_) values_.push_back(column);
    }
    if (has_header) table_.node_column = first[node_column_];
  }

  void for_rows(const std::function<void(const Records&)>& take) const {
    Records records(text_, data_, text_.end(), sample_.dialect);
    while (records.next()) {
      resources_.stop_if_cancelled();
      try {
        take(records);
      } catch (const Error& error) {
        if (error.status() != KITH_INVALID) throw;
        throw text_.error_at(records.start(), error.what());
      }
    }
  }

  // If so, it leaves in `values_` the column of attributes, and that of their values if there is one.
  bool is_long() {
    const auto named = [&](std::string_view names) {
      return std::ranges::find_if(values_,
                                  [&](std::size_t of) { return !header_.empty() && is_among(header_[of], names); });
    };
    const auto attribute = named("attribute feature key variable property term word tag");
    const auto value = named("value count weight");
    if (attribute != values_.end() && value != values_.end() &&
        (values_.size() == 2 || is_among(header_[*value], "value"))) {
      values_ = {*attribute, *value};
      return true;
    }
    if (values_.size() > 2 || !promised_.empty()) return false;
    if (attribute == values_.begin()) return true;
    // A few repeated nodes are slips in a wide table.
    NameTable seen;
    std::size_t rows = 0;
    for_rows([&](const Records& records) {
      ++rows;
      seen.intern(key_of(records));
    });
    return 4 * seen.text_count() < 3 * rows;
  }

  // Never a number, so that each new one is the next text of a NameTable. It is valid until the next.
  std::string_view key_of(std::string_view first, std::string_view second) {
    key_.assign(first).push_back('\n');
    return key_.append(second);
  }
  std::string_view key_of(const Records& records) {
    return key_of(records.field(node_column_), side_column_ ? records.field(*side_column_) : "");
  }

  Node row_of(const Records& records) {
    const std::string_view name = node_name(records.field(node_column_));
    if (name.empty()) throw invalid("the row has no node; complete the row or delete it");
    if (records.fields().size() > width_ && !hints_.are_vectors) {
      throw invalid(
          fmt::format("the row has {} fields, and the table {}; put text that holds the separator in double quotes",
                      records.fields().size(), width_));
    }
    const Node row = nodes_.intern(key_of(records)) - NameTable::first_text;
    if (row < table_.names.size()) return row;
    table_.names.emplace_back(name);
    if (!side_column_) return row;
    const std::string_view side = records.field(*side_column_);
    if (side != "1" && side != "2") throw invalid(fmt::format("the side must be 1 or 2, not {}", quote(side)));
    table_.sides.push_back(side == "1" ? 0 : 1);
    return row;
  }

  // After the `first` columns of numbers. A new one is called name().
  template <class Name>
  Node column_of(std::string_view attribute, std::string_view value, std::size_t first, const Name& name) {
    const Node column = static_cast<Node>(first) + columns_.intern(key_of(attribute, value)) - NameTable::first_text;
    if (column == table_.rows.width) column_names_.push_back(name());
    table_.rows.width = std::max(table_.rows.width, column + 1);
    return column;
  }

  std::string heading(std::size_t place) const {
    return header_.empty() ? "column " + std::to_string(values_[place] + 1) : header_[values_[place]];
  }

  void read_long() {
    std::vector<Entry> entries;
    for_rows([&](const Records& records) {
      const Node row = row_of(records);
      const std::string attribute = folded(records.field(values_[0]));
      const std::string_view value = values_.size() == 1 ? "1" : records.field(values_[1]);
      if (attribute.empty() || is_missing(value)) return;
      const bool is_numeric = value == "1" || hints_.are_vectors || looks_like_number(value);
      const Node column = column_of(attribute, is_numeric ? "" : folded(value), 0,
                                    [&] { return is_numeric ? attribute : fmt::format("{}={}", attribute, value); });
      entries.push_back({row, column, is_numeric ? cell_number(value) : 1});
      if (entries.size() % 65'536 == 0)
        require_attributes_fit(text_, table_.rows.width, static_cast<double>(entries.size()), resources_);
    });
    append_rows(entries, static_cast<Node>(table_.names.size()), table_.rows, text_);
    table_.how = "a long table of " + counted(table_.rows.width, "attribute");
  }

  void read_wide() {
    require_attributes_fit(text_, static_cast<double>(values_.size()), 4 * static_cast<double>(values_.size()),
                           resources_);
    std::vector<ColumnSurvey> surveys(values_.size());
    std::size_t rows = 0;
    if (!hints_.are_vectors) {
      for_rows([&](const Records& records) {
        ++rows;
        for (std::size_t i = 0; i < values_.size() && values_[i] < records.fields().size(); ++i)
          surveys[i].add(records.field(values_[i]));
      });
    }
    table_.rows.width = static_cast<Node>(values_.size());
    for (std::size_t place = 0; place < values_.size(); ++place) column_names_.push_back(heading(place));
    std::vector<Entry> entries;
    for_rows([&](const Records& records) {
      if (row_of(records) < table_.rows.size())
        throw invalid(
            fmt::format("the node {} has a row further up; give each node one", quote(records.field(node_column_))));
      if (hints_.are_vectors && records.fields().size() != width_) {
        throw invalid(fmt::format("this vector has {}, and the file's are of length {}; give all the same length",
                                  counted(records.fields().size() + values_.size() -
                                              std::min(width_, records.fields().size() + values_.size()),
                                          "value"),
                                  values_.size()));
      }
      entries.clear();
      const bool is_blank = std::ranges::all_of(values_, [&](std::size_t of) { return is_missing(records.field(of)); });
      for (Node i = 0; i < values_.size() && (!is_blank || hints_.are_vectors); ++i)
        add_cell(records.field(values_[i]), i, surveys[i], rows, entries);
      append_rows(entries, 1, table_.rows, text_);
      if (table_.rows.size() % 256 == 0)
        require_attributes_fit(text_, table_.rows.width, static_cast<double>(table_.rows.values.size()), resources_);
    });
    if (!promised_.empty() && promised_[0] != std::to_string(table_.rows.size()))
      throw text_.error(
          fmt::format("promises {} vectors, and has {}; it may be cut short", promised_[0], table_.rows.size()));
    describe(surveys);
  }

  void add_cell(std::string_view cell, Node place, const ColumnSurvey& survey, std::size_t rows,
                std::vector<Entry>& entries) {
    const ColumnSurvey::Kind kind = survey.kind();
    if (!hints_.are_vectors && is_missing(cell)) {
      if (kind == ColumnSurvey::Kind::numbers) entries.push_back({0, place, survey.value_of_gap(rows)});
    } else if (kind == ColumnSurvey::Kind::numbers) {
      entries.push_back({0, place, cell_number(cell)});
    } else if (kind == ColumnSurvey::Kind::categories) {
      const auto name = [&] { return fmt::format("{}={}", heading(place), cell); };
      entries.push_back({0, column_of(std::to_string(place), folded(cell), values_.size(), name), 1});
    } else {
      const std::string text = folded(cell);
      for (const std::string_view word : words(text, " \t\r\n!\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~"))
        entries.push_back(
            {0, column_of(std::to_string(place), word, values_.size(), [&] { return std::string(word); }), 1});
    }
  }

  void describe(std::span<const ColumnSurvey> surveys) {
    std::array<std::vector<std::string>, 3> of_kind;
    for (std::size_t i = 0; i < surveys.size(); ++i) {
      of_kind.at(static_cast<std::size_t>(surveys[i].kind()))
          .push_back(header_.empty() ? std::to_string(values_[i] + 1) : header_[values_[i]]);
    }
    std::vector<std::string> phrases;
    if (!of_kind[0].empty()) phrases.push_back(counted(of_kind[0].size(), "column") + " of numbers");
    if (!of_kind[1].empty()) phrases.push_back("categories in " + quote_all(of_kind[1], 5));
    if (!of_kind[2].empty()) phrases.push_back("text in " + quote_all(of_kind[2], 5));
    table_.how = joined(phrases);
  }

  const Text& text_;
  const AttributeHints& hints_;
  const Resources& resources_;
  Sample sample_;
  const char* data_;
  Fields header_, promised_;
  std::size_t width_ = 0, node_column_ = 0;
  std::optional<std::size_t> side_column_;
  std::vector<std::size_t> values_;  // the other columns
  NameTable nodes_, columns_;
  std::vector<std::string> column_names_;
  std::string key_;
  AttributeTable table_;
};

}  // namespace

AttributeTable read_attribute_table(const Text& text, const AttributeHints& hints, const Resources& resources) {
  return AttributeReader(text, hints, resources).read();
}

}  // namespace kith
