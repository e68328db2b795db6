#include <kith/io/table_writer.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "csv_rows.hpp"

namespace kith {
namespace {

void append_json(std::string& out, std::string_view text) {
  const auto plain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
  if (std::ranges::all_of(text, plain)) {
    out.append(1, '"').append(text).append(1, '"');
  } else {
    out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
}

// The columns that the text takes on a terminal, which fmt knows and shows only by how it pads.
std::size_t display_width(const std::string& text) {
  const std::size_t field = 2 * text.size();
  return field + text.size() - fmt::format("{:<{}}", text, field).size();
}

}  // namespace

TableWriter::TableWriter(TableFormat format, std::vector<std::string> columns, Output output)
    : format_(format), columns_(std::move(columns)), output_(std::move(output)), widths_(columns_.size()) {
  if (format_ == TableFormat::json) return;
  for (const std::string& column : columns_) text(column);
}

void TableWriter::begin_cell() {
  if (format_ == TableFormat::csv && column_ > 0) buffer_ += ',';
  if (format_ != TableFormat::json) return;
  buffer_ += column_ > 0 ? ", " : any_row_ ? ",\n  {" : "[\n  {";
  append_json(buffer_, columns_[column_]);
  buffer_ += ": ";
}

void TableWriter::end_cell() {
  if (++column_ < columns_.size()) return;
  column_ = 0;
  any_row_ = true;
  if (format_ != TableFormat::aligned) buffer_ += format_ == TableFormat::csv ? '\n' : '}';
  if (waiting_.size() >= 1000 * columns_.size()) align_waiting_rows();
  if (buffer_.size() < 1U << 16U) return;
  output_(buffer_);
  buffer_.clear();
}

TableWriter& TableWriter::text(std::string_view value) {
  begin_cell();
  if (format_ == TableFormat::csv) append_csv(buffer_, value);
  if (format_ == TableFormat::json) append_json(buffer_, value);
  if (format_ == TableFormat::aligned) waiting_.push_back({printable(value), false});
  end_cell();
  return *this;
}

TableWriter& TableWriter::number(double value) {
  begin_cell();
  if (format_ == TableFormat::aligned) {
    const bool whole = value == std::floor(value) && std::abs(value) < 1e15;
    waiting_.push_back({std::isnan(value) ? "-" : whole ? format_number(value) : fmt::format("{:.6g}", value), true});
  } else if (!std::isnan(value)) {
    buffer_ += format_number(value);
  } else if (format_ == TableFormat::json) {
    buffer_ += "null";
  }
  end_cell();
  return *this;
}

void TableWriter::pair_rows(const Nodes& nodes, std::span<const Pair> pairs,
                            std::span<const std::span<const double>> columns, const Resources& resources) {
  if (format_ != TableFormat::csv) {
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      resources.stop_if_cancelled();
      text(nodes.name(pairs[i].source)).text(nodes.name(pairs[i].target));
      for (const std::span<const double> column : columns) number(column[i]);
    }
    return;
  }
  output_(std::exchange(buffer_, {}));
  std::size_t longest_name = 32;
  for (NameTable::Key key = NameTable::first_text; key - NameTable::first_text < nodes.names().text_count(); ++key)
    longest_name = std::max(longest_name, nodes.names().text(key).size());
  const std::size_t piece = 16'384 * 32 / longest_name;
  pieces_.resize(8 * std::size_t{resources.threads});
  std::vector<std::unique_ptr<RecentNumbers>> numbers(resources.threads);
  for (std::size_t first = 0; first < pairs.size(); first += piece * pieces_.size()) {
    const std::size_t count = std::min(piece * pieces_.size(), pairs.size() - first);
    parallel_pieces(resources, count, piece, [&](std::uint64_t begin, std::uint64_t end, unsigned worker) {
      if (!numbers[worker]) numbers[worker] = std::make_unique<RecentNumbers>();
      format_csv_rows(nodes, pairs, columns, first + begin, first + end, *numbers[worker], pieces_[begin / piece]);
    });
    for (std::size_t i = 0; i * piece < count; ++i) output_({pieces_[i].data(), pieces_[i].size()});
  }
}

void TableWriter::align_waiting_rows() {
  const std::size_t count = columns_.size();
  for (std::size_t i = 0; i < waiting_.size(); ++i) {
    widths_[i % count] = std::max(widths_[i % count], display_width(waiting_[i].text));
  }
  for (std::size_t i = 0; i < waiting_.size(); ++i) {
    const std::size_t column = i % count;
    const bool to_the_right = waiting_[waiting_.size() - count + column].is_number;
    const std::size_t padding = widths_[column] - display_width(waiting_[i].text);
    buffer_.append(to_the_right ? padding : 0, ' ')
        .append(waiting_[i].text)
        .append(to_the_right ? 2 : padding + 2, ' ');
    if (column + 1 < count) continue;
    buffer_.erase(buffer_.find_last_not_of(' ') + 1);
    buffer_ += '\n';
  }
  waiting_.clear();
}

void TableWriter::finish() {
  if (format_ == TableFormat::aligned) align_waiting_rows();
  if (format_ == TableFormat::json) buffer_ += any_row_ ? "\n]\n" : "[]\n";
  output_(buffer_);
  buffer_.clear();
}

void write_edges(const Nodes& nodes, std::span<const Pair> edges, TableFormat format, const Output& output,
                 const Resources& resources, std::span<const double> weights, std::span<const double> times) {
  if (nodes.bipartite() && !nodes.directed() && format == TableFormat::csv) output("% bip\n");
  std::vector<std::string> names{"source", "target"};
  std::vector<std::span<const double>> columns;
  for (const auto& [name, column] : {std::pair("weight", weights), std::pair("time", times)}) {
    if (column.empty()) continue;
    names.emplace_back(name);
    columns.push_back(column);
  }
  TableWriter table(format, names, output);
  table.pair_rows(nodes, edges, columns, resources);
  // A row of weight 0 is no edge, so weights that add up to 0 are written as two that do.
  for (std::size_t edge = 0; edge < weights.size(); ++edge) {
    if (weights[edge] != 0) continue;
    for (const double weight : {1, -1}) {
      table.text(nodes.name(edges[edge].source)).text(nodes.name(edges[edge].target)).number(weight);
      if (!times.empty()) table.number(times[edge]);
    }
  }
  table.finish();
}

void write_nodes(const Nodes& nodes, const Output& output) {
  const bool has_sides = nodes.bipartite() && !nodes.directed();
  std::vector<std::string> columns{"node"};
  if (has_sides) columns.emplace_back("side");
  TableWriter table(TableFormat::csv, columns, output);
  for (Node x = 0; x < nodes.distinct(); ++x) {
    table.text(nodes.name(x));
    if (has_sides) table.number(x < nodes.first_side() ? 1 : 2);
  }
  table.finish();
}

}  // namespace kith
