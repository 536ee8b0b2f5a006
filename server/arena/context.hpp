// What every part of the arena stands on.
#pragma once

#include "server/arena/allowance.hpp"
#include "server/arena/alone.hpp"
#include "server/arena/journal.hpp"
#include "server/arena/random.hpp"
#include "server/arena/sessions.hpp"

namespace tilerace::arena {

struct Context {
  Context(Settings chosen, const Ports& ports, Sessions::Listener& listener)
      : settings(std::move(chosen)),
        timers(ports.clock),
        random(ports.entropy),
        jobs(ports.storage, ports.workers, timers),
        sessions(ports.outlet, timers, jobs, listener),
        allowances(timers, settings),
        journal(timers, jobs),
        alone(random),
        peers(ports.peers == nullptr ? alone : *ports.peers) {}

  // Makes a callback that runs in a turn and, if the client is still there, gives `then` its
  // session.
  auto resuming(ClientId client, auto then) {
    return [this, client, then = std::move(then)](auto... outcome) {
      timers.turn([&] {
        if (Session* session = sessions.find(client)) then(*session, std::move(outcome)...);
      });
    };
  }

  const Settings settings;
  Timers timers;
  Random random;
  Jobs jobs;
  Sessions sessions;
  Allowances allowances;
  Journal journal;
  Alone alone;
  Peers& peers;
};

}  // namespace tilerace::arena
