// The rules of a race. It is told what happened and at what time on the race's clock, and says
// whose game ends, why, and when the race is over.
#pragma once

#include <bitset>
#include <vector>

#include "server/arena/journal.hpp"

namespace tilerace::arena {

using proto::Seat;
using Seats = std::bitset<proto::max_seats>;

class Referee {
 public:
  static constexpr std::chrono::minutes sprint_limit{30};
  static constexpr std::chrono::seconds away_limit{30};
  static constexpr std::chrono::seconds idle_limit{60};
  static constexpr std::chrono::seconds first_move_limit{15};  // in a rated race

  // What has happened since it was last asked.
  struct News {
    Seats changed;
    std::vector<Seat> ended;
    bool eliminated = false;
    std::vector<PlayerId> no_shows;
  };

  // `games` are in the order of the race's entrants.
  Referee(Journal& journal, records::RaceRecord race, std::vector<records::GameRecord> games);

  const records::RaceRecord& race() const { return race_; }
  // For what is the room's to know: the host, names, and who has left.
  records::RaceRecord& race() { return race_; }
  records::Entrant& entrant(Seat seat) { return race_.entrants[index_of(seat)]; }
  LiveGame& game(Seat seat) const { return *racers_[index_of(seat)].game; }
  bool playing(Seat seat) const { return !game(seat).over(); }
  bool over() const { return over_; }
  proto::Progress progress(Seats seats) const;

  // The seat must be playing, and the race advanced to `clock`.
  proto::Moved move(Seat seat, Direction direction, Duration clock);
  void resign(Seat seat, Duration clock);
  void set_away(Seat seat, bool away, Duration clock);
  // Ends every game that is still going, where it stands.
  void call_off(Duration clock);

  // Applies each deadline up to `clock`, at its own time.
  void advance(Duration clock);
  Duration next_deadline() const;
  // When time is up or, in a knockout, the next racer drops out.
  Duration bell() const;

  News take_news() { return std::exchange(news_, {}); }

 private:
  struct Racer {
    Journal::Kept game;
    Duration scored_at{};  // finer than the stored time, to tell who got there last
    Duration active_at{};
    std::optional<Duration> away_since;
  };

  std::size_t index_of(Seat seat) const;
  static Duration absence_deadline(const Racer& racer);
  bool awaits_first_move(const Racer& racer) const;
  void note_no_show(std::size_t index);
  void apply_deadlines(Duration clock);
  void eliminate_lowest(Duration clock);
  void end(std::size_t index, proto::Reason reason, Duration clock);
  void end_all(proto::Reason reason, Duration clock);
  void settle(Duration clock);

  Journal& journal_;
  records::RaceRecord race_;
  std::vector<Racer> racers_;  // in the order of the entrants
  News news_;
  bool over_ = false;
};

}  // namespace tilerace::arena
