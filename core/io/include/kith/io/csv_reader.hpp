#pragma once

#include <kith/runtime/resources.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace kith {

// The rows of a CSV file that TableWriter wrote, also after a spreadsheet has saved it.
class CsvReader {
 public:
  // Throws unless the header has all of `columns`, which are parted by spaces. Their order is free. `remedy` ends the
  // message of every error.
  CsvReader(const std::filesystem::path& path, std::string_view columns, std::string remedy,
            const Resources& resources);
  ~CsvReader();

  bool next();
  // As it was before the writer guarded it against spreadsheets. Empty if there is no such column.
  std::string_view text(std::string_view column) const;
  // NaN for an empty cell.
  double number(std::string_view column) const;
  // Names the file and this row's line.
  Error error(const std::string& cause) const;

 private:
  struct File;

  bool find_header(char separator, std::string_view columns);

  const Resources& resources_;
  std::string remedy_;
  std::unique_ptr<File> file_;
  std::vector<std::string> header_;
};

}  // namespace kith
