#pragma once

#include <kith/runtime/network.hpp>

namespace kith {

// NamedPairs::add for long lists: a pair takes its place at once, and gets its keys with the next few.
class PairQueue {
 public:
  void add(std::string_view source, std::string_view target, NamedPairs& listed) {
    for (const std::string_view name : {source, target}) {
      letters_ += name;
      ends_.push_back(letters_.size());
    }
    places_.push_back(listed.pairs.size());
    listed.pairs.push_back({0, 0});
    if (places_.size() == most) flush(listed);
  }

  // Before the pairs are read.
  void flush(NamedPairs& listed) {
    std::array<std::string_view, 2 * most> names;
    std::array<NameTable::Key, 2 * most> keys{};
    for (std::size_t i = 0, begin = 0; i < ends_.size(); begin = ends_[i++])
      names[i] = std::string_view(letters_).substr(begin, ends_[i] - begin);
    listed.names.intern_all({names.data(), ends_.size()}, keys.data());
    for (std::size_t i = 0; i < places_.size(); ++i) listed.pairs[places_[i]] = {keys[2 * i], keys[2 * i + 1]};
    letters_.clear();
    ends_.clear();
    places_.clear();
  }

 private:
  static constexpr std::size_t most = 32;

  std::string letters_;
  std::vector<std::size_t> ends_, places_;
};

}  // namespace kith
