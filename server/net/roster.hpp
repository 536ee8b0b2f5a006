// The game connections of one thread, by id: where the arena's messages become text.
#pragma once

#include <memory>
#include <span>
#include <string>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/arena/ports.hpp"
#include "server/net/tally.hpp"

namespace tilerace::net {

class GameConversation;

// A message that was encoded once for many.
using SharedText = std::shared_ptr<const std::string>;
SharedText encode_shared(const proto::Message& message);

class Roster final : public arena::Outlet {
 public:
  explicit Roster(Tally& tally) : tally_(tally) {}

  void add(arena::ClientId client, GameConversation& conversation);
  void remove(arena::ClientId client);

  void reply(arena::ClientId client, const proto::RequestId& id, proto::Message message) override;
  void push(arena::ClientId client, proto::Message message) override;
  void broadcast(std::span<const arena::ClientId> clients, proto::Message message) override;
  void close(arena::ClientId client) override;
  void share(std::span<const arena::ClientId> clients, const SharedText& text);

  // Valid until the next call.
  std::string_view encode(const proto::Message& message, const proto::RequestId& id = {});

 private:
  GameConversation* find(arena::ClientId client) const;

  Tally& tally_;
  boost::unordered_flat_map<arena::ClientId, GameConversation*> conversations_;
  std::string encoded_;
};

}  // namespace tilerace::net
