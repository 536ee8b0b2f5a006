#include "server/net/game_conversation.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include <fmt/core.h>

#include "proto/codec.hpp"
#include "server/net/inlet.hpp"
#include "server/net/tls.hpp"

namespace tilerace::net {

GameConversation::GameConversation(Link& link, const Services& services, Peer peer,
                                   std::unique_ptr<Framing> framing)
    : link_(link),
      services_(services),
      peer_(std::move(peer)),
      counted_(peer_.door == Door::game ? services.tally.tcp_connections
                                        : services.tally.websocket_connections),
      framing_(std::move(framing)),
      heard_at_(std::chrono::steady_clock::now()) {
  services_.roster.add(peer_.id, *this);
  services_.inlet.connect(peer_.id, customer_name(peer_.address));
}

void GameConversation::reply(std::string_view message) {
  if (unanswered_ > 0) --unanswered_;
  send(message);
}

void GameConversation::send(std::string_view message) {
  top_up();
  framing_->send(message);
}

void GameConversation::send_at_leisure(SharedText message) {
  leisurely_.push_back(std::move(message));
  link_.write_at_leisure();
}

void GameConversation::close() {
  input_ = Input::over;
  services_.roster.remove(peer_.id);
  top_up();
  framing_->close();
  link_.close();
}

bool GameConversation::wants_input() const {
  return input_ == Input::awaited && !is_held_up();
}

void GameConversation::receive(std::string_view bytes) {
  if (input_ == Input::over || bytes.empty()) return;
  // A handshake may hold no line break, and its client would wait for us while we wait for that.
  if (!std::exchange(has_spoken_, true) && looks_like_tls(bytes)) {
    hang_up({.code = proto::ErrorCode::bad_request,
             .message = "This server has no TLS. Connect without tls://."});
    return;
  }
  heard_at_ = std::chrono::steady_clock::now();
  framing_->feed(bytes);
  input_ = Input::buffered;
  take_requests();
}

void GameConversation::end_input() {
  if (input_ == Input::over) return;
  framing_->finish();
  input_ = Input::buffered;
  take_requests();
}

void GameConversation::top_up() {
  for (const SharedText& message : leisurely_) framing_->send(*message);
  leisurely_.clear();
}

void GameConversation::proceed() {
  // Relief comes only at half the limit, so that a slow reader does not flap.
  const std::size_t threshold = limits().congested_bytes / (congested_ ? 2 : 1);
  if (const bool congested = link_.unsent() > threshold; congested != congested_) {
    congested_ = congested;
    services_.inlet.set_congested(peer_.id, congested);
  }
  take_requests();
}

void GameConversation::check_deadlines(arena::Instant now) {
  // A client that we are not listening to cannot be blamed for silence.
  if (input_ == Input::buffered || is_held_up()) held_up_at_ = now;

  if (now - std::max(heard_at_, held_up_at_) >= limits().silence) {
    hang_up(
        {.code = proto::ErrorCode::timed_out,
         .message = "The connection was silent for too long. Reconnect, and answer each ping."});
  } else if (now - std::max(heard_at_, pinged_at_) >= limits().ping_after) {
    static const SharedText ping = encode_shared(proto::Ping{});
    pinged_at_ = now;
    send_at_leisure(ping);
  }
}

void GameConversation::drain() {
  close();
  services_.inlet.disconnect(peer_.id);
}

void GameConversation::lost() {
  services_.roster.remove(peer_.id);
  services_.inlet.disconnect(peer_.id);
}

void GameConversation::hang_up(const proto::Error& error) {
  send(services_.roster.encode(error));
  drain();
}

bool GameConversation::is_held_up() const {
  return unanswered_ >= limits().unanswered_requests || congested_ ||
         link_.unsent() > limits().congested_bytes;
}

void GameConversation::take_requests() {
  if (input_ != Input::buffered) return;
  const arena::Instant now = std::chrono::steady_clock::now();
  while (input_ == Input::buffered && !is_held_up()) {
    if (limits().rate_limits && !requests_.allows(limits().requests, now)) {
      link_.retry_shortly();
      return;
    }
    const Frame frame = framing_->next();
    if (frame.kind != Frame::Kind::none) requests_.spend(limits().requests, now);
    take(frame);
  }
}

void GameConversation::take(const Frame& frame) {
  switch (frame.kind) {
    case Frame::Kind::none: input_ = Input::awaited; break;
    case Frame::Kind::filler: break;
    case Frame::Kind::request: hand_in(proto::decode_request(frame.text)); break;
    case Frame::Kind::too_long:
      input_ = Input::over;
      hand_in({.body = proto::refuse(
                   proto::ErrorCode::too_long,
                   fmt::format("A request may have {} bytes at most. Reconnect and send less.",
                               proto::max_request_bytes))});
      break;
    case Frame::Kind::end:
      input_ = Input::over;
      services_.inlet.end_input(peer_.id);
      break;
  }
}

void GameConversation::hand_in(proto::Decoded<proto::Request> request) {
  if (request.body && std::holds_alternative<proto::Pong>(*request.body)) return;
  if (request.body && std::holds_alternative<proto::Ping>(*request.body)) {
    send(services_.roster.encode(proto::Pong{}, request.id));
    return;
  }
  ++unanswered_;
  services_.inlet.receive(peer_.id, std::move(request));
}

}  // namespace tilerace::net
