#include "csv_rows.hpp"

#include <kith/runtime/text.hpp>
#include <kith/sdk/parameters.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "tables/cells.hpp"

namespace kith::report {
namespace {

constexpr const char* remedy = "restore the file, or run the experiment again";

}  // namespace

CsvRows::CsvRows(const std::filesystem::path& path, std::string_view columns, const Resources& resources)
    : resources_(resources), source_(open_text(path, resources)), text_(source_.text()) {
  const std::vector<std::string_view> wanted = words(columns);
  for (const char separator : {',', ';', '\t'}) {
    if (find_header(separator, wanted)) return;
  }
  throw text_.error(fmt::format("has no header with the columns {}; {}", columns, remedy));
}

bool CsvRows::find_header(char separator, std::span<const std::string_view> columns) {
  constexpr int most_title_rows = 10;
  Records& records =
      records_.emplace(text_, text_.bytes.data(), text_.end(), Dialect{.separator = separator, .hash_names = true});
  for (int row = 0; row <= most_title_rows && records.next(); ++row) {
    header_.clear();
    for (const std::string_view field : records.fields()) header_.push_back(lower_case(trimmed(field)));
    if (std::ranges::all_of(columns, [&](std::string_view name) { return std::ranges::count(header_, name) == 1; }))
      return true;
  }
  return false;
}

bool CsvRows::next() {
  resources_.stop_if_cancelled();
  Records& records = records_.value();
  if (!records.next()) return false;
  if (records.fields().size() > header_.size()) throw error("the row has more cells than the header");
  return true;
}

std::string_view CsvRows::text(std::string_view column) const {
  const auto place = static_cast<std::size_t>(std::ranges::find(header_, column) - header_.begin());
  return node_name(records_.value().field(place));
}

double CsvRows::number(std::string_view column) const {
  const std::string_view cell = trimmed(text(column));
  if (cell.empty()) return unset;
  try {
    return cell_number(cell);
  } catch (const Error&) {
    throw error(fmt::format("the {} {} is not a plain number, such as 1234.5", column, quote(cell)));
  }
}

Error CsvRows::error(const std::string& cause) const {
  return text_.error_at(records_.value().start(), fmt::format("{}; {}", cause, remedy));
}

}  // namespace kith::report
