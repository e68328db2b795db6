#include <kith/io/read.hpp>
#include <kith/results/folder.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>

namespace kith {

std::optional<Ownership> read_ownership(const std::filesystem::path& record) {
  try {
    const auto json = nlohmann::ordered_json::parse(std::ifstream(record));
    if (!json.contains("kith") || !json.contains("format_version")) return std::nullopt;
    return Ownership{json.at("experiment").at("name"), json.at("files"),
                     json.value("report_files", std::vector<std::string>())};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

bool is_someone_elses(const std::filesystem::path& folder, const std::string& file,
                      const std::vector<std::string>& recorded) {
  std::error_code ignored;
  return std::ranges::count(recorded, file) == 0 &&
         std::filesystem::exists(std::filesystem::symlink_status(folder / file, ignored));
}

void refuse_file_as_folder(const std::filesystem::path& folder) {
  std::error_code ignored;
  if (std::filesystem::exists(folder, ignored) && !std::filesystem::is_directory(folder, ignored))
    throw invalid(shown_path(folder) + " is a file, and not a folder; choose another with --out");
}

Output FolderWriter::begin(const std::string& name) {
  const std::filesystem::path path = folder_ / names_.emplace_back(name);
  // A process that was killed may have left its draft.
  std::error_code ignored;
  std::filesystem::remove(path.parent_path() / ("." + path.filename().string() + ".0.part"), ignored);
  staged_.begin(path);
  return [this](std::string_view piece) { staged_.write(piece); };
}

// In the other order, a kill could leave files that no record lists.
void FolderWriter::commit(const std::vector<std::string>& earlier) {
  std::ranges::sort(names_);
  for (const std::string& file : earlier) {
    const std::filesystem::path path(file);
    const bool inside = path.is_relative() && std::find(path.begin(), path.end(), "..") == path.end();
    if (!inside || std::ranges::binary_search(names_, file)) continue;
    std::error_code ignored;
    std::filesystem::remove(folder_ / path, ignored);
    const std::filesystem::path parent = folder_ / path.parent_path();
    // This fails, as it should, unless the subfolder is empty.
    if (path.has_parent_path() && !std::filesystem::is_symlink(parent, ignored))
      std::filesystem::remove(parent, ignored);
  }
  staged_.commit();
}

std::vector<std::string> replace_report_files(const std::filesystem::path& folder, std::span<const ReportFile> files) {
  const std::filesystem::path record = folder / run_record_name;
  const std::optional<Ownership> owner = read_ownership(record);
  if (!owner) throw invalid(shown_path(record) + " is not the record of a run; run the experiment again");
  std::vector<std::string> written, taken;
  for (const ReportFile& file : files)
    (is_someone_elses(folder, file.name, owner->report_files) ? taken : written).push_back(file.name);
  auto json = nlohmann::ordered_json::parse(std::ifstream(record));
  json["report_files"] = written;
  FolderWriter writer(folder);
  writer.begin(run_record_name)(json.dump(2) + "\n");
  for (const ReportFile& file : files) {
    if (std::ranges::count(taken, file.name) == 0) writer.begin(file.name)(file.contents);
  }
  writer.commit(owner->report_files);
  return taken;
}

}  // namespace kith
