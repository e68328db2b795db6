#pragma once

#include <kith/experiment/run.hpp>

#include <mutex>
#include <set>

namespace kith {

// Tells a run's Observer what its threads are doing, one at a time, and nothing twice.
class RunLog {
 public:
  explicit RunLog(Observer observer) : observer_(std::move(observer)) {}

  void note(const std::string& line) { note_on(line, line); }
  // Says only the first line on each topic.
  void note_on(const std::string& topic, const std::string& line) {
    const std::lock_guard lock(mutex_);
    if (topics_.insert(topic).second) observer_.notes(line);
  }
  Notes notes() {
    return [this](const std::string& line) { note(line); };
  }

  void start(double steps) {
    steps_ = steps;
    steps_done_ = 0;
  }
  bool shows_progress() const { return static_cast<bool>(observer_.progress); }
  // `share` is of the step in hand.
  void advance(int finished, double share, const std::string& activity) {
    if (!observer_.progress) return;
    const std::lock_guard lock(mutex_);
    steps_done_ += finished;
    observer_.progress((steps_done_ + share) / steps_, activity);
  }

 private:
  Observer observer_;
  std::mutex mutex_;
  std::set<std::string> topics_;
  double steps_ = 0, steps_done_ = 0;
};

}  // namespace kith
