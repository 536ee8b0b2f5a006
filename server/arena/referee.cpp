#include "server/arena/referee.hpp"

#include <algorithm>

#include "server/arena/standings.hpp"

namespace tilerace::arena {

using proto::Reason;
using records::Entrant;

Referee::Referee(Journal& journal, records::RaceRecord race, std::vector<records::GameRecord> games)
    : journal_(journal), race_(std::move(race)) {
  for (records::GameRecord& game : games) {
    race_.entrants.at(racers_.size()).score = game.game.score;
    const Duration scored_at = game.scored;
    racers_.push_back({journal.keep(LiveGame{std::move(game)}), scored_at, race_.clock});
  }
}

std::size_t Referee::index_of(Seat seat) const {
  return std::ranges::lower_bound(race_.entrants, seat, {}, &Entrant::seat) -
         race_.entrants.begin();
}

proto::Progress Referee::progress(Seats seats) const {
  proto::Progress progress{.code = race_.code};
  progress.players.reserve(std::min(seats.count(), racers_.size()));
  for (std::size_t index = 0; index < racers_.size(); ++index) {
    const Entrant& entrant = race_.entrants[index];
    if (!seats[entrant.seat]) continue;
    const Racer& racer = racers_[index];
    const Game& game = racer.game->game();
    const auto present = racer.away_since ? proto::Status::away : proto::Status::playing;
    progress.players.push_back({entrant.seat, entrant.name, proto::cells_of(game.board), game.score,
                                game.moves, entrant.reason ? proto::Status::over : present,
                                entrant.reason,
                                entrant.reason ? std::optional{entrant.time} : std::nullopt});
  }
  return progress;
}

proto::Moved Referee::move(Seat seat, Direction direction, Duration clock) {
  const std::size_t index = index_of(seat);
  Racer& racer = racers_[index];
  LiveGame& game = *racer.game;
  proto::Moved moved = journal_.move(game, direction, std::chrono::floor<Millis>(clock));
  racer.active_at = clock;
  if (!moved.spawn) return moved;

  news_.changed.set(seat);
  if (std::exchange(race_.entrants[index].score, moved.score) < moved.score)
    racer.scored_at = clock;
  if (race_.settings.target && game.game().board.largest() >= *race_.settings.target) {
    end(index, Reason::finished, clock);
  } else if (const auto dead_end = game.dead_end()) {
    end(index, *dead_end, clock);
  }
  settle(clock);
  if (game.over()) moved.status = proto::Status::over;
  return moved;
}

// To give up a rated race without a move is not to show up for it.
void Referee::resign(Seat seat, Duration clock) {
  const std::size_t index = index_of(seat);
  if (awaits_first_move(racers_[index])) note_no_show(index);
  end(index, Reason::resigned, clock);
  settle(clock);
}

void Referee::note_no_show(std::size_t index) {
  race_.is_void = true;
  if (const auto player = race_.entrants[index].player) news_.no_shows.push_back(*player);
}

void Referee::set_away(Seat seat, bool away, Duration clock) {
  Racer& racer = racers_[index_of(seat)];
  if (racer.game->over() || racer.away_since.has_value() == away) return;
  racer.away_since = away ? std::optional{clock} : std::nullopt;
  news_.changed.set(seat);
}

void Referee::call_off(Duration clock) {
  end_all(Reason::decided, clock);
  settle(clock);
}

void Referee::advance(Duration clock) {
  while (!over_ && next_deadline() <= clock) apply_deadlines(next_deadline());
}

Duration Referee::bell() const {
  const Duration period = race_.settings.seconds.value_or(sprint_limit);
  Duration last_cut{};
  for (const Entrant& entrant : race_.entrants) {
    if (entrant.reason == Reason::eliminated) last_cut = std::max<Duration>(last_cut, entrant.time);
  }
  return last_cut + period;
}

Duration Referee::absence_deadline(const Racer& racer) {
  const Duration idle = racer.active_at + idle_limit;
  return racer.away_since ? std::min(idle, *racer.away_since + away_limit) : idle;
}

bool Referee::awaits_first_move(const Racer& racer) const {
  return race_.pool && !racer.game->over() && racer.game->record().seq == 0;
}

Duration Referee::next_deadline() const {
  Duration next = bell();
  for (const Racer& racer : racers_) {
    if (!racer.game->over()) next = std::min(next, absence_deadline(racer));
    if (awaits_first_move(racer)) next = std::min<Duration>(next, first_move_limit);
  }
  return next;
}

// All that is due at one instant happens before the race is settled, so that equals fare equally.
void Referee::apply_deadlines(Duration clock) {
  for (std::size_t index = 0; index < racers_.size(); ++index) {
    if (clock >= first_move_limit && awaits_first_move(racers_[index])) {
      note_no_show(index);
      end(index, Reason::abandoned, clock);
    }
  }
  if (race_.is_void) return call_off(clock);

  if (clock >= bell()) {
    if (race_.settings.mode == proto::Mode::knockout) {
      eliminate_lowest(clock);
    } else {
      end_all(Reason::time, clock);
    }
  }
  for (std::size_t index = 0; index < racers_.size(); ++index) {
    if (!racers_[index].game->over() && absence_deadline(racers_[index]) <= clock) {
      end(index, Reason::abandoned, clock);
    }
  }
  settle(clock);
}

// Of equal scores the one reached last drops out. Racers equal in that too, as those who have not
// scored at all, drop out together.
void Referee::eliminate_lowest(Duration clock) {
  const auto hold = [this](std::size_t index) {
    return std::pair{race_.entrants[index].score, -racers_[index].scored_at};
  };
  std::vector<std::size_t> survivors;
  for (std::size_t index = 0; index < racers_.size(); ++index) {
    if (ranks_by_score(race_.entrants[index])) survivors.push_back(index);
  }
  const auto weakest = hold(std::ranges::min(survivors, {}, hold));
  for (const std::size_t index : survivors) {
    if (hold(index) == weakest) end(index, Reason::eliminated, clock);
  }
  news_.eliminated = true;
}

// A stuck racer can be eliminated later: that changes their standing, but not how their game ended.
void Referee::end(std::size_t index, Reason reason, Duration clock) {
  Entrant& entrant = race_.entrants[index];
  entrant.reason = reason;
  entrant.time = std::chrono::floor<Millis>(clock);
  race_.clock = std::max(race_.clock, entrant.time);
  news_.changed.set(entrant.seat);

  LiveGame& game = *racers_[index].game;
  if (game.over()) return;
  game.end(reason, entrant.time);
  news_.ended.push_back(entrant.seat);
}

void Referee::end_all(Reason reason, Duration clock) {
  for (std::size_t index = 0; index < racers_.size(); ++index) {
    if (!racers_[index].game->over()) end(index, reason, clock);
  }
}

// Scores only rise. So the last racer playing keeps their place once they lead all who rank by
// score: they cannot catch a finisher, and nobody can catch them.
void Referee::settle(Duration clock) {
  const Entrant* last = nullptr;
  for (const Entrant& entrant : race_.entrants) {
    if (entrant.reason) continue;
    if (last != nullptr) return;
    last = &entrant;
  }
  const auto still_to_pass = [&](const Entrant& other) {
    return &other != last && ranks_by_score(other) && other.score >= last->score;
  };
  if (last != nullptr && std::ranges::any_of(race_.entrants, still_to_pass)) return;

  end_all(Reason::decided, clock);
  over_ = true;
  race_.is_void = race_.is_void || !race_.dealt;
  place_entrants(race_);
}

}  // namespace tilerace::arena
