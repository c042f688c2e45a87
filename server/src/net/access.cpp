#include "server/src/net/access.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <random>

namespace tendril::server {
namespace {

// Takes as long wherever the first difference is.
bool same_secret(std::string_view given, std::string_view secret) {
  std::size_t difference = given.size() ^ secret.size();
  for (std::size_t i = 0; i < given.size(); ++i) {
    difference |= static_cast<unsigned char>(given[i] ^ secret[i % secret.size()]);
  }
  return difference == 0;
}

// The port is not checked: `ssh -L` and Docker change it.
bool names_loopback(std::string_view authority) {
  const std::string name = host_name_of(authority);
  return name == "localhost" || name.ends_with(".localhost") || name == "[::1]" ||
         (name.starts_with("127.") && name.find_first_not_of("0123456789.") == std::string::npos);
}

}  // namespace

std::string random_token() {
  std::random_device source;
  std::string token;
  for (int word = 0; word < 4; ++word) token += fmt::format("{:08x}", source());
  return token;
}

Access::Access(const AccessOptions& options, bool is_loopback)
    : is_loopback_(is_loopback), token_(options.token), view_token_(options.view_token) {
  if (!options.public_url.empty()) {
    public_url_ = parse_url(options.public_url);
    if (!public_url_) {
      throw InputError(fmt::format(R"(--public-url "{}" is not like https://example.com/tendril/)",
                                   options.public_url));
    }
  }
  // A proxy leads beyond loopback, and a view-only link is pointless if leaving it off gives more.
  const bool needs_token = !is_loopback || public_url_ || !view_token_.empty();
  if (token_.empty() && needs_token) token_ = random_token();
  if (view_token_.empty()) view_token_ = random_token();
  if (token_ == view_token_) throw InputError("--view-token must differ from --token");
}

std::optional<HttpResponse> Access::refusal(const HttpRequest& request) const {
  if (!knows_host(request)) {
    return HttpResponse{.status = 403,
                        .body =
                            "This server does not answer to that name. To reach it by another "
                            "than localhost, start it with --public-url.\n"};
  }
  if (!knows_origin(request)) {
    return HttpResponse{.status = 403,
                        .body =
                            "Another site's page may not connect. Behind a proxy, start the server "
                            "with --public-url.\n"};
  }
  if (!role_of(request)) {
    return HttpResponse{.status = 403,
                        .body =
                            "The token is missing or wrong. Open the whole link that "
                            "`tendril serve` printed.\n"};
  }
  return std::nullopt;
}

std::optional<Role> Access::role_of(const HttpRequest& request) const {
  const std::optional<std::string> given = query_value(request.target, "token");
  if (given && same_secret(*given, view_token_)) return Role::kView;
  // A view-only link from an earlier run must not turn into one that steers.
  const bool steers = token_.empty() ? !given : given && same_secret(*given, token_);
  return steers ? std::optional(Role::kControl) : std::nullopt;
}

// Beyond loopback, any name or address may rightly lead here, and the token does this job.
bool Access::knows_host(const HttpRequest& request) const {
  return !is_loopback_ || names_loopback(request.host) ||
         (public_url_ && host_name_of(request.host) == host_name_of(public_url_->authority));
}

bool Access::knows_origin(const HttpRequest& request) const {
  if (!request.origin) return true;  // not a page
  const std::optional<Url> origin = parse_url(*request.origin);
  if (!origin) return false;
  const auto is_origin = [&](const std::optional<Url>& url) {
    return url && url->scheme == origin->scheme && url->authority == origin->authority;
  };
  return is_origin(public_url_) || is_origin(parse_url(origin->scheme + "://" + request.host));
}

std::string_view Access::local_path(const HttpRequest& request) const {
  std::string_view path = path_of(request.target);
  if (public_url_ && path.starts_with(public_url_->path)) {
    path.remove_prefix(public_url_->path.size() - 1);
  }
  return path;
}

std::string Access::link(Role role, const std::string& host, int port) const {
  std::string name = host == "0.0.0.0" || host == "::" ? "localhost" : host;
  if (name.find(':') != std::string::npos) name = "[" + name + "]";
  const Url url = public_url_.value_or(Url{"http", fmt::format("{}:{}", name, port), "/"});
  const std::string& token = role == Role::kControl ? token_ : view_token_;
  return fmt::format("{}://{}{}{}{}", url.scheme, url.authority, url.path,
                     token.empty() ? "" : "?token=", percent_encoded(token));
}

}  // namespace tendril::server
