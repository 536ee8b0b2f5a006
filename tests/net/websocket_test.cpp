// What WebSocket adds to the game protocol.
#include "stage.hpp"
#include "tests/support/catch.hpp"

namespace tilerace::test {
namespace {

struct OverWebSocket {
  Stage stage{stage_settings(), GENERATE(Transport::ws, Transport::wss)};
  std::unique_ptr<Player> player = stage.join();
};

std::pair<Opcode, std::string> close_frame(int code) {
  return {Opcode::close, {static_cast<char>(code >> 8), static_cast<char>(code)}};
}

TEST_CASE_METHOD(OverWebSocket, "the upgrade answers the example key of RFC 6455") {
  CHECK(player->upgrade().status == 101);
  CHECK(player->upgrade()["Sec-WebSocket-Accept"] == "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
}

TEST_CASE_METHOD(OverWebSocket, "a request may come in fragments, with a ping frame between") {
  const std::string request = request_text(5);
  player->write(websocket_frame(request.substr(0, 9), Opcode::text, false) +
                websocket_frame("there?", Opcode::ping) +
                websocket_frame(request.substr(9), Opcode::more));
  CHECK(player->read_frame() == std::pair{Opcode::pong, std::string{"there?"}});
  CHECK(player->read_text() == ok_text(5));
}

TEST_CASE_METHOD(OverWebSocket, "fragments that add up to too much get too_long") {
  player->write(websocket_frame(std::string(3000, ' '), Opcode::text, false));
  player->write(websocket_frame(std::string(3000, ' '), Opcode::more, false));
  CHECK(player->read_error() == proto::ErrorCode::too_long);
  CHECK(player->read_frame() == close_frame(1000));
}

TEST_CASE_METHOD(OverWebSocket, "a close frame is answered, after the requests before it count") {
  player->write(player->framed(request_text(1)) +
                websocket_frame(close_frame(1000).second, Opcode::close));
  CHECK(player->read_text() == ok_text(1));
  CHECK(player->read_frame() == close_frame(1000));
  CHECK(player->read_to_end().empty());
  CHECK(stage.guest(0).input_ended);
}

TEST_CASE_METHOD(OverWebSocket, "a frame that breaks the protocol closes with its status code") {
  const auto [bytes, code] = GENERATE(table<std::string, int>({
      {"\x81\x02{}", 1002},  // not masked
      {websocket_frame("{}", Opcode::more), 1002},
      {websocket_frame("\"\xFF\""), 1007},
  }));
  player->write(bytes);
  CHECK(player->read_frame() == close_frame(code));
  CHECK(player->read_to_end().empty());
}

TEST_CASE("ping frames count against the pace") {
  net::Settings settings = stage_settings();
  settings.limits.requests = {.interval = net::per_second(200), .burst = 10};
  Stage stage{settings, Transport::ws};
  const auto player = stage.join();

  const auto start = std::chrono::steady_clock::now();
  std::string pings;
  for (int count = 0; count < 50; ++count) pings += websocket_frame("", Opcode::ping);
  player->write(pings);
  for (int count = 0; count < 50; ++count) REQUIRE(player->read_frame()->first == Opcode::pong);
  CHECK(std::chrono::steady_clock::now() - start >= std::chrono::milliseconds{150});
}

TEST_CASE("a plain request for /ws is told to upgrade") {
  Stage stage;
  const Reply reply = stage.browse()->get("/ws");
  CHECK(reply.status == 426);
  CHECK(reply["Sec-WebSocket-Version"] == "13");
  CHECK(reply.error_code() == proto::ErrorCode::bad_request);
}

}  // namespace
}  // namespace tilerace::test
