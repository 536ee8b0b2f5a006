#include "server/arena/round.hpp"

#include <algorithm>

#include "server/arena/fair_pace.hpp"

namespace tilerace::arena {

using proto::RaceState;
using records::Entrant;

OpenRace Round::draw(Context& context, records::RaceRecord race) {
  const bool same_tiles = race.settings.tiles == proto::Tiles::same;
  const Seed common_seed = context.random.seed();
  const proto::UnixTime start = context.timers.wall() + context.settings.countdown;
  race.id = records::RaceId{context.random.number()};

  OpenRace drawn;
  for (Entrant& entrant : race.entrants) {
    entrant.game = GameId{context.random.number()};
    entrant.seed = same_tiles ? common_seed : context.random.seed();
    drawn.games.push_back({.id = entrant.game,
                           .player = entrant.player,
                           .race = race.id,
                           .game = start_game(race.settings.variant, entrant.seed),
                           .started_at = start,
                           .at = start,
                           .bot = entrant.bot,
                           .counts = !same_tiles,
                           .sealed = same_tiles});
  }
  drawn.race = std::move(race);
  context.jobs.write(JobKind::insist, [drawn](Store& store) {
    for (const records::GameRecord& game : drawn.games) store.save_game(game);
    store.save_race(drawn.race);
  });
  return drawn;
}

Round::Round(RaceContext shared, Listener& listener, const std::vector<ClientId>& watchers,
             OpenRace start)
    : shared_(shared),
      context_(shared.context),
      listener_(listener),
      referee_(context_.journal, std::move(start.race), std::move(start.games)),
      audience_(context_, referee_, watchers),
      until_(context_.timers.now() + pause_limit),
      alarm_(context_.timers, [this] { ring(); }) {
  for (const Entrant& entrant : referee_.race().entrants) {
    if (entrant.player) referee_.set_away(entrant.seat, true, clock());
  }
  alarm_.set(until_);
}

void Round::count_down() {
  state_ = RaceState::countdown;
  until_ = context_.timers.now() + context_.settings.countdown;
  alarm_.set(until_);
}

Duration Round::clock() const {
  if (state_ != RaceState::running || referee_.over()) return referee_.race().clock;
  return context_.timers.now() - zero_;
}

void Round::describe(proto::Race& race) const {
  using std::chrono::ceil;
  race.state = state_;
  if (state_ == RaceState::countdown && !referee_.over()) {
    race.starts_in = ceil<Millis>(until_ - context_.timers.now());
  }
  race.elapsed = std::chrono::floor<Millis>(clock());
  race.remaining = ceil<Millis>(std::max(referee_.bell() - clock(), Duration{}));
}

void Round::ring() {
  if (state_ == RaceState::countdown) return run();
  if (state_ == RaceState::paused) {
    count_down();
    listener_.round_changed();
    call_off_if_deserted();
    return follow_up();
  }
  referee_.advance(clock());
  call_off_if_deserted();
  follow_up();
  if (!referee_.over()) alarm_.set(zero_ + referee_.next_deadline());
}

void Round::run() {
  records::RaceRecord& race = referee_.race();
  state_ = RaceState::running;
  zero_ = context_.timers.now() - race.clock;
  context_.journal.start_clock(race.id, zero_);
  if (!std::exchange(race.dealt, true)) store({});

  listener_.round_changed();
  for (const Entrant& entrant : race.entrants) show_game(entrant.seat);
  audience_.show_all();
  referee_.take_news();

  bots_.emplace(context_, referee_, [this](Seat seat, Direction direction) {
    referee_.move(seat, direction, clock());
    follow_up();
  });
  alarm_.set(zero_ + referee_.next_deadline());
}

void Round::attach(Seat seat, ClientId client) {
  audience_.attach(seat, client);
  referee_.set_away(seat, false, clock());
  follow_up();
  const bool all_back = std::ranges::all_of(referee_.race().entrants, [this](const Entrant& racer) {
    return !racer.player || racer.reason || audience_.client_at(racer.seat);
  });
  if (state_ == RaceState::paused && all_back && !referee_.over()) count_down();
}

void Round::detach(Seat seat) {
  audience_.detach(seat);
  if (referee_.over()) return;
  referee_.set_away(seat, true, clock());
  if (state_ == RaceState::running) alarm_.set_by(zero_ + referee_.next_deadline());
  call_off_if_deserted();
  follow_up();
}

void Round::leave(Seat seat, std::optional<Seat> host) {
  if (!referee_.over()) {
    referee_.entrant(seat).left = true;
    referee_.race().host = host;
    if (playing(seat)) {
      referee_.resign(seat, clock());
      follow_up();
    } else {
      store({});
    }
  }
  detach(seat);
}

// The server's own bots do not play on to an empty room.
void Round::call_off_if_deserted() {
  const bool deserted =
      std::ranges::none_of(referee_.race().entrants, [this](const Entrant& racer) {
        return racer.player && (!racer.reason || audience_.client_at(racer.seat));
      });
  if (deserted && !referee_.over()) referee_.call_off(clock());
}

std::optional<proto::Progress> Round::boards() const {
  if (!referee_.race().dealt) return std::nullopt;
  return referee_.progress(Seats{}.set());
}

void Round::show_game(Seat seat) {
  const auto client = audience_.client_at(seat);
  if (!client || !referee_.race().dealt || !playing(seat)) return;
  const Entrant& entrant = referee_.entrant(seat);
  proto::GameState state = referee_.game(seat).state(std::chrono::floor<Millis>(clock()));
  state.code = referee_.race().code;
  state.best =
      shared_.scoreboard.best_score({.name = entrant.name, .bot = entrant.bot}, state.variant);
  context_.sessions.push(*client, std::move(state));
}

Handled Round::check_dealt() const {
  if (referee_.race().dealt) return {};
  return refuse(ErrorCode::no_game, "The race has not begun; wait for your game.");
}

Handled Round::handle(Session& session, Seat seat, const proto::Move& request) {
  LiveGame& game = referee_.game(seat);
  if (auto checked = check_dealt(); !checked) return checked;
  if (auto checked = game.check_id(request.game); !checked) return checked;
  // Before `seq` is checked, so that moves sent ahead are all refused for the same reason.
  if (state_ != RaceState::running) {
    return refuse(ErrorCode::race_paused, "The race is paused; it goes on after a countdown.");
  }
  if (auto checked = game.check_seq(request.seq); !checked) return checked;

  context_.sessions.reply(session.client, referee_.move(seat, request.dir, clock()));
  check_pace(context_, game, session.client);
  follow_up();
  audience_.answered(seat);
  if (game.over()) context_.sessions.hold_until_stored(session);
  return {};
}

Handled Round::handle(Session& session, Seat seat, const proto::Resign& request) {
  const LiveGame& game = referee_.game(seat);
  if (auto checked = check_dealt(); !checked) return checked;
  if (auto checked = game.check_id(request.game); !checked) return checked;
  if (context_.jobs.store_failing()) return store_unavailable();
  referee_.resign(seat, clock());
  follow_up(Resigner{session.client, game.record().id});
  return {};
}

void Round::follow_up(std::optional<Resigner> resigner) {
  const Referee::News news = referee_.take_news();
  records::RaceRecord& race = referee_.race();
  for (const PlayerId player : news.no_shows) {
    shared_.no_shows.add(player);
    context_.peers.publish({Bulletin::Kind::no_show, player});
  }

  if (race.dealt) audience_.changed(news.changed);
  if (referee_.over() && !race.ended_at) {
    race.ended_at = context_.timers.wall();
    alarm_.cancel();
    context_.journal.stop_clock(race.id);
    if (race.dealt) audience_.show_all();
  }
  if (!news.ended.empty() || news.eliminated) store(news.ended, resigner);
  if (news.eliminated && !referee_.over()) listener_.round_changed();
}

void Round::store(const std::vector<Seat>& ended, std::optional<Resigner> resigner) {
  std::vector<GameSave> saves;
  saves.reserve(ended.size());
  for (const Seat seat : ended)
    saves.push_back(referee_.game(seat).take_save(context_.timers.wall()));

  Results::RaceStored stored;
  if (referee_.race().ended_at) {
    stored = [&listener = listener_](const auto& race) { listener.round_stored(race); };
  }
  shared_.results.record_race(referee_.race(), std::move(saves), resigner, std::move(stored));
}

}  // namespace tilerace::arena
