// Numbers and names as users type and read them, whatever the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kith {

// A finite decimal number and nothing else.
std::optional<double> parse_number(std::string_view text);
// The shortest form that reads back exactly.
std::string format_number(double value);
// The same, into room for 32 characters. Returns its end.
char* put_number(char* at, double value);
// "1 edge", "12,000 edges".
std::string counted(std::uint64_t count, std::string_view one, std::string_view many = {});

// "0.2 s", "40 minutes"; "300 MB", "1.2 GB".
std::string rough_time(double seconds);
std::string rough_size(double bytes);

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
// The non-empty pieces between any of `separators`.
std::vector<std::string_view> words(std::string_view text, std::string_view separators = " \t\r\n");
// The items of "a, b"; of an empty text, one that is empty.
std::vector<std::string> comma_list(std::string_view text);
std::string joined(std::span<const std::string> items, std::string_view separator = ", ");

// With control characters and those that turn the direction of text spelt out, so that they cannot steer a terminal.
std::string printable(std::string_view text);
// Printable, and cut to about so many bytes.
std::string shortened(std::string_view text, std::size_t bytes);
// Users' text for a message: printable, in quotes, and cut short.
std::string quote(std::string_view text);
// The first `most` items, each quoted, and how many more there are.
std::string quote_all(std::span<const std::string> items, std::size_t most);

// "did you mean 'x'?" for the nearest of the valid names, or a list of them if none is near.
std::string suggest(std::string_view wrong, std::span<const std::string> valid);

}  // namespace kith
