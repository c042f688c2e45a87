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

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using test::TestClient;
using testing::HasSubstr;
using testing::MatchesRegex;

bool admits(const Access& access, const std::string& token, const std::string& host,
            const std::optional<std::string>& origin = {}) {
  return !access.refusal({"GET", "/ws", {{"token", token}}, host, origin});
}

TEST(Access, OnLoopbackAnyPortWillDoButNoOtherNameOrSite) {
  const Access access({.token = "t"}, /*is_loopback=*/true, 80);
  EXPECT_EQ(access.link(Role::kControl, "127.0.0.1"), "http://127.0.0.1:80/?token=t");
  EXPECT_TRUE(admits(access, "t", "LocalHost:9000", "http://localhost:9000"));
  EXPECT_TRUE(admits(access, "t", "[::1]:9000"));
  EXPECT_FALSE(admits(access, "", "localhost"));
  for (const char* host : {"other.example", "127.0.0.1.other.example", "localhost@other", ""}) {
    EXPECT_FALSE(admits(access, "t", host)) << host;
  }
  for (const char* origin : {"http://other.example", "http://localhost:9001", "null", ""}) {
    EXPECT_FALSE(admits(access, "t", "localhost:9000", origin)) << origin;
  }
  EXPECT_TRUE(access.is_direct({.host = "127.0.0.1"}));
  EXPECT_FALSE(access.is_direct({.host = "127.0.0.1:9000"}));
}

TEST(Access, BeyondLoopbackAnyNameWillDo) {
  const Access access({.token = "a b&c+", .view_token = "look"}, false, 81);
  EXPECT_EQ(access.link(Role::kView, "0.0.0.0"), "http://localhost:81/?token=look");
  EXPECT_EQ(access.link(Role::kControl, "::1"), "http://[::1]:81/?token=a%20b%26c%2B");
  for (const char* token : {"", "loo", "looklook"}) {
    EXPECT_FALSE(admits(access, token, "localhost")) << token;
  }
  EXPECT_TRUE(admits(access, "look", "box.example:1", "http://box.example:1"));
  EXPECT_FALSE(admits(access, "look", "box.example:1", "http://other.example"));
  EXPECT_THROW(Access({.token = "same", .view_token = "same"}, false, 1), InputError);
}

TEST(Access, APublicUrlIsAnOriginAndAPrefix) {
  const Access access({.token = "t", .public_url = "https://Studio.example:443/art"}, true, 1);
  EXPECT_EQ(access.link(Role::kControl, "127.0.0.1"), "https://studio.example/art/?token=t");
  EXPECT_TRUE(admits(access, "t", "127.0.0.1:8080", "https://studio.example"));
  EXPECT_FALSE(admits(access, "t", "127.0.0.1:8080", "http://studio.example"));
  EXPECT_TRUE(admits(access, "t", "Studio.example", "https://studio.example"));
  EXPECT_FALSE(admits(access, "t", "other.example", "https://other.example"));
  EXPECT_EQ(access.local_path({.path = "/art/ws"}), "/ws");
  EXPECT_THROW(Access({.token = "t", .public_url = "studio.example"}, true, 1), InputError);
}

class Tokens : public testing::Test {
 protected:
  std::string token_for(const std::string& target, Role role = Role::kControl) {
    const Server server({.target = dir_ / target, .state = StateFolder(state_)});
    why_links_expire_ = server.why_links_expire();
    EXPECT_EQ(TestClient(server.port()).get("/"), 403);
    EXPECT_EQ(TestClient(server.port()).upgrade("/ws"), 403);
    const std::string link = server.link(role);
    EXPECT_EQ(TestClient(server.port()).upgrade("/ws" + link.substr(link.find('?'))), 101);
    return link.substr(link.find('=') + 1);
  }

  void SetUp() override {
    for (const char* name : {"cave/a.yaml", "other/a.yaml"}) dir_.write(name, test::kBallScene);
  }

  test::ScratchDir dir_;
  fs::path state_ = dir_ / "state/tendril";
  std::string why_links_expire_;
};

TEST_F(Tokens, AreAlwaysNeededAndKeptForEachProjectWhereOnlyTheOwnerCanReadThem) {
  const std::string token = token_for("cave/a.yaml");
  EXPECT_THAT(token, MatchesRegex("[0-9a-f]{32}"));
  EXPECT_EQ(token_for("other/../cave"), token);
  EXPECT_NE(token_for("other"), token);
  EXPECT_NE(token_for("cave", Role::kView), token);
  EXPECT_EQ(token_for("cave", Role::kView), token_for("cave", Role::kView));
  EXPECT_EQ(why_links_expire_, "");
  for (const auto& entry : fs::recursive_directory_iterator(dir_ / "state")) {
    EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all, fs::perms::none) << entry;
  }
}

TEST_F(Tokens, AreMadeUpForEachRunWhereNothingCanBeKept) {
  state_ = dir_ / "cave/a.yaml/state";
  EXPECT_NE(token_for("cave"), token_for("cave"));
  EXPECT_THAT(why_links_expire_, HasSubstr("cannot make the folder"));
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

TEST_F(Network, DecodesTheQueryAndRefusesWhatIsNoAddress) {
  ServerOptions spaced = options();
  spaced.access.token = "a b&c+";
  server_.emplace(spaced);
  EXPECT_EQ(TestClient(port()).get("/?scene=x&token=a+b%26c%2B"), 200);
  EXPECT_EQ(TestClient(port()).get("/?token=%zz"), 400);
}

TEST_F(Network, Takes64KBOfCookiesAndAnswersMoreWith431) {
  const auto headers = [](std::size_t bytes) {
    return "Host: localhost\r\nCookie: " + std::string(bytes, 'c') + "\r\n";
  };
  for (const std::size_t bytes : {8'300, 65'536}) {
    EXPECT_EQ(TestClient(port()).get("/?token=look", headers(bytes)), 200);
    EXPECT_EQ(TestClient(port()).upgrade("/ws?token=look", headers(bytes)), 101);
  }
  for (const std::size_t bytes : {70'000, 200'000, 8'000'000}) {
    EXPECT_EQ(TestClient(port()).get("/?token=look", headers(bytes)), 431);
    EXPECT_EQ(TestClient(port()).upgrade("/ws?token=look", headers(bytes)), 431);
  }
  EXPECT_EQ(TestClient(port()).get("/", "X: " + std::string(66'000, 'x') + "\r\n"), 431);
  std::string many = "Host: localhost\r\n";
  for (int i = 0; i < 100; ++i) many += "Cookie: " + std::string(1000, 'c') + "\r\n";
  EXPECT_EQ(TestClient(port()).get("/?token=look", many), 431);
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

TEST_F(Network, AViewerKeepsItsViewAndItsSerialsFromSceneToScene) {
  ServerOptions two = options();
  dir_.write("other.yaml", "size: [20, 10]\nobjects: [{ kind: sky, id: dusk }]");
  two.target = dir_.path();
  server_.emplace(two);
  TestClient& viewer = join();
  for (int round = 0; round < 3; ++round) {
    viewer.send(R"({"type":"open","scene":"other.yaml"})");
    EXPECT_THAT(probe(viewer, "[5,5]"), HasSubstr(R"("object":"dusk")"));
    viewer.send(R"({"type":"open","scene":"ball.yaml"})");
    EXPECT_THAT(probe(viewer, "[30,30]"), HasSubstr(R"("object":"ball")"));
  }
  viewer.send(R"({"type":"step","ticks":7})");
  viewer.wait_for(R"("end":7)");
  viewer.send(R"({"type":"ping"})");
  EXPECT_THAT(viewer.wait_for("pulse"), HasSubstr(R"("pace":)"));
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
