// One race in motion, from its countdown until its result is stored. It runs the clock for the
// referee, and turns the referee's news into messages and writes.
#pragma once

#include "server/arena/audience.hpp"
#include "server/arena/house_bots.hpp"
#include "server/arena/no_shows.hpp"
#include "server/arena/results.hpp"

namespace tilerace::arena {

struct RaceContext {
  Context& context;
  Results& results;
  const Scoreboard& scoreboard;
  NoShows& no_shows;
};

class Round {
 public:
  // After a restart, how long a race waits for its racers.
  static constexpr std::chrono::seconds pause_limit{30};

  class Listener {
   public:
    virtual void round_changed() = 0;
    // The listener may destroy the round. There is no race if it could not be stored.
    virtual void round_stored(const std::optional<records::RaceRecord>& race) = 0;

   protected:
    ~Listener() = default;
  };

  // Draws the games of a new race, and hands them and the race to the store.
  static OpenRace draw(Context& context, records::RaceRecord race);

  // It starts paused, with every racer away.
  Round(RaceContext shared, Listener& listener, const std::vector<ClientId>& watchers,
        OpenRace start);
  void count_down();

  // Fills in the state and the times.
  void describe(proto::Race& race) const;
  proto::RaceState state() const { return state_; }
  bool playing(Seat seat) const { return referee_.playing(seat); }

  void attach(Seat seat, ClientId client);
  void detach(Seat seat);
  // Gives the seat up for good; for a racer who is still playing that is to resign.
  void leave(Seat seat, std::optional<Seat> host);
  void rename(Seat seat, const std::string& name) { referee_.entrant(seat).name = name; }

  // Nobody sees a board before the boards are dealt.
  std::optional<proto::Progress> boards() const;
  void show_game(Seat seat);

  // For a seat that is playing.
  Handled handle(Session& session, Seat seat, const proto::Move& request);
  Handled handle(Session& session, Seat seat, const proto::Resign& request);

 private:
  Duration clock() const;
  Handled check_dealt() const;
  void ring();
  void run();
  void call_off_if_deserted();
  void follow_up(std::optional<Resigner> resigner = {});
  void store(const std::vector<Seat>& ended, std::optional<Resigner> resigner = {});

  RaceContext shared_;
  Context& context_;
  Listener& listener_;
  Referee referee_;
  Audience audience_;
  std::optional<HouseBots> bots_;
  proto::RaceState state_ = proto::RaceState::paused;
  Instant until_;  // the end of the pause or the countdown
  Instant zero_;   // while running, when the clock read zero
  Alarm alarm_;
};

}  // namespace tilerace::arena
