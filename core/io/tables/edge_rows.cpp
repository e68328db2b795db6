#include "edge_rows.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "../pair_queue.hpp"
#include "plain_rows.hpp"

namespace kith {
namespace {

class RowReader {
 public:
  RowReader(const Text& text, const Layout& layout, const RowPlan& plan, const PlainRows& plain, std::string_view part)
      : text_(text),
        layout_(layout),
        plan_(plan),
        plain_(plain),
        end_(part.data() + part.size()),
        records_(text, part.data(), end_, layout.dialect) {}

  void read(EdgeRows& rows, const Resources& resources) {
    for (std::uint64_t count = 0;; ++count) {
      records_.move_to(plain_.take(records_.position(), end_, rows.listed));
      const bool more = records_.next();
      for (const std::string_view comment : records_.comments()) check_comment(comment);
      rows.comments += records_.comments().size();
      if (!more) return queue_.flush(rows.listed);
      if (count % 65536 == 0) resources.stop_if_cancelled();
      try {
        take_row(rows);
      } catch (const Error& error) {
        throw text_.error_at(records_.start(), error.what());
      }
    }
  }

  // A row with a number for its time, and one with a date.
  std::array<const char*, 2> time_examples() const { return time_examples_; }

 private:
  void check_comment(std::string_view comment) const {
    if (layout_.dialect.spaced() || layout_.numbered || comment.size() < 2 || comment[1] == ' ' ||
        comment[1] == comment[0])
      return;
    const std::size_t separator = comment.find(layout_.dialect.separator);
    if (separator == std::string_view::npos || separator == 1) return;
    const Fields& names = layout_.header.names;
    if (layout_.header.commented && trimmed(comment.substr(1, separator - 1)) == names[0]) return;
    throw text_.error_at(
        comment.data(),
        fmt::format("{} may be a node or begin a comment; put a name in double quotes, or a space after the {}",
                    quote(comment.substr(0, separator)), comment[0]));
  }

  void check_width() const {
    const std::vector<std::string_view>& fields = records_.fields();
    const bool named = !layout_.header.names.empty();
    if (fields.size() <= (named || layout_.text_extras ? layout_.width : 2) || (!named && !layout_.guessed)) return;
    const auto is_value = [](std::string_view cell) { return is_quantity(cell) || is_missing(cell); };
    const std::size_t first_extra =
        named || layout_.text_extras ? layout_.width : std::max(layout_.nodes[1] + 1, std::size_t{2});
    // A space may part a date from its time, and a list with no header may give only some edges a weight.
    const bool tolerant = !named || (layout_.dialect.spaced() && layout_.width > 2);
    if (tolerant && std::all_of(fields.begin() + static_cast<std::ptrdiff_t>(std::min(first_extra, fields.size())),
                                fields.end(), is_value))
      return;
    throw invalid(fmt::format(
        "the row has {} fields and does not fit the {}; put a name that holds the separator in double quotes{}",
        fields.size(), named ? fmt::format("header's {}", layout_.width) : "rows above",
        named ? "" : ", or choose the nodes with `columns`"));
  }

  void take_row(EdgeRows& rows) {
    if (std::ranges::equal(records_.fields(), layout_.header.names)) return;  // where files were joined
    check_width();
    for (const auto& [column, condition] : plan_.filters) {
      if (condition.holds(records_.field(column))) continue;
      ++rows.filtered;
      return;
    }
    for (const std::size_t column : layout_.nodes) {
      const std::string_view name = records_.field(column);
      if (name == "-" && layout_.header.names.size() > 2) {  // BioGRID's mark for a gene with no symbol
        ++rows.unnamed;
        return;
      }
      if (name.empty() || (layout_.numbered && layout_.guessed && is_missing(name))) {
        throw invalid(fmt::format(
            "column {} names no node, and an edge needs two; complete the row or delete it (the file was read as {})",
            layout_.column_title(column), separator_name(layout_.dialect)));
      }
    }
    queue_.add(node_name(records_.field(layout_.nodes[0])), node_name(records_.field(layout_.nodes[1])), rows.listed);
    if (plan_.keep_lines)
      rows.listed.lines.push_back(static_cast<std::uint64_t>(records_.start() - text_.bytes.data()));
    if (plan_.value_column) {
      rows.listed.values.push_back(plan_.values_are_times ? time_in(*plan_.value_column)
                                                          : cell_number(records_.field(*plan_.value_column)));
    }
  }

  double time_in(std::size_t column) {
    const std::string_view next = records_.field(column + 1);
    const bool parted =
        layout_.dialect.spaced() && next.find(':') != std::string_view::npos && is_quantity(next) && next.find('-') > 4;
    const Time time =
        parted ? cell_time(fmt::format("{} {}", records_.field(column), next)) : cell_time(records_.field(column));
    const char*& example = time_examples_.at(time.is_date ? 1 : 0);
    if (example == nullptr) example = records_.start();
    return time.value;
  }

  const Text& text_;
  const Layout& layout_;
  const RowPlan& plan_;
  const PlainRows& plain_;
  const char* end_;
  Records records_;
  PairQueue queue_;
  std::array<const char*, 2> time_examples_{};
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

EdgeRows read_edge_rows(const Text& text, const Layout& layout, const RowPlan& plan, const Resources& resources) {
  const PlainRows plain(text, layout, plan, resources.vector_bits);
  std::vector<std::string_view> parts = cut_into_parts(text, layout.data, resources.threads);
  std::vector<EdgeRows> found(parts.size());
  std::atomic<bool> quoted = false;
  parallel_for(resources, parts.size(), [&](std::uint64_t part, unsigned /*worker*/) {
    EdgeRows rows;
    // Pages that are never written cost nothing, and the first part has room to take in the others.
    rows.listed.pairs.reserve((part == 0 ? text.bytes.size() : parts[part].size()) / 8);
    const char* const end = parts[part].data() + parts[part].size();
    parts[part] = {plain.take(parts[part].data(), end, rows.listed), end};
    if (parts[part].find('"') != std::string_view::npos) quoted = true;
    found[part] = std::move(rows);
  });
  if (quoted) {  // a quoted field may hold line breaks, so a part may begin within one
    parts.assign(1, {parts[0].data(), text.end()});
    found.resize(1);
  }
  std::vector<std::array<const char*, 2>> time_examples(parts.size());
  parallel_for(resources, parts.size(), [&](std::uint64_t part, unsigned /*worker*/) {
    EdgeRows rows = std::move(found[part]);
    RowReader reader(text, layout, plan, plain, parts[part]);
    reader.read(rows, resources);
    time_examples[part] = reader.time_examples();
    found[part] = std::move(rows);
  });
  EdgeRows all = std::move(found[0]);
  auto [number, date] = time_examples[0];
  for (std::size_t part = 1; part < parts.size(); ++part) {
    all.listed.append(std::move(found[part].listed));
    all.filtered += found[part].filtered;
    all.unnamed += found[part].unnamed;
    all.comments += found[part].comments;
    number = number == nullptr ? time_examples[part][0] : number;
    date = date == nullptr ? time_examples[part][1] : date;
  }
  if (number != nullptr && date != nullptr) {
    throw text.error_at(std::max(number, date), "the times are numbers in some rows and dates in others; use one kind");
  }
  offsets_to_lines(text, all.listed.lines);
  return all;
}

}  // namespace kith
