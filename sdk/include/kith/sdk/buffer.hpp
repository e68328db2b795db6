// A vector for large arrays of numbers. On a million-edge network, page faults cost more than the arithmetic.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>
#include <vector>

namespace kith {

template <class T>
struct BufferAllocator {
  using value_type = T;

  BufferAllocator() = default;
  template <class U>
  explicit BufferAllocator(const BufferAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) {
    if (count > PTRDIFF_MAX / 2 / sizeof(T)) throw std::bad_alloc();
    const std::size_t unit = alignment(count);
    const std::size_t bytes = (count * sizeof(T) + unit - 1) / unit * unit;
    void* memory = ::operator new(bytes, std::align_val_t{unit});
#ifdef MADV_HUGEPAGE
    if (unit == huge_page) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return static_cast<T*>(memory);
  }
  void deallocate(T* memory, std::size_t count) { ::operator delete(memory, std::align_val_t{alignment(count)}); }

  template <class U, class... Arguments>
  void construct(U* place, Arguments&&... arguments) {
    if constexpr (sizeof...(Arguments) == 0) {
      ::new (static_cast<void*>(place)) U;
    } else {
      ::new (static_cast<void*>(place)) U(std::forward<Arguments>(arguments)...);
    }
  }

  bool operator==(const BufferAllocator&) const = default;

 private:
  static constexpr std::size_t cache_line = 64;
  static constexpr std::size_t huge_page = std::size_t{2} << 20U;
  static std::size_t alignment(std::size_t count) {
    return count * sizeof(T) >= huge_page / 2 ? huge_page : cache_line;
  }
};

// Aligned for vector instructions. Elements are NOT zeroed unless a value is given.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

// Makes space for `count` elements, and keeps those that are there.
template <class T>
void grow(Buffer<T>& buffer, std::size_t count) {
  if (buffer.size() < count) buffer.resize(count + count / 2);
}

}  // namespace kith
