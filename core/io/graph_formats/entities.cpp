#include "entities.hpp"

#include <kith/runtime/text.hpp>

#include <boost/locale/utf.hpp>

#include <charconv>
#include <map>

namespace kith {
namespace {

// 0 if it is none. The names are XML's, and those of Latin-1 that GML allows.
std::uint32_t code_of_entity(std::string_view entity) {
  static const std::map<std::string_view, std::uint32_t> named = [] {
    std::map<std::string_view, std::uint32_t> codes{
        {"amp", '&'}, {"quot", '"'}, {"lt", '<'}, {"gt", '>'}, {"apos", '\''}};
    std::uint32_t code = 0xA0;
    for (
        const std::string_view name : words(
            "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3 "
            "acute "
            "micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml Aring "
            "AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml "
            "times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig "
            "ccedil "
            "egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide "
            "oslash "
            "ugrave uacute ucirc uuml yacute thorn yuml "))
      codes[name] = code++;
    return codes;
  }();
  if (!entity.starts_with('#')) return named.contains(entity) ? named.at(entity) : 0;
  const bool hexadecimal = entity.starts_with("#x");
  std::uint32_t code = 0;
  std::from_chars(entity.data() + (hexadecimal ? 2 : 1), entity.data() + entity.size(), code, hexadecimal ? 16 : 10);
  return boost::locale::utf::is_valid_codepoint(code) ? code : 0;
}

}  // namespace

std::string without_entities(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t length = text[at] == '&' ? text.substr(at, 12).find(';') : std::string_view::npos;
    const std::uint32_t code = length == std::string_view::npos ? 0 : code_of_entity(text.substr(at + 1, length - 1));
    if (code == 0) {
      plain += text[at];
      continue;
    }
    boost::locale::utf::utf_traits<char>::encode(code, std::back_inserter(plain));
    at += length;
  }
  return plain;
}

}  // namespace kith
