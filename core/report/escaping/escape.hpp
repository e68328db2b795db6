// Users' names stay text, whatever they hold. Bytes that are not UTF-8 become U+FFFD, and control characters are spelt
// out.
#pragma once

#include <string>
#include <string_view>

namespace kith::report {

// For HTML and SVG, in text and in attributes.
std::string xml_text(std::string_view text);
std::string markdown_text(std::string_view text);
std::string latex_text(std::string_view text);
// Lower-case letters, digits and hyphens.
std::string file_stem(std::string_view text);

std::size_t letter_count(std::string_view text);
// Loses its middle if it has over `most` letters, since names tend to differ at their ends.
std::string shortened(std::string_view text, std::size_t most);

}  // namespace kith::report
