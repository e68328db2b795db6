#include <kith/io/question.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace kith {
namespace {

// In single quotes unless it is plain. `mark` stands for a quotation mark within those.
std::string quoted_unless_plain(const std::string& value, std::string_view plain, std::string_view mark) {
  const auto is_plain = [plain](unsigned char letter) {
    return std::isalnum(letter) != 0 || plain.find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!value.empty() && std::ranges::all_of(value, is_plain)) return value;
  std::string text = "'";
  for (const char letter : printable(value)) text += letter == '\'' ? mark : std::string_view(&letter, 1);
  return text + "'";
}

bool is_flag(const Remedy::Option& option) { return option.key == "bipartite"; }

std::string option_text(const std::string& prefix, Remedy::Option option) {
  std::ranges::replace(option.key, '_', '-');
  return prefix + option.key + (is_flag(option) ? "" : " " + quoted_unless_plain(option.value, "-_,=./", "'\\''"));
}

std::string key_text(const Remedy::Option& option) {
  if (option.key == "columns") return fmt::format("columns: [{}]", option.value);
  // YAML would read a bare NULL as no value at all.
  const bool is_text = option.key == "na" && option.value != "none";
  const std::string value = is_flag(option) ? "true" : quoted_unless_plain(option.value, "-_", "''");
  return fmt::format("{0}: {2}{1}{2}", option.key, value, is_text && value[0] != '\'' ? "'" : "");
}

std::string argument_text(const Remedy::Option& option) {
  if (is_flag(option) || option.key == "header") return option.key + (option.value == "no" ? "=False" : "=True");
  return fmt::format("{}={:?}", option.key, option.value);
}

template <class Spell>
std::string message_of(const std::string& cause, const std::string& rows, std::span<const Remedy> remedies,
                       const std::string& request, std::string_view separator, Spell&& spell) {
  std::string message = cause + (rows.empty() ? ". " : ":\n" + rows) + request;
  for (const Remedy& remedy : remedies) {
    std::vector<std::string> options(remedy.options.size());
    std::ranges::transform(remedy.options, options.begin(), spell);
    message += fmt::format("\n  `{}` if {}", joined(options, separator), remedy.when);
  }
  return message;
}

std::string message_with_options(const std::string& cause, const std::string& rows, std::span<const Remedy> remedies,
                                 const std::string& prefix) {
  return message_of(cause, rows, remedies, "Add", " ",
                    [&](const Remedy::Option& option) { return option_text(prefix, option); });
}

}  // namespace

std::vector<Remedy> likeliest_remedies(std::vector<Remedy> remedies) {
  std::vector<Remedy> kept;
  for (Remedy& remedy : remedies) {
    if (kept.size() < 3 && std::ranges::count(kept, remedy.options, &Remedy::options) == 0)
      kept.push_back(std::move(remedy));
  }
  return kept;
}

Question::Question(std::string cause, std::string rows, std::vector<Remedy> remedies)
    : Error(KITH_INVALID, message_with_options(cause, rows, likeliest_remedies(remedies), "--")),
      cause_(std::move(cause)),
      rows_(std::move(rows)),
      remedies_(likeliest_remedies(std::move(remedies))) {}

Error Question::as_options(const std::string& prefix) const {
  return invalid(message_with_options(cause_, rows_, remedies_, prefix));
}

Error Question::as_arguments() const {
  return invalid(message_of(cause_, rows_, remedies_, "Add", ", ", argument_text));
}

Error Question::as_keys(const std::string& place, bool with_rows) const {
  return invalid(
      message_of(cause_, with_rows ? rows_ : "", remedies_, "To the entry at " + place + ", add", "` and `", key_text));
}

}  // namespace kith
