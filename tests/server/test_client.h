// The least of a WebSocket client, on a blocking socket to loopback. A second copy of Beast would
// take longer to compile than all these tests take to run.

#pragma once

#include <string>
#include <string_view>

namespace tendril::test {

class TestClient {
 public:
  enum Opcode { kGone = -1, kText = 1, kBinary = 2, kClose = 8, kPing = 9 };

  struct Frame {
    int opcode = kGone;
    std::string payload;
  };

  explicit TestClient(int port);
  TestClient(const TestClient&) = delete;
  TestClient& operator=(const TestClient&) = delete;
  ~TestClient();

  // Both return the status, or 0 if the server hung up. Each of `headers` ends with "\r\n".
  int get(const std::string& target, const std::string& headers = "Host: localhost\r\n");
  int upgrade(const std::string& target = "/ws",
              const std::string& headers = "Host: localhost\r\n");

  void send(std::string_view payload, Opcode opcode = kText);
  // Acknowledges a packet. Throws after a minute of silence.
  Frame receive();
  // The first text message that contains `text`. Throws if the server closes first.
  std::string wait_for(std::string_view text);
  // The close code; 0 if the server just hung up.
  int wait_for_close();

 private:
  void write(std::string_view bytes) const;
  std::string read(std::size_t count) const;

  int socket_;
};

}  // namespace tendril::test
