// Sends a session to another arena.
#pragma once

#include "server/arena/scoreboard.hpp"

namespace tilerace::arena {

class Travel {
 public:
  Travel(Context& context, const Scoreboard& scoreboard)
      : context_(context), scoreboard_(scoreboard) {}

  // The session must have no seat. The request in hand is made again where it arrives.
  void send(Session& session, std::optional<NodeId> node, bool coming_back = false) {
    const ClientId client = session.client;
    Traveller traveller{session.address, session.player, coming_back,
                        scoreboard_.subscriptions_of(client), session.unconfirmed};
    context_.sessions.forget(session);
    context_.peers.send(client, std::move(traveller), node);
  }

  void send_home(Session& session, bool coming_back = false) {
    send(session, std::nullopt, coming_back);
  }

 private:
  Context& context_;
  const Scoreboard& scoreboard_;
};

}  // namespace tilerace::arena
