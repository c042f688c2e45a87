#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tendril::server {

struct Url {
  std::string scheme;     // http or https
  std::string authority;  // in lower case, without the scheme's usual port
  std::string path;       // ends with a slash
};

// Empty unless `text` is an http or https address with no query.
std::optional<Url> parse_url(std::string_view text);

// "Example.com:80" gives "example.com", and "[::1]:80" gives "[::1]".
std::string host_name_of(std::string_view authority);

// A request's target without its query.
std::string_view path_of(std::string_view target);
std::optional<std::string> query_value(std::string_view target, std::string_view name);
std::string percent_encoded(std::string_view text);

}  // namespace tendril::server
