// NumPy's .npy: a magic word, a version, the length of a header that is a Python dictionary, and the numbers.
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <cmath>
#include <cstring>

#include "attribute_table.hpp"

namespace kith {
namespace {

struct NumberType {
  std::string_view code;
  std::size_t size;
  double (*read)(const char*);
};

template <class Number>
constexpr NumberType type_of(std::string_view code) {
  return {code, sizeof(Number), [](const char* at) {
            Number number{};
            std::memcpy(&number, at, sizeof number);
            return static_cast<double>(number);
          }};
}

constexpr std::array number_types{
    type_of<double>("<f8"),        type_of<float>("<f4"),         type_of<std::int64_t>("<i8"),
    type_of<std::int32_t>("<i4"),  type_of<std::int16_t>("<i2"),  type_of<std::int8_t>("|i1"),
    type_of<std::uint64_t>("<u8"), type_of<std::uint32_t>("<u4"), type_of<std::uint16_t>("<u2"),
    type_of<std::uint8_t>("|u1"),  type_of<std::uint8_t>("|b1")};

// What follows a key, up to `end`.
std::string_view value_of(std::string_view header, std::string_view key, char end) {
  const std::size_t place = header.find(key);
  const std::string_view rest = place == std::string_view::npos ? "" : header.substr(place + key.size());
  return rest.substr(0, rest.find(end));
}

}  // namespace

AttributeTable read_npy(const Text& text, const Resources& resources) {
  const std::string_view bytes = text.bytes;
  const auto damaged = [&] { return text.error("is not a whole .npy file; save it again with numpy.save"); };
  if (bytes.size() < 12) throw damaged();
  const std::size_t start = bytes[6] == 1 ? 10 : 12;
  std::uint32_t length = 0;
  std::memcpy(&length, &bytes[8], start - 8);
  if (length > bytes.size() - start) throw damaged();
  const std::string_view header = bytes.substr(start, length);
  const std::string_view numbers = bytes.substr(start + length);

  const std::string_view code = value_of(header, "'descr': '", '\'');
  const auto* const type = std::ranges::find(number_types, code, &NumberType::code);
  if (type == number_types.end())
    throw text.error(fmt::format("holds values of the type {}; save array.astype('float32')", quote(code)));
  std::vector<double> shape;
  for (const std::string_view size : words(value_of(header, "'shape': (", ')'), ", "))
    shape.push_back(parse_number(size).value_or(-1));
  if (shape.empty() || shape.size() > 2)
    throw text.error(fmt::format("has {}; save an array with a row for each node", counted(shape.size(), "dimension")));
  shape.resize(2, 1);
  const auto is_count = [](double size) { return size >= 1 && size <= max_nodes && size == std::floor(size); };
  if (!std::ranges::all_of(shape, is_count) ||
      shape[0] * shape[1] * static_cast<double>(type->size) != static_cast<double>(numbers.size()))
    throw damaged();
  require_attributes_fit(text, shape[1], shape[0] * shape[1], resources);

  const auto rows = static_cast<std::size_t>(shape[0]);
  const auto width = static_cast<Node>(shape[1]);
  const bool by_columns = value_of(header, "'fortran_order': ", ',') == "True";
  AttributeTable table;
  table.how = "NumPy array";
  table.rows.width = width;
  table.rows.columns.reserve(rows * width);
  table.rows.values.reserve(rows * width);
  for (std::size_t row = 0; row < rows; ++row) {
    resources.stop_if_cancelled();
    for (Node column = 0; column < width; ++column) {
      const double value = type->read(&numbers[type->size * (by_columns ? column * rows + row : row * width + column)]);
      if (!std::isfinite(value))
        throw text.error(
            fmt::format("has NaN or infinity at [{}, {}]; replace it, as numpy.nan_to_num does", row, column));
      table.rows.add(column, value);
    }
    table.rows.end_row();
  }
  return table;
}

}  // namespace kith
