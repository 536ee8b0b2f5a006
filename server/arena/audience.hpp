// Sends a race's `progress` to its racers and watchers: only who changed, and only as they are now.
#pragma once

#include <vector>

#include "server/arena/context.hpp"
#include "server/arena/referee.hpp"

namespace tilerace::arena {

class Audience {
 public:
  // In a race of up to this many, each racer has a quick lane of their own. Watchers, and the
  // racers of a larger race, share a slow one, whose updates are encoded once.
  static constexpr std::size_t max_quick_lanes = 8;
  // With `tick` and the time on the wire, these keep within 50 ms and 250 ms.
  static constexpr Millis quick_delay{35};
  static constexpr Millis slow_delay{200};
  // Updates fall due on a grid, so that one wake-up serves many races.
  static constexpr Millis tick{5};

  Audience(Context& context, const Referee& referee, const std::vector<ClientId>& watchers);

  void attach(Seat seat, ClientId client);
  void detach(Seat seat);
  std::optional<ClientId> client_at(Seat seat) const;

  void changed(Seats seats);
  // The racer's move has just been answered. What is waiting for them goes in the same write, if
  // they have had nothing for a while. Their rivals get theirs at once too, unless the pace of the
  // race promises another move soon, whose writes it can share.
  void answered(Seat seat);
  // Sends every racer's state now, to everybody, congested or not.
  void show_all();

 private:
  struct Lane {
    Seats waiting;
    Instant due;
    Instant sent;
  };
  struct Racer {
    Seat seat = 0;
    ClientId client{};
    Lane lane;
    Instant moved;
    Instant moves_next;  // if they keep their pace
  };

  bool quick() const { return referee_.race().entrants.size() <= max_quick_lanes; }
  std::vector<ClientId> everybody(bool with_racers) const;
  void add(Lane& lane, Seats seats, Millis delay);
  bool expects_move() const;
  void send(Racer& racer);
  void send_what_is_due();

  Context& context_;
  const Referee& referee_;
  const std::vector<ClientId>& watchers_;
  std::vector<Racer> racers_;  // those who are connected
  Lane slow_;
  Alarm alarm_;
};

}  // namespace tilerace::arena
