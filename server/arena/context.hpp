// What every part of the arena stands on.
#pragma once

#include "server/arena/allowance.hpp"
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
        journal(timers, jobs) {}

  const Settings settings;
  Timers timers;
  Random random;
  Jobs jobs;
  Sessions sessions;
  Allowances allowances;
  Journal journal;
};

}  // namespace tilerace::arena
