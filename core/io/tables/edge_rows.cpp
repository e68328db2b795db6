#include "edge_rows.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "missing_nodes.hpp"
#include "pair_queue.hpp"
#include "plain_rows.hpp"
#include "rows/times.hpp"

namespace kith {
namespace {

// What a column has held: an example of false, of true, and of any other value.
using TruthExamples = std::array<std::string, 3>;

// Reads one part of a table.
class alignas(64) RowReader {
 public:
  RowReader(const Layout& layout, const RowPlan& plan, const ReadOptions& options)
      : layout_(layout),
        plan_(plan),
        options_(options),
        has_text_extras_(layout.has_text_extras()),
        is_numbered_(layout.is_numbered()),
        missing_(options, layout.has_header() && layout.text.line_from(layout.top).find('"') == std::string_view::npos),
        truths_(plan.truth_columns.size()) {
    if (plan.time_column && *plan.time_column < layout.columns.size())
      day_order_ = day_order_of(layout.columns[*plan.time_column].values);
    // PlainRows passes over the rows that are like the first.
    if (!truths_.empty() && plan.filters.empty()) note_truth(0, layout.rows[0].field(plan.truth_columns[0]));
  }

  NamedPairs& listed() { return rows_.listed; }
  TimeCells& times() { return times_; }

  void read(const PlainRows& plain, std::string_view part, double parts, const Resources& resources) {
    const char* const end = part.data() + part.size();
    Records records(layout_.text, part.data(), end, layout_.dialect);
    PairQueue queue;
    for (std::uint64_t count = 0;; ++count) {
      records.move_to(plain.take(records.position(), end, rows_.listed, times_));
      const bool more = records.next();
      for (const std::string_view comment : records.comments()) check_comment(comment);
      rows_.comments += records.comments().size();
      if (!more) return queue.flush(rows_.listed);
      try {
        take_row(records, queue);
      } catch (const Error& error) {
        throw layout_.text.error_at(records.start(), error.what());
      }
      if (count % 1024 != 0) continue;
      resources.stop_if_cancelled();
      // A table of names grows by doubling, and each part has its own.
      const NamedPairs& listed = rows_.listed;
      const auto own =
          static_cast<double>(3 * listed.names.bytes() + 16 * (listed.pairs.size() + listed.filtered.size()) +
                              16 * listed.weights.size() + 48 * times_.size());
      require_memory(static_cast<double>(layout_.text.bytes.size()) + parts * own, resources.memory, layout_.text.name);
    }
  }

  void append(RowReader&& later, const Resources& resources) {
    rows_.listed.append(std::move(later.rows_.listed), resources);
    rows_.filtered += later.rows_.filtered;
    rows_.unnamed += later.rows_.unnamed;
    rows_.comments += later.rows_.comments;
    missing_.append(later.missing_);
    times_.append(later.times_);
    rows_.weight_cells.append(later.rows_.weight_cells);
    for (std::size_t i = 0; i < truths_.size(); ++i) {
      for (const std::string& example : later.truths_[i]) note_truth(i, example);
    }
  }

  EdgeRows finish() && {
    missing_.ask(layout_.text);
    rows_.listed.times = times_.finish(layout_.text);
    for (std::size_t i = 0; i < truths_.size(); ++i) {
      const auto& [no, yes, other] = truths_[i];
      if (!no.empty() && !yes.empty() && other.empty())
        rows_.truth_columns.push_back({plan_.truth_columns[i], {no, yes}});
    }
    return std::move(rows_);
  }

 private:
  void check_comment(std::string_view comment) const {
    if (layout_.dialect.spaced() || is_numbered_ || comment.size() < 2 || comment[1] == ' ' || comment[1] == comment[0])
      return;
    const std::size_t separator = comment.find(layout_.dialect.separator);
    if (separator == std::string_view::npos || separator == 1) return;
    if (layout_.header.commented && trimmed(comment.substr(1, separator - 1)) == layout_.name_of(0)) return;
    throw layout_.text.error_at(
        comment.data(),
        fmt::format("{} may be a node or begin a comment; put a name in double quotes, or a space after the {}",
                    quote(comment.substr(0, separator)), comment[0]));
  }

  void check_width(std::span<const std::string_view> fields) const {
    const bool named = layout_.has_header();
    const std::size_t first_extra = named || has_text_extras_ ? layout_.width : layout_.nodes[1] + 1;
    if (fields.size() <= first_extra || ((!named || layout_.outgrows_header) && !layout_.guessed)) return;
    const auto is_value = [](std::string_view cell) { return is_quantity(cell) || is_missing(cell) || is_date(cell); };
    // A space may part a date from its time, and a list with no header may give only some edges a weight.
    const bool tolerant = !named || (layout_.dialect.spaced() && layout_.width > 2);
    if (tolerant && std::ranges::all_of(fields.subspan(first_extra), is_value)) return;
    throw invalid(fmt::format(
        "the row has {} fields and does not fit the {}; put a name that holds the separator in double quotes{}",
        fields.size(), named ? fmt::format("header's {}", layout_.width) : "rows above",
        named ? "" : ", or choose the nodes with `columns`"));
  }

  void refuse_other_separator(const Records& records) const {
    if (words(records.field(0), " \t,;|").size() < 2 ||
        layout_.text.line_from(records.start()).find(layout_.dialect.separator) != std::string_view::npos)
      return;
    throw invalid(fmt::format("the file is {}, and this row is not; part its fields as the other rows do",
                              separator_name(layout_.dialect)));
  }

  bool lacks_a_node(const Records& records) {
    bool lacks = false;
    for (const std::size_t column : layout_.nodes) {
      if (plan_.is_node && is_missing(records.field(column)) && plan_.is_node(records.field(column))) continue;
      // Databases of interactions write a dash where a molecule has no partner, or no symbol.
      const bool is_dash = layout_.width > 2 && records.field(column) == "-" && !options_.takes_names_as_written();
      lacks = is_dash || missing_.is_left_out(records, column) || lacks;
    }
    return lacks;
  }

  void take_row(const Records& records, PairQueue& queue) {
    if (std::ranges::equal(records.fields(), layout_.header.names)) return;  // where files were joined
    check_width(records.fields());
    const std::string_view source = node_name(records.field(layout_.nodes[0]));
    const std::string_view target = node_name(records.field(layout_.nodes[1]));
    for (const auto& [column, condition] : plan_.filters) {
      if (condition.holds(records.field(column))) continue;
      ++rows_.filtered;
      if (options_.keeps_filtered && !source.empty() && !target.empty())
        rows_.listed.filtered.push_back({rows_.listed.names.intern(source), rows_.listed.names.intern(target)});
      return;
    }
    if (records.fields().size() == 1 && options_.na.empty()) refuse_other_separator(records);
    if (lacks_a_node(records)) {
      ++rows_.unnamed;
      return;
    }
    if (source.empty() || target.empty())
      throw invalid("the row lacks a node, and an edge needs two; complete the row or delete it");
    queue.add(source, target, rows_.listed);
    if (plan_.keep_lines)
      rows_.listed.lines.push_back(static_cast<std::uint64_t>(records.start() - layout_.text.bytes.data()));
    if (plan_.time_column) read_time(records, *plan_.time_column);
    if (plan_.weight_column)
      rows_.listed.weights.push_back(rows_.weight_cells.read(records.field(*plan_.weight_column), records.start()));
    if (plan_.score_column) rows_.listed.scores.push_back(cell_number(records.field(*plan_.score_column)));
    for (std::size_t i = 0; i < truths_.size(); ++i) note_truth(i, records.field(plan_.truth_columns[i]));
  }

  void note_truth(std::size_t place, std::string_view cell) {
    TruthExamples& examples = truths_[place];
    if (cell == examples[0] || cell == examples[1] || !examples[2].empty() || is_missing(cell)) return;
    const std::optional<bool> truth = truth_of(cell);
    const bool is_third =
        truth == false && !examples[0].empty() && is_negative_sign(cell) != is_negative_sign(examples[0]);
    std::string& example = examples.at(!truth || is_third ? 2 : *truth ? 1 : 0);
    if (example.empty()) example = cell;
  }

  void read_time(const Records& records, std::size_t column) {
    const std::string_view next = records.field(column + 1);
    const bool parted =
        layout_.dialect.spaced() && next.find(':') != std::string_view::npos && is_quantity(next) && next.find('-') > 4;
    parted ? times_.read(fmt::format("{} {}", records.field(column), next), day_order_, records.start())
           : times_.read(records.field(column), day_order_, records.start());
  }

  const Layout& layout_;
  const RowPlan& plan_;
  const ReadOptions& options_;
  bool has_text_extras_, is_numbered_;
  DayOrder day_order_ = DayOrder::unknown;
  EdgeRows rows_;
  MissingNodes missing_;
  TimeCells times_;
  std::vector<TruthExamples> truths_;
};

std::vector<std::string_view> cut_into_parts(const Text& text, const char* begin, unsigned threads) {
  std::string_view rest(begin, text.end());
  std::vector<std::string_view> parts;
  for (std::size_t count = std::clamp<std::size_t>(rest.size() >> 18U, 1, threads); count > 0; --count) {
    const std::size_t line_end = rest.find('\n', rest.size() / count);
    parts.push_back(rest.substr(0, line_end == std::string_view::npos ? rest.size() : line_end + 1));
    rest.remove_prefix(parts.back().size());
  }
  return parts;
}

void offsets_to_lines(const Text& text, Buffer<std::uint64_t>& places) {
  std::uint64_t line = 1;
  const char* counted_to = text.bytes.data();
  for (std::uint64_t& place : places) {
    const char* const start = text.bytes.data() + place;
    place = line += static_cast<std::uint64_t>(std::count(std::exchange(counted_to, start), start, '\n'));
  }
}

}  // namespace

EdgeRows read_edge_rows(const Layout& layout, const RowPlan& plan, const ReadOptions& options,
                        const Resources& resources) {
  const Text& text = layout.text;
  const PlainRows plain(layout, plan, options, resources.vector_bits);
  std::vector<std::string_view> parts =
      cut_into_parts(text, layout.data, 4 * text.bytes.size() > resources.memory ? 1 : resources.threads);
  std::vector<std::unique_ptr<RowReader>> readers(parts.size());
  std::atomic<bool> quoted = false;
  parallel_for(resources, parts.size(), [&](std::uint64_t part, unsigned /*worker*/) {
    readers[part] = std::make_unique<RowReader>(layout, plan, options);
    // Pages that are never written cost nothing, and the first part has room to take in the others.
    readers[part]->listed().pairs.reserve((part == 0 ? text.bytes.size() : parts[part].size()) / 8);
    if (plan.weight_column) readers[part]->listed().weights.reserve(readers[part]->listed().pairs.capacity());
    const char* const end = parts[part].data() + parts[part].size();
    parts[part] = {plain.take(parts[part].data(), end, readers[part]->listed(), readers[part]->times()), end};
    if (parts[part].find('"') != std::string_view::npos) quoted = true;
  });
  if (quoted) {  // a quoted field may hold line breaks, so a part may begin within one
    parts.assign(1, {parts[0].data(), text.end()});
    readers.resize(1);
  }
  parallel_for(resources, parts.size(), [&](std::uint64_t part, unsigned /*worker*/) {
    readers[part]->read(plain, parts[part], static_cast<double>(parts.size()), resources);
  });
  for (std::size_t part = 1; part < parts.size(); ++part) readers[0]->append(std::move(*readers[part]), resources);
  EdgeRows all = std::move(*readers[0]).finish();
  offsets_to_lines(text, all.listed.lines);
  return all;
}

}  // namespace kith
