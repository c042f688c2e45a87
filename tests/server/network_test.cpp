#include <gmock/gmock.h>
#include <tendril/error.h>

#include <list>

#include "server/src/net/rate_limit.h"
#include "server/src/server.h"
#include "tests/helpers/folders.h"
#include "tests/server/scenes.h"
#include "tests/server/test_client.h"

namespace tendril::server {
namespace {

using namespace std::chrono_literals;
using test::TestClient;
using testing::HasSubstr;
using testing::MatchesRegex;

bool admits(const Access& access, const std::string& target, const std::string& host,
            const std::optional<std::string>& origin = {}) {
  return !access.refusal({"GET", target, host, origin});
}

TEST(Access, OnLoopbackAnyPortWillDoButNoOtherNameOrSite) {
  const Access access({}, /*is_loopback=*/true);
  EXPECT_EQ(access.link(Role::kControl, "127.0.0.1", 80), "http://127.0.0.1:80/");
  EXPECT_TRUE(admits(access, "/ws", "localhost:9000", "http://localhost:9000"));
  EXPECT_TRUE(admits(access, "/ws", "[::1]:9000"));
  EXPECT_FALSE(admits(access, "/ws", "other.example", "http://other.example"));
  EXPECT_FALSE(admits(access, "/ws", "127.0.0.1.other.example"));
  for (const char* origin : {"http://other.example", "http://localhost:9001", "null", ""}) {
    EXPECT_FALSE(admits(access, "/ws", "localhost:9000", origin)) << origin;
  }
  EXPECT_FALSE(admits(access, "/ws?token=stale", "localhost"));
  EXPECT_FALSE(admits(Access({.token = "t"}, true), "/ws?token=t", "other.example"));
}

TEST(Access, BeyondLoopbackATokenIsNeeded) {
  EXPECT_THAT(Access({}, false).link(Role::kControl, "0.0.0.0", 81),
              MatchesRegex("http://localhost:81/\\?token=[0-9a-f]{32}"));
  const Access access({.token = "a b&c", .view_token = "look"}, false);
  EXPECT_EQ(access.link(Role::kControl, "::1", 81), "http://[::1]:81/?token=a%20b%26c");
  EXPECT_EQ(access.role_of({.target = "/ws?scene=x&token=a+b%26c"}), Role::kControl);
  EXPECT_EQ(access.role_of({.target = "/ws?token=look"}), Role::kView);
  for (const char* target : {"/ws", "/ws?token=", "/ws?token=loo", "/ws?token=looklook"}) {
    EXPECT_FALSE(admits(access, target, "localhost")) << target;
  }
  EXPECT_TRUE(admits(access, "/ws?token=look", "box.example:1", "http://box.example:1"));
  EXPECT_FALSE(admits(access, "/ws?token=look", "box.example:1", "http://other.example"));
  EXPECT_THROW(Access({.token = "same", .view_token = "same"}, false), InputError);
}

TEST(Access, APublicUrlIsAnOriginAndAPrefix) {
  const Access access({.token = "t", .public_url = "https://Studio.example:443/art"}, true);
  EXPECT_EQ(access.link(Role::kControl, "127.0.0.1", 1), "https://studio.example/art/?token=t");
  EXPECT_TRUE(admits(access, "/ws?token=t", "127.0.0.1:8080", "https://studio.example"));
  EXPECT_FALSE(admits(access, "/ws?token=t", "127.0.0.1:8080", "http://studio.example"));
  EXPECT_TRUE(admits(access, "/ws?token=t", "Studio.example", "https://studio.example"));
  EXPECT_FALSE(admits(access, "/ws?token=t", "other.example", "https://other.example"));
  EXPECT_EQ(access.local_path({.target = "/art/ws?token=t"}), "/ws");
  EXPECT_FALSE(admits(Access({.public_url = "https://studio.example"}, true), "/", "localhost"));
  EXPECT_THROW(Access({.public_url = "studio.example"}, true), InputError);
}

TEST(RateLimit, AllowsASteadyRateButNoMore) {
  RateLimit limit(10);
  const Time start = Time{} + 1h;
  int allowed = 0;
  for (int i = 0; i <= 200; ++i) allowed += limit.allows(start + i * 10ms) ? 1 : 0;
  EXPECT_NEAR(allowed, 30, 1);
}

class Network : public testing::Test {
 protected:
  ServerOptions options(int port = 0) const {
    return {.target = dir_.write("ball.yaml", test::kBallScene),
            .paused_at_tick = 0,
            .transport = {.port = port, .deadline = deadline_},
            .access = {.token = "steer", .view_token = "look"},
            .render = {.threads = 2}};
  }

  int port() {
    if (!server_) server_.emplace(options());
    return server_->port();
  }

  TestClient& join(const std::string& token = "steer") {
    TestClient& client = clients_.emplace_back(port());
    EXPECT_EQ(client.upgrade("/ws?token=" + token), 101);
    client.send(R"({"type":"view"})");
    client.wait_for("layout");
    return client;
  }

  static std::string probe(TestClient& client, const std::string& at) {
    client.send(R"({"type":"probe","at":)" + at + "}");
    return client.wait_for(R"("type":"probe")");
  }

  test::ScratchDir dir_;
  std::chrono::milliseconds deadline_ = 30s;
  std::optional<Server> server_;
  std::list<TestClient> clients_;
};

TEST_F(Network, ServesThePageAndNoOtherFile) {
  EXPECT_EQ(TestClient(port()).get("/healthz"), 200);
  EXPECT_EQ(TestClient(port()).get("/?token=look"), 200);
  EXPECT_EQ(TestClient(port()).get("/main.js"), 200);
  EXPECT_EQ(TestClient(port()).get("/"), 403);
  EXPECT_EQ(TestClient(port()).get("/ball.yaml?token=steer"), 404);
  EXPECT_EQ(TestClient(port()).upgrade("/ws"), 403);
  EXPECT_EQ(
      TestClient(port()).upgrade("/ws?token=steer", "Host: localhost\r\nOrigin: http://b\r\n"),
      403);
  EXPECT_THROW(Server(options(port())), EnvironmentError);
}

TEST_F(Network, RefusesAViewerThatNeedsANewerProtocol) {
  EXPECT_EQ(TestClient(port()).upgrade("/ws?token=look&protocol=1"), 101);
  EXPECT_EQ(TestClient(port()).upgrade("/ws?token=look&protocol=2"), 400);
}

TEST_F(Network, ViewersShareTheWorldButAViewOnlyLinkCannotSteer) {
  TestClient& driver = join();
  TestClient& watcher = join("look");
  watcher.send(R"({"type":"pointer","phase":"down","at":[30,30]})");
  watcher.send(R"({"type":"pointer","phase":"move","at":[70,30]})");
  watcher.send(R"({"type":"set","path":"ball.color","value":"blue"})");
  watcher.wait_for("view-only");
  for (const char* order : {R"({"type":"save"})", R"({"type":"record","name":"mine"})"}) {
    watcher.send(order);
    watcher.wait_for("view-only");
  }
  driver.send(R"({"type":"step","ticks":30})");
  EXPECT_THAT(watcher.wait_for(R"("end":30)"), HasSubstr(R"("edits":[])"));
  EXPECT_THAT(probe(watcher, "[30,30]"), HasSubstr(R"("color":[255,0,0,255],"object":"ball")"));

  driver.send(R"({"type":"open","scene":"../ball.yaml"})");
  driver.wait_for("there is no scene");
}

TEST_F(Network, AProbeSeesThroughTheWireframe) {
  TestClient& viewer = join();
  viewer.send(R"({"type":"view","wireframe":true})");
  EXPECT_THAT(probe(viewer, "[39,30]"), HasSubstr(R"("object":"ball")"));
}

TEST_F(Network, AViewerWhoLeavesLetsGo) {
  TestClient& stayer = join();
  TestClient& leaver = join();
  leaver.send(R"({"type":"pointer","phase":"down","at":[30,30]})");
  leaver.send(R"({"type":"pointer","phase":"move","at":[70,30]})");
  leaver.send("goodbye");
  leaver.wait_for_close();
  stayer.send(R"({"type":"step","ticks":30})");
  stayer.wait_for(R"("end":30)");
  EXPECT_THAT(probe(stayer, "[30,30]"), HasSubstr(R"("object":"ball")"));
}

TEST_F(Network, AMalformedOversizedOrFloodingViewerIsClosedAndTheOthersGoOn) {
  TestClient& good = join();
  for (const std::string& message :
       {std::string("[]"), std::string(R"({"type":"dance"})"), std::string(60'000, '['),
        std::string(R"({"type":"view","zoom":1e999})"), std::string(R"({"type":"seek","tick":-1})"),
        std::string(R"({"type":"pointer","phase":"down","at":[1,"2"]})"),
        std::string(R"({"type":"ack","serial":999})")}) {
    TestClient& bad = join();
    bad.send(message);
    EXPECT_EQ(bad.wait_for_close(), 1008) << message.substr(0, 40);
  }
  TestClient& oversized = join();
  oversized.send(std::string(2 * kMaxMessageBytes, ' '));
  EXPECT_EQ(oversized.wait_for_close(), 1009);
  TestClient& flooding = join();
  for (int i = 0; i < 20 * kMaxMessagesPerSecond; ++i)
    flooding.send(R"({"type":"ack","serial":0})");
  TestClient::Frame farewell = flooding.receive();
  while (farewell.opcode != TestClient::kClose && farewell.opcode != TestClient::kGone)
    farewell = flooding.receive();
  EXPECT_EQ(farewell.payload, "\x03\xf0past the limit of 2,000 messages a second");  // 1008
  EXPECT_THAT(probe(good, "[30,30]"), HasSubstr("ball"));
}

// The numbers are promised, so they are spelt out.
TEST_F(Network, AMessageOf64KBAndABurstOf2000AreWithinTheLimits) {
  TestClient& wordy = join();
  std::string message = R"({"type":"probe","at":[30,30]})";
  message.resize(65'536, ' ');
  wordy.send(message);
  EXPECT_THAT(wordy.wait_for(R"("type":"probe")"), HasSubstr("ball"));
  wordy.send(message + " ");
  EXPECT_EQ(wordy.wait_for_close(), 1009);

  TestClient& hasty = clients_.emplace_back(port());
  ASSERT_EQ(hasty.upgrade("/ws?token=steer"), 101);
  for (int i = 0; i < 1'998; ++i) hasty.send(R"({"type":"ack","serial":0})");
  hasty.send(R"({"type":"open","scene":"last"})");  // and one more acknowledges the greeting
  hasty.wait_for("there is no scene");
}

TEST_F(Network, AViewerWhoStopsReadingHoldsUpNobody) {
  join();
  TestClient& reader = join();
  reader.send(R"({"type":"set","path":"scene.physics.gravity","value":[0,40]})");
  reader.send(R"({"type":"pause","paused":false})");
  for (int pictures = 0; pictures < 10;) {
    const int opcode = reader.receive().opcode;
    ASSERT_NE(opcode, TestClient::kGone);
    if (opcode == TestClient::kBinary && ++pictures % 3 == 0) reader.send(R"({"type":"restart"})");
  }
}

TEST_F(Network, AFullHouseRefusesViewersButStaysHealthy) {
  for (int i = 0; i < 256; ++i) {
    ASSERT_EQ(clients_.emplace_back(port()).upgrade("/ws?token=look"), 101);
  }
  EXPECT_EQ(TestClient(port()).upgrade("/ws?token=look"), 503);
  EXPECT_EQ(TestClient(port()).get("/healthz"), 200);
}

TEST_F(Network, AViewerWhoNeverAnswersTheCloseIsCutOff) {
  deadline_ = 500ms;
  TestClient& rude = join();
  rude.send("goodbye");
  EXPECT_EQ(rude.wait_for_close(), 1008);
  EXPECT_EQ(rude.receive().opcode, TestClient::kGone);
}

TEST_F(Network, ASilentSocketIsClosed) {
  deadline_ = 50ms;
  EXPECT_EQ(TestClient(port()).receive().opcode, TestClient::kGone);
}

}  // namespace
}  // namespace tendril::server
