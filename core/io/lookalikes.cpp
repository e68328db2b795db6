#include "lookalikes.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace kith {
namespace {

std::string folded(std::string_view name) {
  if (name.ends_with('.')) name.remove_suffix(1);
  std::string plain = lower_case(name);
  if (std::ranges::all_of(plain, [](char letter) { return (letter & 0x80) == 0; })) return plain;
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> normal(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(plain.c_str())), std::free);
  return normal ? reinterpret_cast<const char*>(normal.get()) : plain;
}

}  // namespace

std::optional<std::string> describe_lookalikes(const NameTable& names) {
  NameTable forms;
  std::vector<std::string_view> first_with_form;
  std::size_t count = 0;
  std::string example;
  for (std::size_t i = 0; i < names.text_count(); ++i) {
    const std::string_view name = names.text(static_cast<NameTable::Key>(NameTable::first_text + i));
    const std::size_t form =
        forms.intern(folded(name) + ' ') - NameTable::first_text;  // with the space, never a number
    if (form == first_with_form.size()) {
      first_with_form.push_back(name);
    } else if (count++ == 0) {
      example = fmt::format("{} and {}", quote(first_with_form[form]), quote(name));
    }
  }
  if (count == 0) return std::nullopt;
  return fmt::format("{} from another only in letter case, Unicode form or a full stop, and so {} ({})",
                     counted(count, "name differs", "names differ"),
                     count == 1 ? "is a node of its own" : "are nodes of their own", example);
}

}  // namespace kith
