#include "job.hpp"

#include <kith/runtime/text.hpp>

namespace kith::python {

Job::Job(unsigned threads, const std::string& memory, const std::vector<std::filesystem::path>& plugin_folders,
         std::uint64_t seed)
    : setup_{Catalogue(plugin_folders), {.cancel = &cancelled_}, seed},
      listeners_{[this](const std::string& line) { add_line(false, line); },
                 [this](const std::string& line) { add_line(true, line); }} {
  for (const std::filesystem::path& folder : plugin_folders) {
    if (!std::filesystem::is_directory(folder))
      throw invalid("`plugins` needs a folder, and " + quote(folder.string()) + " is none");
  }
  if (threads != 0) setup_.resources.threads = threads;
  if (!memory.empty()) setup_.resources.memory = parse_bytes(memory);
  setup_.resources.progress = [this](double share) { report(share, ""); };
  setup_.resources.forecast = listeners_.note;
}

void Job::add_line(bool is_warning, std::string_view text) {
  const bool is_marked = text.starts_with(warning_prefix);
  const std::lock_guard lock(mutex_);
  lines_.push_back({is_warning || is_marked, std::string(text.substr(is_marked ? warning_prefix.size() : 0))});
}

void Job::report(double share, const std::string& activity) {
  const std::lock_guard lock(mutex_);
  progress_ = {share, activity};
}

std::pair<double, std::string> Job::progress() const {
  const std::lock_guard lock(mutex_);
  return progress_;
}

std::vector<Job::Line> Job::take_lines() {
  const std::lock_guard lock(mutex_);
  return std::exchange(lines_, {});
}

}  // namespace kith::python
