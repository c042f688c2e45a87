#include "server/src/net/access.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <boost/url/url.hpp>

namespace tendril::server {
namespace {

namespace urls = boost::urls;

// Takes as long wherever the first difference is.
bool same_secret(std::string_view given, std::string_view secret) {
  if (secret.empty()) return false;
  std::size_t difference = given.size() ^ secret.size();
  for (std::size_t i = 0; i < given.size(); ++i) {
    difference |= static_cast<unsigned char>(given[i] ^ secret[i % secret.size()]);
  }
  return difference == 0;
}

// Spelt so that equal origins have equal text. Empty unless it is a plain http or https address.
std::optional<urls::url> web_address(const std::string& text) {
  const auto parsed = urls::parse_absolute_uri(text);
  if (!parsed || parsed->has_query() || parsed->has_userinfo() || parsed->encoded_host().empty()) {
    return std::nullopt;
  }
  // Boost 1.81 takes "127.0.0.1.example" for an address and a path.
  if (!parsed->encoded_path().empty() && !parsed->is_path_absolute()) return std::nullopt;
  urls::url url(*parsed);
  url.normalize_scheme().normalize_authority();
  const bool is_secure = url.scheme_id() == urls::scheme::https;
  if (!is_secure && url.scheme_id() != urls::scheme::http) return std::nullopt;
  if (url.port() == (is_secure ? "443" : "80")) url.remove_port();
  return url;
}

bool names_loopback(const urls::url& url) {
  const std::string name = url.host();
  return name == "localhost" || name.ends_with(".localhost") ||
         (url.host_type() == urls::host_type::ipv4 && url.host_ipv4_address().is_loopback()) ||
         (url.host_type() == urls::host_type::ipv6 && url.host_ipv6_address().is_loopback());
}

HttpResponse forbidden(const char* cause) { return {.status = 403, .body = cause}; }

}  // namespace

Access::Access(const AccessOptions& options, bool is_loopback, int port)
    : is_loopback_(is_loopback),
      port_(port),
      token_(options.token),
      view_token_(options.view_token) {
  if (token_ == view_token_) throw InputError("--view-token must differ from --token");
  if (options.public_url.empty()) return;
  const auto url = web_address(options.public_url + (options.public_url.ends_with('/') ? "" : "/"));
  if (!url) {
    throw InputError(fmt::format(R"(--public-url "{}" is not like https://example.com/tendril/)",
                                 options.public_url));
  }
  public_url_ = url->c_str();
  public_path_ = url->path();
}

std::optional<HttpResponse> Access::refusal(const HttpRequest& request) const {
  if (!knows_host(request)) {
    return forbidden(
        "This server does not answer to that name. To reach it by another than localhost, start "
        "it with --public-url.\n");
  }
  if (!knows_origin(request)) {
    return forbidden(
        "Another site's page may not connect. Behind a proxy, start the server with "
        "--public-url.\n");
  }
  if (!role_of(request)) {
    return forbidden(
        "The token is missing, or is not this project's. Open the whole link that `tendril serve` "
        "printed.\n");
  }
  return std::nullopt;
}

std::optional<Role> Access::role_of(const HttpRequest& request) const {
  const std::string given = request.parameter("token");
  if (same_secret(given, view_token_)) return Role::kView;
  return same_secret(given, token_) ? std::optional(Role::kControl) : std::nullopt;
}

bool Access::is_direct(const HttpRequest& request) const {
  const auto asked = web_address("http://" + request.host);
  return asked && names_loopback(*asked) &&
         (asked->has_port() ? asked->port_number() : 80) == port_;
}

// Beyond loopback, any name or address may rightly lead here. The port is not checked, as `ssh -L`
// and Docker change it.
bool Access::knows_host(const HttpRequest& request) const {
  if (!is_loopback_) return true;
  const auto asked = web_address("http://" + request.host);
  const auto offered = web_address(public_url_);
  return asked && (names_loopback(*asked) || (offered && offered->host() == asked->host()));
}

bool Access::knows_origin(const HttpRequest& request) const {
  if (!request.origin) return true;  // not a page
  const auto origin = web_address(*request.origin);
  if (!origin) return false;
  const auto is_origin = [&](const std::string& address) {
    const auto url = web_address(address);
    return url && url->encoded_origin() == origin->encoded_origin();
  };
  return is_origin(public_url_) || is_origin(std::string(origin->scheme()) + "://" + request.host);
}

std::string_view Access::local_path(const HttpRequest& request) const {
  std::string_view path = request.path;
  if (!public_path_.empty() && path.starts_with(public_path_)) {
    path.remove_prefix(public_path_.size() - 1);
  }
  return path;
}

std::string Access::link(Role role, const std::string& host) const {
  urls::url own("http://localhost/");
  if (host != "0.0.0.0" && host != "::") own.set_host_address(host);
  own.set_port_number(static_cast<std::uint16_t>(port_));
  return fmt::format(
      "{}?token={}", public_url_.empty() ? own.c_str() : public_url_,
      urls::encode(role == Role::kControl ? token_ : view_token_, urls::unreserved_chars));
}

}  // namespace tendril::server
