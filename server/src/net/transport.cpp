// Everything here runs on one thread, so sockets need no locks; other threads post to it.

#include "server/src/net/transport.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <atomic>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <boost/url/parse.hpp>
#include <deque>
#include <thread>
#include <utility>

#include "server/src/net/rate_limit.h"

namespace tendril::server {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using namespace std::chrono_literals;
using asio::ip::tcp;
using boost::beast::string_view;
using boost::system::error_code;

using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<tcp, Executor>;
using Timer = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;
using Request = http::request<http::empty_body>;

// Beyond the viewers, so that a full house still serves the page and /healthz.
constexpr int kMaxPlainSockets = 256;
// Pictures wait for acknowledgements. This bounds the rest for a viewer who does not read.
constexpr std::size_t kMaxQueuedMessages = 1024;
// Pings go out after half of this, which also keeps a proxy from closing a quiet socket.
constexpr auto kSilenceLimit = 60s;
constexpr int kTimedPings = 16;
constexpr auto kAcceptRetry = 50ms;

constexpr const char* kFlooding = "past the limit of 2,000 messages a second";
constexpr const char* kContentPolicy =
    "default-src 'self'; connect-src 'self' ws: wss:; img-src 'self' blob: data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'self'";

struct Shared {
  Handler* handler = nullptr;
  std::chrono::milliseconds deadline{};
  int plain_sockets = 0;
  int viewers = 0;
};

// Leaves out cookies, which Tendril never reads. Beast's own parser cannot hold a field of 64 KB.
class HeaderParser final : public http::basic_parser</*isRequest=*/true> {
 public:
  HeaderParser() { header_limit(kMaxHeaderBytes); }

  const Request& request() const { return request_; }

 private:
  static constexpr std::size_t kMaxFieldBytes = 65'000;

  void on_request_impl(http::verb, string_view method, string_view target, int version,
                       error_code&) override {
    request_.method_string(method);
    request_.target(target);
    request_.version(version);
  }
  void on_field_impl(http::field field, string_view name, string_view value,
                     error_code& error) override {
    if (field == http::field::cookie) return;
    if (name.size() + value.size() <= kMaxFieldBytes) return request_.insert(field, name, value);
    error = http::error::header_limit;
  }

  // No body is read.
  void on_response_impl(int, string_view, int, error_code&) override {}
  void on_header_impl(error_code&) override {}
  void on_body_init_impl(const boost::optional<std::uint64_t>&, error_code&) override {}
  std::size_t on_body_impl(string_view, error_code&) override { return 0; }
  void on_chunk_header_impl(std::uint64_t, string_view, error_code&) override {}
  std::size_t on_chunk_body_impl(std::uint64_t, string_view, error_code&) override { return 0; }
  void on_finish_impl(error_code&) override {}
  // Only newer releases of Beast have this to override.
  [[maybe_unused]] void on_trailer_field_impl(http::field, string_view, string_view, error_code&) {}

  Request request_;
};

// Empty if its target is no address.
std::optional<HttpRequest> summarize(const Request& request) {
  const auto target = boost::urls::parse_origin_form(request.target());
  if (!target) return std::nullopt;
  HttpRequest summary{.method = request.method_string(),
                      .path = target->path(),
                      .host = request[http::field::host]};
  for (const auto& parameter : target->params({/*space_as_plus_=*/true})) {
    summary.query.emplace(parameter.key, parameter.value);
  }
  if (request.count(http::field::origin) != 0) {
    summary.origin = std::string(request[http::field::origin]);
  }
  return summary;
}

class WebSocket final : public Connection, public std::enable_shared_from_this<WebSocket> {
 public:
  WebSocket(Socket socket, Shared& shared)
      : executor_(socket.get_executor()),
        stream_(std::move(socket)),
        close_timer_(executor_),
        shared_(shared) {
    ++shared_.viewers;
  }

  void accept(const Request& request, HttpRequest summary) {
    stream_.set_option(websocket::stream_base::timeout{shared_.deadline, kSilenceLimit, true});
    stream_.read_message_max(kMaxMessageBytes);
    stream_.auto_fragment(false);
    stream_.control_callback([this](websocket::frame_type type, string_view) {
      if (!rate_.allows(Clock::now())) close(kFlooding);
      if (type != websocket::frame_type::pong || pinged_at_ == kNever) return;
      const Duration trip = Clock::now() - std::exchange(pinged_at_, kNever);
      shortest_round_trip_ = std::min(shortest_round_trip_.load(), trip);
      asio::post(executor_, [self = shared_from_this()] { self->time_a_ping(); });
    });
    pings_to_time_ = summary.origin ? kTimedPings : 0;
    stream_.async_accept(
        request, [self = shared_from_this(), summary = std::move(summary)](error_code error) {
          if (error) return self->finish();
          self->receiver_ = self->shared_.handler->open(summary, self);
          self->read();
        });
  }

  void send(Message message) override {
    asio::post(executor_, [self = shared_from_this(), message = std::move(message)]() mutable {
      self->enqueue(std::move(message));
    });
  }

  void close(std::string reason) override {
    asio::post(executor_, [self = shared_from_this(), reason = std::move(reason)] {
      self->begin_close(reason);
    });
  }

  Duration shortest_round_trip() const override { return shortest_round_trip_; }

 private:
  void time_a_ping() {
    if (pings_to_time_ == 0 || pinged_at_ != kNever || is_writing_ping_ || closing_) return;
    --pings_to_time_;
    pinged_at_ = Clock::now();
    is_writing_ping_ = true;
    stream_.async_ping({},
                       [self = shared_from_this()](error_code) { self->is_writing_ping_ = false; });
  }

  void read() {
    stream_.async_read(input_, [self = shared_from_this()](error_code error, std::size_t) {
      if (error) return self->finish();
      self->deliver();
      self->input_.clear();
      self->time_a_ping();
      self->read();
    });
  }

  void deliver() {
    if (closing_) return;
    if (!rate_.allows(Clock::now())) {
      begin_close(kFlooding);
    } else if (stream_.got_binary()) {
      begin_close("messages must be JSON text");
    } else {
      receiver_->receive({static_cast<const char*>(input_.data().data()), input_.size()});
    }
  }

  void enqueue(Message message) {
    if (closing_) return;
    if (queue_.size() == kMaxQueuedMessages) return finish();
    queue_.push_back(std::move(message));
    if (queue_.size() == 1) write();
  }

  // The front of the queue is the one write in flight.
  void write() {
    std::vector<asio::const_buffer> buffers;
    buffers.reserve(queue_.front().parts.size());
    for (const SharedBytes& part : queue_.front().parts) buffers.push_back(asio::buffer(*part));
    stream_.binary(queue_.front().binary);
    stream_.async_write(buffers, [self = shared_from_this()](error_code error, std::size_t) {
      self->queue_.pop_front();
      if (error) return self->finish();
      if (self->closing_) return self->queue_.clear();
      if (!self->queue_.empty()) self->write();
    });
  }

  void begin_close(const std::string& reason) {
    if (std::exchange(closing_, true)) return;
    receiver_.reset();
    close_timer_.expires_after(shared_.deadline);
    close_timer_.async_wait([self = shared_from_this()](error_code) { self->finish(); });
    websocket::close_reason farewell(websocket::close_code::policy_error);
    farewell.reason = reason.substr(0, farewell.reason.max_size());
    stream_.async_close(farewell, [self = shared_from_this()](error_code) { self->finish(); });
  }

  void finish() {
    if (std::exchange(finished_, true)) return;
    closing_ = true;
    --shared_.viewers;
    receiver_.reset();
    close_timer_.cancel();
    error_code ignored;
    stream_.next_layer().close(ignored);  // NOLINT(bugprone-unused-return-value)
  }

  const Executor executor_;
  websocket::stream<Socket, /*deflateSupported=*/false> stream_;
  Timer close_timer_;
  Shared& shared_;
  boost::beast::flat_buffer input_;
  std::deque<Message> queue_;
  std::unique_ptr<Receiver> receiver_;
  RateLimit rate_{kMaxMessagesPerSecond};
  int pings_to_time_ = 0;
  Time pinged_at_ = kNever;
  bool is_writing_ping_ = false;
  std::atomic<Duration> shortest_round_trip_{Duration::max()};
  bool closing_ = false;
  bool finished_ = false;
};

// Answers requests until one asks for a WebSocket.
class PlainSocket : public std::enable_shared_from_this<PlainSocket> {
 public:
  PlainSocket(Socket socket, Shared& shared)
      : socket_(std::move(socket)), timer_(socket_.get_executor()), shared_(shared) {
    ++shared_.plain_sockets;
  }
  ~PlainSocket() { --shared_.plain_sockets; }

  void read() {
    timer_.expires_after(shared_.deadline);
    timer_.async_wait([weak = weak_from_this()](error_code error) {
      const auto self = weak.lock();
      if (self && !error) self->socket_.close(error);  // NOLINT(bugprone-unused-return-value)
    });
    http::async_read_header(
        socket_, input_, parser_.emplace(),
        [self = shared_from_this()](error_code error, std::size_t) { self->answer(error); });
  }

 private:
  void answer(error_code error) {
    if (error == http::error::header_limit) {
      return write({.status = 431,
                    .body = "The request's headers are past the limit of 68 KB. Clear this site's "
                            "cookies.\n"});
    }
    if (error) return;
    const Request& request = parser_->request();
    std::optional<HttpRequest> summary = summarize(request);
    if (!summary) return write({.status = 400, .body = "That is not a valid address.\n"});
    if (!websocket::is_upgrade(request)) return write(shared_.handler->respond(*summary));
    if (auto refusal = shared_.handler->refuse_upgrade(*summary)) return write(std::move(*refusal));
    if (shared_.viewers >= kMaxViewers) {
      return write({.status = 503, .body = fmt::format("The limit is {} viewers.\n", kMaxViewers)});
    }
    std::make_shared<WebSocket>(std::move(socket_), shared_)->accept(request, std::move(*summary));
  }

  void write(HttpResponse response) {
    const Request& request = parser_->request();
    response_ = {static_cast<http::status>(response.status), request.version()};
    response_.set(http::field::content_type, response.content_type);
    response_.set(http::field::cache_control, "no-cache");
    response_.set("Content-Security-Policy", kContentPolicy);
    response_.set("Referrer-Policy", "no-referrer");  // the page's address holds the token
    response_.set("X-Content-Type-Options", "nosniff");
    response_.keep_alive(parser_->is_done() && request.keep_alive());
    response_.content_length(response.body.size());
    if (request.method() != http::verb::head) response_.body() = std::move(response.body);
    http::async_write(socket_, response_,
                      [self = shared_from_this()](error_code error, std::size_t) {
                        if (!error) self->response_.keep_alive() ? self->read() : self->hang_up();
                      });
  }

  void hang_up() {
    error_code ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);  // NOLINT(bugprone-unused-return-value)
    drain();
  }

  // Closing with bytes unread would reset the connection, and the response could be lost.
  void drain() {
    input_.clear();
    socket_.async_read_some(input_.prepare(kMaxMessageBytes),
                            [self = shared_from_this()](error_code error, std::size_t) {
                              if (!error) self->drain();
                            });
  }

  Socket socket_;
  Timer timer_;
  Shared& shared_;
  boost::beast::flat_buffer input_;
  std::optional<HeaderParser> parser_;
  http::response<http::string_body> response_;
};

tcp::endpoint resolve(asio::io_context& context, const TransportOptions& options) {
  error_code error;
  const auto found = tcp::resolver(context).resolve(options.host, std::to_string(options.port),
                                                    tcp::resolver::numeric_service, error);
  if (error || found.empty()) {
    throw InputError(fmt::format(
        R"("{}" is no address to listen on; give --host 127.0.0.1, or 0.0.0.0 for every interface)",
        options.host));
  }
  return found.begin()->endpoint();
}

}  // namespace

class Transport::Listener {
 public:
  explicit Listener(const TransportOptions& options) : shared_{.deadline = options.deadline} {
    const tcp::endpoint wanted = resolve(context_, options);
    try {
      acceptor_ = Acceptor(context_.get_executor(), wanted);
      endpoint_ = acceptor_.local_endpoint();
    } catch (const boost::system::system_error& error) {
      throw EnvironmentError(fmt::format(
          "cannot listen on port {} of {}: {}; choose another --port, or 0 for a free one",
          options.port, options.host, error.code().message()));
    }
  }

  const tcp::endpoint& endpoint() const { return endpoint_; }

  void start(Handler& handler) {
    shared_.handler = &handler;
    accept();
    thread_ = std::thread([this] { context_.run(); });
  }

  void stop() {
    context_.stop();
    if (thread_.joinable()) thread_.join();
  }

 private:
  using Acceptor = asio::basic_socket_acceptor<tcp, Executor>;

  void accept() {
    acceptor_.async_accept([this](error_code error, Socket socket) {
      if (error) {  // out of descriptors, most likely: trying again at once would spin
        retry_timer_.expires_after(kAcceptRetry);
        retry_timer_.async_wait([this](error_code) { accept(); });
        return;
      }
      if (shared_.plain_sockets < kMaxPlainSockets) {
        socket.set_option(tcp::no_delay(true), error);  // NOLINT(bugprone-unused-return-value)
        std::make_shared<PlainSocket>(std::move(socket), shared_)->read();
      }
      accept();
    });
  }

  Shared shared_;
  asio::io_context context_{1};
  Acceptor acceptor_{context_.get_executor()};
  Timer retry_timer_{context_.get_executor()};
  tcp::endpoint endpoint_;
  std::thread thread_;
};

Transport::Transport(const TransportOptions& options)
    : listener_(std::make_unique<Listener>(options)) {}

Transport::~Transport() { stop(); }

int Transport::port() const { return listener_->endpoint().port(); }

bool Transport::is_loopback() const { return listener_->endpoint().address().is_loopback(); }

void Transport::start(Handler& handler) { listener_->start(handler); }

void Transport::stop() { listener_->stop(); }

}  // namespace tendril::server
