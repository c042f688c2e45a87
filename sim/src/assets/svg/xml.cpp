// Expat expands the entities that Illustrator declares, bounds that expansion, and reads no other
// file.

#include "sim/src/assets/svg/xml.h"
#include "support/src/text.h"

#include <expat.h>
#include <fmt/core.h>
#include <tendril/error.h>

#include <memory>

namespace tendril::sim::svg {
namespace {

constexpr std::size_t kMaxBytes = 32 << 20;
constexpr std::size_t kMaxNesting = 64;
constexpr std::size_t kMaxNodes = 1'000'000;

std::string short_name(std::string_view name) {
  for (const std::string_view known :
       {"http://www.w3.org/2000/svg ", "http://www.w3.org/1999/xlink "}) {
    if (name.starts_with(known)) name.remove_prefix(known.size());
  }
  return std::string(name);
}

struct TreeBuilder {
  static TreeBuilder& of(void* data) { return *static_cast<TreeBuilder*>(data); }

  static void start(void* data, const char* name, const char** attributes) {
    TreeBuilder& self = of(data);
    XmlElement& element = self.open.emplace_back(XmlElement{short_name(name)});
    element.line = static_cast<int>(XML_GetCurrentLineNumber(self.parser));
    for (; *attributes != nullptr; attributes += 2)
      element.attributes[short_name(attributes[0])] = attributes[1];
    if (self.open.size() > kMaxNesting + 1)
      self.refusal = "it is nested past the limit of 64 levels";
    self.count += 1 + element.attributes.size();
    if (self.count > kMaxNodes)
      self.refusal = "it is past the limit of a million elements and attributes";
    if (self.refusal != nullptr) XML_StopParser(self.parser, XML_FALSE);
  }

  static void end(void* data, const char* /*name*/) {
    std::vector<XmlElement>& open = of(data).open;
    open[open.size() - 2].children.push_back(std::move(open.back()));
    open.pop_back();
  }

  static void text(void* data, const char* letters, int length) {
    of(data).open.back().text.append(letters, static_cast<std::size_t>(length));
  }

  XML_Parser parser;
  std::vector<XmlElement> open{1};  // the first stands for the document
  std::size_t count = 0;
  const char* refusal = nullptr;
};

}  // namespace

XmlElement parse_xml(std::string_view bytes) {
  if (bytes.size() > kMaxBytes) throw InputError("it is past the limit of 32 MB");
  if (bytes.starts_with("\x1f\x8b")) throw InputError("it is compressed; save it as plain SVG");
  const std::string text = without_stray_bytes(as_utf8(std::string(bytes)));
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string::npos) throw InputError("the file is empty");

  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(
      XML_ParserCreateNS("UTF-8", ' '), XML_ParserFree);
  if (!parser) throw EnvironmentError("cannot start Expat");
  TreeBuilder builder{parser.get()};
  XML_SetUserData(parser.get(), &builder);
  XML_SetElementHandler(parser.get(), TreeBuilder::start, TreeBuilder::end);
  XML_SetCharacterDataHandler(parser.get(), TreeBuilder::text);
  // XML allows nothing before its declaration, but a blank line there does no harm.
  const std::string_view rest =
      std::string_view(text).substr(text.compare(start, 5, "<?xml") == 0 ? start : 0);
  if (XML_Parse(parser.get(), rest.data(), static_cast<int>(rest.size()), XML_TRUE) ==
      XML_STATUS_OK)
    return std::move(builder.open.front().children.front());
  if (builder.refusal != nullptr) throw InputError(builder.refusal);
  throw InputError(fmt::format("line {}: this is not well-formed XML: {}",
                               XML_GetCurrentLineNumber(parser.get()),
                               XML_ErrorString(XML_GetErrorCode(parser.get()))));
}

}  // namespace tendril::sim::svg
