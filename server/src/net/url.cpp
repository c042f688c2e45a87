#include "server/src/net/url.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "support/src/text.h"

namespace tendril::server {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = text.data() + i + 1;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i] == '+' ? ' ' : text[i];
    }
  }
  return decoded;
}

}  // namespace

std::optional<Url> parse_url(std::string_view text) {
  const std::size_t scheme_end = text.find("://");
  if (scheme_end == std::string_view::npos) return std::nullopt;
  if (text.find_first_of("?#@ \t\r\n") != std::string_view::npos) return std::nullopt;
  const std::string_view rest = text.substr(scheme_end + 3);
  const std::size_t path_start = std::min(rest.find('/'), rest.size());
  Url url{lower_case(text.substr(0, scheme_end)), lower_case(rest.substr(0, path_start)),
          std::string(rest.substr(path_start))};
  if (url.authority.empty() || (url.scheme != "http" && url.scheme != "https")) return std::nullopt;
  if (url.authority.ends_with(url.scheme == "http" ? ":80" : ":443")) {
    url.authority = host_name_of(url.authority);
  }
  if (!url.path.ends_with('/')) url.path += '/';
  return url;
}

std::string host_name_of(std::string_view authority) {
  const std::size_t colon = authority.ends_with(']') ? authority.size() : authority.rfind(':');
  return lower_case(authority.substr(0, colon));
}

std::string_view path_of(std::string_view target) { return target.substr(0, target.find('?')); }

std::optional<std::string> query_value(std::string_view target, std::string_view name) {
  for (std::size_t start = target.find('?'); start != std::string_view::npos;) {
    const std::size_t end = target.find('&', start + 1);
    const std::string_view pair = target.substr(start + 1, end - start - 1);
    if (pair.starts_with(name) && pair.substr(name.size()).starts_with('=')) {
      return percent_decoded(pair.substr(name.size() + 1));
    }
    start = end;
  }
  return std::nullopt;
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char letter : text) {
    const bool plain = std::isalnum(letter & 0xff) != 0 ||
                       std::string_view("-._~").find(letter) != std::string_view::npos;
    encoded += plain ? std::string(1, letter) : fmt::format("%{:02X}", letter & 0xff);
  }
  return encoded;
}

}  // namespace tendril::server
