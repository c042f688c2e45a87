#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tendril::sim::svg {

struct XmlElement {
  using Attributes = std::map<std::string, std::string, std::less<>>;

  // Names in the SVG and XLink namespaces lose their prefix; others gain their namespace.
  std::string name;
  Attributes attributes;
  std::string text;  // directly inside it
  std::vector<XmlElement> children;
  int line = 0;
};

// In any encoding that a scene may have. Throws InputError, without a place, naming the line.
XmlElement parse_xml(std::string_view bytes);

}  // namespace tendril::sim::svg
