#pragma once

#include "tables/records.hpp"

namespace kith::report {

// The rows of one of a results folder's CSV files, also after a spreadsheet has saved it.
class CsvRows {
 public:
  // Throws unless the header has all of `columns`, which are parted by spaces. Their order is free.
  CsvRows(const std::filesystem::path& path, std::string_view columns, const Resources& resources);

  bool next();
  // As it was before the writer guarded it against spreadsheets.
  std::string_view text(std::string_view column) const;
  // NaN for an empty cell.
  double number(std::string_view column) const;
  // Names the file and this row's line, and ends with the remedy.
  Error error(const std::string& cause) const;

 private:
  bool find_header(char separator, std::span<const std::string_view> columns);

  const Resources& resources_;
  Source source_;
  Text text_;
  std::optional<Records> records_;
  std::vector<std::string> header_;
};

}  // namespace kith::report
