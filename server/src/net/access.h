// Who may look and who may steer. Nobody gets in without a token. Besides, another site's page is
// kept out by its Origin, and one that points its own name at loopback by its Host.

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/src/net/transport.h"

namespace tendril::server {

enum class Role { kView, kControl };

struct AccessOptions {
  std::string token;
  std::string view_token;
  std::string public_url;  // where a reverse proxy offers this server
};

class Access {
 public:
  // Throws InputError for a public URL that is none, or for two equal tokens.
  Access(const AccessOptions& options, bool is_loopback, int port);

  // Empty if the request is welcome.
  std::optional<HttpResponse> refusal(const HttpRequest& request) const;
  // Empty without a good token.
  std::optional<Role> role_of(const HttpRequest& request) const;
  // Whether it asks for this very port on loopback, as a browser on this machine does.
  bool is_direct(const HttpRequest& request) const;
  // The request's path, whether or not a proxy has taken the public URL's part off it.
  std::string_view local_path(const HttpRequest& request) const;

  std::string link(Role role, const std::string& host) const;

 private:
  bool knows_host(const HttpRequest& request) const;
  bool knows_origin(const HttpRequest& request) const;

  bool is_loopback_;
  int port_;
  std::string token_;
  std::string view_token_;
  std::string public_url_;   // normalised, with a slash at its end; empty without a proxy
  std::string public_path_;  // of that, decoded
};

}  // namespace tendril::server
