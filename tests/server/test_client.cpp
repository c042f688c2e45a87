#include "tests/server/test_client.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <stdexcept>

namespace tendril::test {
namespace {

std::uint64_t big_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

}  // namespace

TestClient::TestClient(int port) : socket_(::socket(AF_INET, SOCK_STREAM, 0)) {
  const timeval patience{.tv_sec = 60};
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw std::runtime_error("cannot connect");
  }
}

TestClient::~TestClient() { ::close(socket_); }

int TestClient::get(const std::string& target, const std::string& headers) {
  write("GET " + target + " HTTP/1.1\r\n" + headers + "\r\n");
  std::string head;
  while (!head.ends_with("\r\n\r\n")) {
    const std::string next = read(1);
    if (next.empty()) return 0;
    head += next;
  }
  return std::stoi(head.substr(head.find(' ')));
}

int TestClient::upgrade(const std::string& target, const std::string& headers) {
  return get(target,
             headers +
                 "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                 "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n");
}

void TestClient::send(std::string_view payload, Opcode opcode) {
  const std::size_t size = payload.size();
  const int length_bytes = size < 126 ? 0 : size < 65'536 ? 2 : 8;
  std::string frame{static_cast<char>(0x80 | opcode),
                    static_cast<char>(0x80 | (size < 126      ? size
                                              : size < 65'536 ? 126
                                                              : 127))};
  for (int i = length_bytes - 1; i >= 0; --i) frame += static_cast<char>(size >> (8 * i));
  write(frame.append(4, '\0').append(payload));  // a mask of zeros
}

TestClient::Frame TestClient::receive() {
  const std::string head = read(2);
  if (head.size() < 2) return {};
  std::uint64_t size = head[1] & 0x7f;
  if (size >= 126) size = big_endian(read(size == 126 ? 2 : 8));
  Frame frame{head[0] & 0x0f, read(size)};
  if (frame.opcode == kBinary) {
    const std::string serial(frame.payload.rend() - 6, frame.payload.rend() - 2);
    send(R"({"type":"ack","serial":)" + std::to_string(big_endian(serial)) + "}");
  }
  return frame;
}

std::string TestClient::wait_for(std::string_view text) {
  for (Frame frame = receive(); frame.opcode != kGone; frame = receive()) {
    if (frame.opcode == kText && frame.payload.find(text) != std::string::npos)
      return frame.payload;
  }
  throw std::runtime_error("closed before " + std::string(text));
}

int TestClient::wait_for_close() {
  Frame frame = receive();
  while (frame.opcode != kGone && frame.opcode != kClose) frame = receive();
  return static_cast<int>(big_endian(frame.payload.substr(0, 2)));
}

void TestClient::write(std::string_view bytes) const {
  ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

std::string TestClient::read(std::size_t count) const {
  std::string bytes(count, '\0');
  for (std::size_t filled = 0; filled < count;) {
    const ssize_t got = recv(socket_, &bytes[filled], count - filled, 0);
    if (got < 0 && errno == EAGAIN) throw std::runtime_error("the server is silent");
    if (got <= 0) return bytes.substr(0, filled);
    filled += got;
  }
  return bytes;
}

}  // namespace tendril::test
