#include "cell_record.hpp"

#include <cstring>

#include "identity.hpp"

namespace kith {
namespace {

// Lists the fields once, for writing and for reading.
template <class Archive, class Item>
void transfer(Archive& archive, Item& item) {
  using Plain = std::remove_const_t<Item>;
  const auto fields = [&](auto&... each) { (transfer(archive, each), ...); };
  if constexpr (std::is_trivially_copyable_v<Plain>) {
    archive.copy(&item, sizeof item);
  } else if constexpr (std::is_same_v<Plain, CellRecord>) {
    fields(item.key, item.sweep, item.seconds, item.training_edges, item.test_edges, item.measurements, item.ranked,
           item.details.curve, item.details.diagnostics, item.dependencies);
  } else if constexpr (std::is_same_v<Plain, CellRecord::Measurement>) {
    fields(item.metric, item.outcome.status, item.outcome.value, item.outcome.reason, item.outcome.standard_error);
  } else if constexpr (std::is_same_v<Plain, CellRecord::Dependency>) {
    fields(item.index, item.hash);
  } else if constexpr (std::is_same_v<Plain, Diagnostic>) {
    fields(item.name, item.value);
  } else {
    archive.length(item);
    if constexpr (std::is_trivially_copyable_v<typename Plain::value_type>) {
      if (!item.empty()) archive.copy(item.data(), item.size() * sizeof item[0]);
    } else {
      for (auto& element : item) transfer(archive, element);
    }
  }
}

struct Writer {
  std::string bytes;

  void copy(const void* from, std::size_t size) { bytes.append(static_cast<const char*>(from), size); }
  void length(const auto& list) {
    const auto count = static_cast<std::uint32_t>(list.size());
    copy(&count, sizeof count);
  }
};

struct Reader {
  std::string_view rest;
  bool sound = true;

  void copy(void* to, std::size_t size) {
    sound = sound && size <= rest.size();
    if (!sound) return;
    std::memcpy(to, rest.data(), size);
    rest.remove_prefix(size);
  }
  void length(auto& list) {
    std::uint32_t count = 0;
    copy(&count, sizeof count);
    sound = sound && count <= rest.size();
    if (sound) list.resize(count, {});
  }
};

}  // namespace

std::string encode(const CellRecord& record) {
  Writer writer{host_identity()};
  transfer(writer, record);
  return std::move(writer.bytes);
}

std::optional<CellRecord> decode(std::string_view bytes) {
  if (!bytes.starts_with(host_identity())) return std::nullopt;
  Reader reader{bytes.substr(host_identity().size())};
  CellRecord record;
  transfer(reader, record);
  const std::size_t curve = record.details.curve.size();
  if (!reader.sound || !reader.rest.empty() || (curve != 0 && curve != curve_points)) return std::nullopt;
  return record;
}

}  // namespace kith
