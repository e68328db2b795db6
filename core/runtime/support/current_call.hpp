#pragma once

#include <kith/runtime/resources.hpp>

#include <utility>

namespace kith {

// Marks this thread as working for one call, for as long as it lives. A prepared index serves many calls at once, each
// with its own flag, and a plugin that polls for cancellation does not say which it is working for.
class CurrentCall {
 public:
  // Each poll also asks `on_poll`, which may want the work to stop too. Without one, that of the enclosing call serves.
  explicit CurrentCall(const Resources& resources, const std::function<bool()>* on_poll = nullptr)
      : resources_(resources),
        outer_(std::exchange(current, this)),
        on_poll_(on_poll == nullptr && outer_ != nullptr ? outer_->on_poll_ : on_poll) {}
  CurrentCall(const CurrentCall&) = delete;
  CurrentCall& operator=(const CurrentCall&) = delete;
  ~CurrentCall() { current = outer_; }

  // `otherwise` serves a thread that works for no call, such as one that a plugin started.
  static const Resources& resources(const Resources& otherwise) {
    return current == nullptr ? otherwise : current->resources_;  // NOLINT(bugprone-return-const-ref-from-parameter)
  }
  static bool wants_stop(const Resources& otherwise) {
    return resources(otherwise).cancelled() ||
           (current != nullptr && current->on_poll_ != nullptr && (*current->on_poll_)());
  }

 private:
  static inline thread_local const CurrentCall* current = nullptr;

  const Resources& resources_;
  const CurrentCall* outer_;
  const std::function<bool()>* on_poll_;
};

}  // namespace kith
