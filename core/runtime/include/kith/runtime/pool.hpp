#pragma once

#include <mutex>
#include <optional>
#include <vector>

namespace kith {

// Things that are costly to make, and that one thread uses at a time. It holds as many as were ever in use at once.
template <class Item>
class Pool {
 public:
  // Calls use(item), with a spare one or else with make(). One whose use throws is dropped.
  template <class Make, class Use>
  void borrow(Make&& make, Use&& use) const {
    std::optional<Item> item = take();
    if (!item) item.emplace(make());
    use(*item);
    const std::lock_guard lock(mutex_);
    spare_.push_back(std::move(*item));
  }

 private:
  std::optional<Item> take() const {
    const std::lock_guard lock(mutex_);
    if (spare_.empty()) return std::nullopt;
    std::optional<Item> item(std::move(spare_.back()));
    spare_.pop_back();
    return item;
  }

  mutable std::mutex mutex_;
  mutable std::vector<Item> spare_;
};

}  // namespace kith
