#pragma once

#include <kith/io/asked_nodes.hpp>
#include <kith/runtime/setup.hpp>

#include <mutex>

namespace kith::python {

// What one call may use, and what it has to say. The call runs on one thread, while another watches and may cancel it.
class Job {
 public:
  struct Line {
    bool is_warning;
    std::string text;
  };

  // 0 threads, or no memory, is the default.
  Job(unsigned threads, const std::string& memory, const std::vector<std::filesystem::path>& plugin_folders,
      std::uint64_t seed);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  Setup& setup() { return setup_; }
  const Resources& resources() const { return setup_.resources; }
  const Listeners& listeners() const { return listeners_; }
  // For as long as the job lives.
  void keep(std::shared_ptr<const void> descriptor) { descriptors_.push_back(std::move(descriptor)); }

  void cancel() { cancelled_ = true; }
  void report(double share, const std::string& activity);
  std::pair<double, std::string> progress() const;
  // Those since the last call.
  std::vector<Line> take_lines();

 private:
  void add_line(bool is_warning, std::string_view text);

  std::vector<std::shared_ptr<const void>> descriptors_;
  std::atomic<bool> cancelled_ = false;
  Setup setup_;
  Listeners listeners_;
  mutable std::mutex mutex_;
  std::pair<double, std::string> progress_;
  std::vector<Line> lines_;
};

}  // namespace kith::python
