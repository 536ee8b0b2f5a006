#include "server/net/roster.hpp"

#include "proto/codec.hpp"
#include "server/net/game_conversation.hpp"

namespace tilerace::net {

SharedText encode_shared(const proto::Message& message) {
  auto text = std::make_shared<std::string>();
  proto::append_message(*text, message);
  return text;
}

void Roster::add(arena::ClientId client, GameConversation& conversation) {
  conversations_.emplace(client, &conversation);
}

void Roster::remove(arena::ClientId client) {
  conversations_.erase(client);
}

void Roster::reply(arena::ClientId client, const proto::RequestId& id, proto::Message message) {
  if (GameConversation* const conversation = find(client)) conversation->reply(encode(message, id));
}

void Roster::push(arena::ClientId client, proto::Message message) {
  if (GameConversation* const conversation = find(client)) conversation->send(encode(message));
}

void Roster::broadcast(std::span<const arena::ClientId> clients, proto::Message message) {
  if (!clients.empty()) share(clients, encode_shared(message));
}

void Roster::close(arena::ClientId client) {
  if (GameConversation* const conversation = find(client)) conversation->close();
}

void Roster::share(std::span<const arena::ClientId> clients, const SharedText& text) {
  for (const arena::ClientId client : clients) {
    if (GameConversation* const conversation = find(client)) conversation->send_at_leisure(text);
  }
}

std::string_view Roster::encode(const proto::Message& message, const proto::RequestId& id) {
  if (const auto* const error = std::get_if<proto::Error>(&message)) tally_.count(*error);
  encoded_.clear();
  proto::append_message(encoded_, message, id);
  return encoded_;
}

GameConversation* Roster::find(arena::ClientId client) const {
  const auto found = conversations_.find(client);
  return found == conversations_.end() ? nullptr : found->second;
}

}  // namespace tilerace::net
