// Steps that the writers of a folder share.
#pragma once

#include <kith/io/files.hpp>
#include <kith/io/read.hpp>

namespace kith {

inline void refuse_file_as_folder(const std::filesystem::path& folder) {
  std::error_code ignored;
  if (std::filesystem::exists(folder, ignored) && !std::filesystem::is_directory(folder, ignored))
    throw invalid(shown_path(folder) + " is a file, and not a folder; choose another with --out");
}

// Begins a file of a folder that only this process writes, and removes the draft of it that a killed one left.
inline void begin_afresh(StagedFiles& staged, const std::filesystem::path& path) {
  std::error_code ignored;
  std::filesystem::remove(path.parent_path() / ("." + path.filename().string() + ".0.part"), ignored);
  staged.begin(path);
}

}  // namespace kith
