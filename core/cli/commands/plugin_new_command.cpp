#include <kith/runtime/text.hpp>

#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>

#include "commands.hpp"

namespace kith::cli {
namespace {

void check_name(const std::string& name, const Catalogue& catalogue) {
  if (!is_plugin_name(name))
    throw invalid(quote(name) + " cannot name a plugin; use lower-case letters, digits and underscores");
  // These mean something else where an index is named.
  if (name == "auto" || name == "scores" || name == "label" || name == "stages")
    throw invalid(quote(name) + " is a word of Kith's own; choose another name");
  if (const std::filesystem::path taken = catalogue.locate(name); !taken.empty())
    throw invalid(fmt::format("{} is taken by {}; choose another name", quote(name), taken.string()));
}

}  // namespace

int plugin_new_command(Context& context) {
  const Arguments& arguments = context.arguments;
  const std::string& name = arguments.inputs[0];
  check_name(name, context.catalogue);
  const std::string kind(
      kind_name(static_cast<Kind>(parse_value(choice("--kind", "index|metric|generator", ""), arguments.kind))));
  const std::filesystem::path folder = arguments.out.empty() ? name : arguments.out;
  std::error_code ignored;
  if (std::filesystem::exists(folder, ignored) &&
      !(std::filesystem::is_directory(folder, ignored) && std::filesystem::is_empty(folder, ignored))) {
    throw invalid(shown_path(folder) + " exists; choose another name, or another folder with --out");
  }

  const std::map<std::string, std::string> templates{{"CMakeLists.txt", "project.cmake"},
                                                     {"README.md", "README.md"},
                                                     {name + ".cpp", kind + ".cpp"},
                                                     {"experiment.yaml", kind + ".yaml"}};
  std::string package = installed_folder().parent_path() / "cmake" / "Kith";
  for (const std::string special : {"\\", "\"", "$"}) boost::replace_all(package, special, "\\" + special);
  StagedFiles staged;
  for (const auto& [file, source] : templates) {
    const Buffer<char> bytes = read_bytes(installed_folder() / "template" / source, context.resources);
    std::string text(bytes.begin(), bytes.end());
    boost::replace_all(text, "@NAME@", name);
    boost::replace_all(text, "@KIND@", kind);
    boost::replace_all(text, "@PACKAGE@", package);
    staged.begin(folder / file);
    staged.write(text);
  }
  staged.commit();
  context.console.note(
      fmt::format("the {0} is {1}; in {2}, run\n  cmake -S . -B build && cmake --build build\n  kith plugin check "
                  "build/libkith_{3}.so\n  kith run experiment.yaml --plugins build",
                  kind, shown_path(folder / (name + ".cpp")), shown_path(folder), name));
  return 0;
}

}  // namespace kith::cli
