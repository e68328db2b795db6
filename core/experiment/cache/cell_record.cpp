#include "cell_record.hpp"

#include <kith/io/files.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>

#include "identity.hpp"

namespace kith {
namespace {

constexpr std::size_t checksum_size = 16;

// JSON has no NaN and no infinity, so doubles, and a curve's pairs of floats, are kept as their bits.
std::uint64_t bits(auto value) { return std::bit_cast<std::uint64_t>(value); }

template <class Value = double>
Value from_bits(const nlohmann::json& json) {
  return std::bit_cast<Value>(json.get<std::uint64_t>());
}

// Its strings must be UTF-8, so any text but ASCII is kept as a list of bytes.
nlohmann::json exact_text(const std::string& text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return text;
  return std::vector<unsigned char>(text.begin(), text.end());
}

std::string from_exact_text(const nlohmann::json& json) {
  if (json.is_string()) return json;
  const auto bytes = json.get<std::vector<unsigned char>>();
  return {bytes.begin(), bytes.end()};
}

// The checksum covers the build too, so one test refuses both a damaged line and another Kith's.
std::string with_checksum(std::string_view cell) {
  const std::string hash = hash_bytes(host_identity() + std::string(cell));
  return fmt::format("[\"{}\",{}]\n", hash.substr(0, checksum_size), cell);
}

}  // namespace

std::string line_of(const CellRecord& record) {
  nlohmann::json cell;
  cell["key"] = record.key;
  cell["sweep"] = record.sweep;
  cell["seconds"] = bits(record.seconds);
  cell["edges"] = {bits(record.training_edges), bits(record.test_edges)};
  cell["ranked"] = record.ranked;
  for (const auto& [metric, outcome] : record.measurements) {
    cell["metrics"].push_back({exact_text(metric), outcome.status, bits(outcome.value), exact_text(outcome.reason),
                               bits(outcome.standard_error)});
  }
  for (const CurvePoint point : record.details.curve) cell["curve"].push_back(bits(point));
  for (const auto& [name, value] : record.details.diagnostics)
    cell["diagnostics"].push_back({exact_text(name), bits(value)});
  for (const auto& [index, hash] : record.dependencies) cell["called"].push_back({exact_text(index), hash});
  return with_checksum(cell.dump());
}

std::optional<CellRecord> cell_of(std::string_view line) try {
  constexpr std::size_t before = checksum_size + 4, after = 2;  // the punctuation of with_checksum
  const std::string_view text = line.substr(before, line.size() - before - after);
  if (with_checksum(text) != line) return std::nullopt;
  nlohmann::json cell = nlohmann::json::parse(text);
  CellRecord record{cell["key"], cell["sweep"], from_bits(cell["seconds"]), from_bits(cell["edges"][0]),
                    from_bits(cell["edges"][1])};
  record.ranked = cell["ranked"];
  for (const nlohmann::json& item : cell["metrics"]) {
    const Outcome outcome{item.at(1), from_bits(item.at(2)), from_exact_text(item.at(3)), from_bits(item.at(4))};
    record.measurements.push_back({from_exact_text(item.at(0)), outcome});
  }
  for (const nlohmann::json& point : cell["curve"]) record.details.curve.push_back(from_bits<CurvePoint>(point));
  for (const nlohmann::json& item : cell["diagnostics"])
    record.details.diagnostics.push_back({from_exact_text(item.at(0)), from_bits(item.at(1))});
  for (const nlohmann::json& item : cell["called"])
    record.dependencies.push_back({from_exact_text(item.at(0)), item.at(1)});
  if (!record.details.curve.empty() && record.details.curve.size() != curve_points) return std::nullopt;
  return record;
} catch (const std::exception&) {
  return std::nullopt;
}

}  // namespace kith
