#include <kith/io/csv_reader.hpp>
#include <kith/runtime/text.hpp>
#include <kith/sdk/parameters.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "cells.hpp"
#include "records.hpp"

namespace kith {

struct CsvReader::File {
  File(const std::filesystem::path& path, const Resources& resources)
      : source(open_text(path, resources)), text(source.text()) {}

  Source source;
  Text text;
  std::optional<Records> records;
};

CsvReader::CsvReader(const std::filesystem::path& path, std::string_view columns, std::string remedy,
                     const Resources& resources)
    : resources_(resources), remedy_(std::move(remedy)), file_(std::make_unique<File>(path, resources)) {
  for (const char separator : {',', ';', '\t'}) {
    if (find_header(separator, columns)) return;
  }
  throw file_->text.error(fmt::format("has no header with the columns {}; {}", columns, remedy_));
}

CsvReader::~CsvReader() = default;

bool CsvReader::find_header(char separator, std::string_view columns) {
  constexpr int most_title_rows = 10;
  const Text& all = file_->text;
  Records& records =
      file_->records.emplace(all, all.bytes.data(), all.end(), Dialect{.separator = separator, .hash_names = true});
  const auto is_there_once = [&](std::string_view name) { return std::ranges::count(header_, name) == 1; };
  for (int row = 0; row <= most_title_rows && records.next(); ++row) {
    header_.clear();
    for (const std::string_view field : records.fields()) header_.push_back(lower_case(trimmed(field)));
    if (std::ranges::all_of(words(columns), is_there_once)) return true;
  }
  return false;
}

bool CsvReader::next() {
  resources_.stop_if_cancelled();
  Records& records = file_->records.value();
  if (!records.next()) return false;
  if (records.fields().size() > header_.size()) throw error("the row has more cells than the header");
  return true;
}

std::string_view CsvReader::text(std::string_view column) const {
  const auto place = static_cast<std::size_t>(std::ranges::find(header_, column) - header_.begin());
  return node_name(file_->records.value().field(place));
}

double CsvReader::number(std::string_view column) const {
  const std::string_view cell = trimmed(text(column));
  if (cell.empty()) return unset;
  try {
    return cell_number(cell);
  } catch (const Error&) {
    throw error(fmt::format("the {} {} is not a plain number, such as 1234.5", column, quote(cell)));
  }
}

Error CsvReader::error(const std::string& cause) const {
  return file_->text.error_at(file_->records.value().start(), fmt::format("{}; {}", cause, remedy_));
}

}  // namespace kith
