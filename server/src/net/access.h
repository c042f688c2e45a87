// Who may look and who may steer. Another site's page is kept out by its Origin; one that points
// its own name at this machine, by its Host on loopback, and by the token beyond it.

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/src/net/transport.h"
#include "server/src/net/url.h"

namespace tendril::server {

enum class Role { kView, kControl };

struct AccessOptions {
  std::string token;       // empty: made up, if one is needed
  std::string view_token;  // empty: made up
  std::string public_url;  // where a reverse proxy offers this server
};

class Access {
 public:
  // Throws InputError for a public URL that is none, or for two equal tokens.
  Access(const AccessOptions& options, bool is_loopback);

  // Empty if the request is welcome.
  std::optional<HttpResponse> refusal(const HttpRequest& request) const;
  // Empty without a good token.
  std::optional<Role> role_of(const HttpRequest& request) const;
  // The request's path, whether or not a proxy has taken the public URL's part off it.
  std::string_view local_path(const HttpRequest& request) const;

  std::string link(Role role, const std::string& host, int port) const;

 private:
  bool knows_host(const HttpRequest& request) const;
  bool knows_origin(const HttpRequest& request) const;

  bool is_loopback_;
  std::string token_;  // empty: none is needed
  std::string view_token_;
  std::optional<Url> public_url_;
};

// 128 unguessable bits, in hexadecimal.
std::string random_token();

}  // namespace tendril::server
