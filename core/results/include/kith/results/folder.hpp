// A folder that Kith writes has a record, which names the experiment that owns it and lists the files that Kith made.
// Kith replaces and removes only those.
#pragma once

#include <kith/io/files.hpp>
#include <kith/io/table_writer.hpp>

#include <optional>

namespace kith {

inline constexpr int results_format_version = 1;
inline constexpr const char* run_record_name = "run.json";

struct Ownership {
  std::string name;  // of the experiment
  // What it wrote, relative to the folder.
  std::vector<std::string> files = {}, report_files = {};
};

// Nothing if the file is missing, or is not a record of Kith's.
std::optional<Ownership> read_ownership(const std::filesystem::path& record);

// Whether the folder has a file of that name that is not among the `recorded` ones.
bool is_someone_elses(const std::filesystem::path& folder, const std::string& file,
                      const std::vector<std::string>& recorded);

void refuse_file_as_folder(const std::filesystem::path& folder);

// Writes files that appear whole or not at all, into a folder where no other process writes those names.
class FolderWriter {
 public:
  explicit FolderWriter(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // Ends the file before, and returns what takes this one's bytes. `name` is relative to the folder.
  Output begin(const std::string& name);
  const std::vector<std::string>& names() const { return names_; }
  void put_last_first() { staged_.put_last_first(); }
  // Removes the `earlier` files that were not written again, and then puts the new ones in place, in order.
  void commit(const std::vector<std::string>& earlier = {});

 private:
  std::filesystem::path folder_;
  StagedFiles staged_;
  std::vector<std::string> names_;
};

struct ReportFile {
  std::string name;  // relative to the folder
  std::string contents;
};

// Puts these in place of a results folder's earlier report, and records them as Kith's. Where a name is taken by a file
// that Kith did not make, that file stays; returns those names.
std::vector<std::string> replace_report_files(const std::filesystem::path& folder, std::span<const ReportFile> files);

}  // namespace kith
