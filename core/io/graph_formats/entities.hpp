#pragma once

#include <string>
#include <string_view>

namespace kith {

// GML and Pajek spell letters as HTML does: &#233;, &eacute; or &amp;.
std::string without_entities(std::string_view text);

}  // namespace kith
