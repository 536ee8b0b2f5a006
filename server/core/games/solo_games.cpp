#include "server/core/games/solo_games.hpp"

#include <algorithm>

#include "server/core/games/marathon_attempts.hpp"

namespace tilerace::core {
namespace {

using proto::GameKind;
using records::GameRecord;

auto no_current_game() {
  return refuse(ErrorCode::no_game, "You have no current game. Send new_game or resume_game.");
}

auto unfinished_game(const GameSlot& slot) {
  if (slot.marathon) {
    return refuse(ErrorCode::game_in_progress,
                  "You have an unfinished game in this marathon. Resume it, or abandon it.");
  }
  return refuse(
      ErrorCode::game_in_progress,
      slot.kind == GameKind::daily
          ? "You have an unfinished daily game. Resume it; abandoning it gives no second try."
          : "You have an unfinished solo game. Resume it, or abandon it for a new one.");
}

// Saves the game as the one that the next hello goes on with: later than the player's others, even
// within one millisecond or after the wall clock has gone back.
void save_as_latest(Store& store, std::span<const GameRecord> unfinished, GameRecord& game,
                    proto::UnixTime now) {
  game.at = unfinished.empty() ? now : std::max(now, unfinished.front().at + Millis{1});
  save_game(store, {.record = game});
}

const GameRecord* first_waiting(std::span<const GameRecord> unfinished,
                                const std::optional<GameSlot>& slot) {
  const auto found = std::ranges::find_if(unfinished, [&slot](const GameRecord& game) {
    const bool day_is_closed = game.day && !game.sealed;  // and the game is about to be ended
    return !game.race && !day_is_closed && (!slot || *slot == GameSlot::of(game));
  });
  return found == unfinished.end() ? nullptr : &*found;
}

struct Begun {
  GameRecord game;
  StoredGames abandoned;
  std::optional<proto::UnixTime> closes_at;
};

// Runs on the store's thread. A daily game trades `fresh`'s seed for the day's.
Result<Begun> begin_game(Store& store, PlayerId player, GameRecord fresh, bool abandon) {
  auto unfinished = store.unfinished_games(player);
  const GameRecord* waiting = first_waiting(unfinished, GameSlot::of(fresh));
  if (waiting != nullptr && !abandon) return unfinished_game(GameSlot::of(fresh));
  std::optional<proto::UnixTime> closes_at;
  if (fresh.tournament) {
    const auto marathon = check_attempt(store, *fresh.tournament, player, fresh.started_at);
    if (!marathon) return tl::unexpected(marathon.error());
    fresh.game = start_game(marathon->settings.variant, fresh.game.seed);
    closes_at = marathon->ends_at;
  }
  if (fresh.day) {
    const auto seed = store.has_daily_game(player, *fresh.day)
                          ? std::nullopt
                          : store.daily_seed(*fresh.day, fresh.game.seed);
    if (!seed) {
      return refuse(ErrorCode::daily_played,
                    "You have had today's one try. The next daily game opens at midnight UTC.");
    }
    fresh.game = start_game(fresh.game.variant(), *seed);
  }

  Begun begun{.game = std::move(fresh), .closes_at = closes_at};
  if (waiting != nullptr) {
    end_stored_game(store, *waiting, proto::Reason::abandoned, begun.game.started_at,
                    begun.abandoned);
    unfinished.erase(unfinished.begin() + (waiting - unfinished.data()));
  }
  save_as_latest(store, unfinished, begun.game, begun.game.started_at);
  return begun;
}

}  // namespace

std::optional<WaitingGame> waiting_game(Store& store, PlayerId player,
                                        const std::optional<GameSlot>& slot) {
  const auto unfinished = store.unfinished_games(player);
  const GameRecord* game = first_waiting(unfinished, slot);
  if (game == nullptr) return std::nullopt;
  const std::uint64_t count = std::min<std::uint64_t>(game->game.moves, Pace::window_moves);
  const auto marathon = game->tournament ? store.tournament(*game->tournament) : std::nullopt;
  return WaitingGame{*game, store.moves(game->id, {game->game.moves - count, count}),
                     marathon ? marathon->ends_at : std::nullopt};
}

Handled SoloGames::start(Session& session, const proto::NewGame& request, Ready ready) {
  const Player& player = session.signed_in();
  const auto slot = GameSlot::asked_by(request);
  if (request.daily && request.tournament) {
    return refuse(ErrorCode::bad_request, R"(A game cannot have both "daily" and "tournament".)");
  }
  if (request.daily && request.variant != Variant{}) {
    return refuse(ErrorCode::bad_request,
                  "The daily game is classic 4x4; leave out rules and size.");
  }
  if (current_slot(player.id) == slot && !request.abandon) return unfinished_game(slot);
  if (auto allowed = deps_.limits.take_new_game(player.id); !allowed) return allowed;

  // The current game stays so until the new one is stored, as a refusal must change nothing. No
  // move can reach it meanwhile, since requests are taken one at a time.
  save(player.id);
  if (current_slot(player.id) == slot) current_.at(player.id).abandoning = true;

  const proto::UnixTime now = deps_.timers.wall();
  GameRecord fresh{.id = GameId{deps_.random.number()},
                   .player = player.id,
                   .game = start_game(request.variant, deps_.random.seed()),
                   .started_at = now,
                   .at = now,
                   .bot = player.bot,
                   .sealed = request.daily,
                   .tournament = slot.marathon};
  if (request.daily) fresh.day = std::chrono::floor<std::chrono::days>(now);

  deps_.jobs.store(
      JobKind::attempt, Scope{{player.id}},
      [id = player.id, fresh = std::move(fresh), abandon = request.abandon](Store& store) {
        return begin_game(store, id, fresh, abandon);
      },
      [this, client = session.client, owner = player.id,
       ready = std::move(ready)](Result<Begun> begun) {
        finish_abandoning(owner, begun && !begun->abandoned.ended.empty());
        if (!begun) return deps_.sessions.reply(client, begun.error());
        deps_.results.announce(std::move(begun->abandoned));
        deps_.results.tell_marathon(begun->game);
        if (Session* asker = deps_.sessions.find(client)) {
          ready(*asker, {.record = std::move(begun->game), .closes_at = begun->closes_at});
        }
      });
  return {};
}

// An abandoned game is over, even if the new one turns out to be too late to open.
void SoloGames::finish_abandoning(PlayerId player, bool ended) {
  const auto old = current_.find(player);
  if (old == current_.end() || !std::exchange(old->second.abandoning, false)) return;
  if (ended) {
    current_.erase(old);
  } else if (old->second.closes_at) {
    close_at(player, *old->second.closes_at);
  }
}

Handled SoloGames::resume(Session& session, const proto::ResumeGame& request, Ready ready) {
  const Player& player = session.signed_in();
  const auto slot = GameSlot::asked_by(request);
  if (current_slot(player.id) == slot) {
    deps_.sessions.reply(session.client, state_of(player, current_.at(player.id)));
    return {};
  }
  save(player.id);  // a later save would mark the current game as the last played
  deps_.sessions.ask_store(
      session, JobKind::attempt, Scope{{player.id}},
      [id = player.id, slot, now = deps_.timers.wall()](Store& store) -> Result<WaitingGame> {
        auto waiting = waiting_game(store, id, slot);
        if (!waiting) {
          return refuse(ErrorCode::no_game,
                        fmt::format("You have no unfinished {} game to resume.",
                                    slot.marathon ? "marathon" : spell(slot.kind)));
        }
        save_as_latest(store, store.unfinished_games(id), waiting->record, now);
        return std::move(*waiting);
      },
      std::move(ready));
  return {};
}

Handled SoloGames::handle(Session& session, const Player& player, const proto::Move& request) {
  if (!closing_.empty()) close_if_due(player.id);
  const auto current = current_.find(player.id);
  if (current == current_.end()) return no_current_game();
  LiveGame& game = *current->second.game;
  if (auto checked = game.check_id(request.game); !checked) return checked;
  if (auto checked = game.check_seq(request.seq); !checked) return checked;

  proto::Moved moved = deps_.journal.move(game, request.dir, clock_of(current->second));
  if (moved.spawn && game.game().moves == 1) start_clock(current->second);
  if (const auto reason = game.dead_end()) {
    game.end(*reason, clock_of(current->second));
    moved.status = proto::Status::over;
  }
  deps_.sessions.reply(session.client, std::move(moved));
  deps_.pace.after_move(game, session.client);
  if (game.over()) {
    record(player.id, std::nullopt);
    deps_.sessions.hold_until_stored(session);
  }
  return {};
}

Handled SoloGames::handle(Session& session, const Player& player, const proto::Resign& request) {
  const auto current = current_.find(player.id);
  if (current == current_.end()) return no_current_game();
  LiveGame& game = *current->second.game;
  if (auto checked = game.check_id(request.game); !checked) return checked;
  game.end(proto::Reason::resigned, clock_of(current->second));
  record(player.id, Resigner{session.client, game.record().id});
  return {};
}

Result<proto::GameState> SoloGames::open(const Player& player, WaitingGame waiting) {
  const GameRecord& record = waiting.record;
  if (record.day && *record.day <= closed_through_) {
    return refuse(ErrorCode::no_game, "That daily game has just closed; start today's.");
  }
  const auto closes_at = waiting.closes_at;
  if (closes_at && *closes_at <= deps_.timers.wall()) {
    return refuse(ErrorCode::no_game, "That marathon has closed; its game counts as it stands.");
  }
  set_aside(player.id);
  Journal::Tracked game =
      deps_.journal.track(LiveGame{std::move(waiting.record), waiting.latest_moves});
  // Absences count, and only the wall clock knows how long they were.
  const Millis clock =
      std::max(game->record().time, deps_.timers.wall() - game->record().started_at);
  Current current{std::move(game), deps_.timers.now() - clock};
  const Current& opened = current_.emplace(player.id, std::move(current)).first->second;
  if (closes_at) close_at(player.id, *closes_at);
  return state_of(player, opened);
}

void SoloGames::save(PlayerId player) {
  const auto current = current_.find(player);
  if (current == current_.end() || current->second.game->saved()) return;
  deps_.journal.save(*current->second.game);
}

void SoloGames::set_aside(PlayerId player) {
  save(player);
  current_.erase(player);
}

std::optional<GameSlot> SoloGames::current_slot(PlayerId player) const {
  const auto current = current_.find(player);
  if (current == current_.end()) return std::nullopt;
  return GameSlot::of(current->second.game->record());
}

// At the first move.
void SoloGames::start_clock(Current& current) {
  current.zero = deps_.timers.now();
  current.game->set_started_at(deps_.timers.wall());
  deps_.journal.save(*current.game);  // journal entries hold only moves, not this time
}

const LiveGame* SoloGames::current_game(PlayerId player) const {
  const auto current = current_.find(player);
  return current == current_.end() ? nullptr : &*current->second.game;
}

Millis SoloGames::clock_of(const Current& current) const {
  if (current.game->game().moves == 0) return {};
  return std::chrono::floor<Millis>(deps_.timers.now() - current.zero);
}

proto::GameState SoloGames::state_of(const Player& player, const LiveGame& game,
                                     Millis clock) const {
  proto::GameState state = game.state(clock);
  state.best = deps_.leaderboards.best_score(player, state.variant);
  state.best_splits = deps_.leaderboards.best_splits(player, state.variant);
  return state;
}

proto::GameState SoloGames::state_of(const Player& player, const Current& current) const {
  return state_of(player, *current.game, clock_of(current));
}

proto::GameState SoloGames::state_of(const Player& player, const WaitingGame& waiting) const {
  return state_of(player, LiveGame{waiting.record}, waiting.record.time);
}

void SoloGames::record(PlayerId player, std::optional<Resigner> resigner) {
  const auto ended = current_.extract(player);
  deps_.results.record(ended.mapped().game->take_save(deps_.timers.wall()), resigner);
}

std::vector<GameId> SoloGames::close_days(proto::Day through) {
  closed_through_ = through;
  std::vector<PlayerId> players;
  std::vector<GameId> in_play;
  for (const auto& [player, current] : current_) {
    const GameRecord& game = current.game->record();
    if (!game.day || *game.day > through) continue;
    players.push_back(player);
    in_play.push_back(game.id);
  }
  for (const PlayerId player : players) set_aside(player);

  return in_play;
}

void SoloGames::close_marathon(const std::string& code) {
  for (const auto& [player, current] : current_) {
    if (current.game->record().tournament == code) close_at(player, deps_.timers.wall());
  }
}

// It first waits for a game that is just being read in order to be opened.
void SoloGames::end_marathon_game(const std::string& code, PlayerId player) {
  deps_.jobs.after_writes([this, code, player] {
    const proto::UnixTime now = deps_.timers.wall();
    if (const LiveGame* game = current_game(player); game && game->record().tournament == code) {
      return close_at(player, now);
    }
    deps_.jobs.store(
        JobKind::attempt, Scope{{player}},
        [code, player, now](Store& store) -> Result<StoredGames> {
          StoredGames stored;
          for (GameRecord& game : store.unfinished_games(player)) {
            if (game.tournament != code) continue;
            end_stored_game(store, std::move(game), proto::Reason::time, now, stored);
          }
          return stored;
        },
        [this](Result<StoredGames> stored) { deps_.results.announce(std::move(stored)); });
  });
}

void SoloGames::close_at(PlayerId player, proto::UnixTime time) {
  current_.at(player).closes_at = time;
  closing_.emplace(time, player);
  closing_alarm_.set_by(deps_.timers.next_look_for(time));
}

bool SoloGames::has_games_to_close() const {
  return !closing_.empty() && closing_.begin()->first <= deps_.timers.wall();
}

void SoloGames::close_if_due(PlayerId player) {
  const auto found = current_.find(player);
  if (found == current_.end()) return;
  Current& current = found->second;
  if (current.abandoning || !current.closes_at || deps_.timers.wall() < *current.closes_at) return;
  current.game->end(proto::Reason::time, clock_of(current));
  record(player, std::nullopt);
}

// A few at a time, so that moves and other writes go on in between.
void SoloGames::close_some_games() {
  constexpr int games_a_step = 25;
  constexpr Millis pause{5};
  for (int closed = 0; closed < games_a_step && has_games_to_close(); ++closed) {
    close_if_due(closing_.extract(closing_.begin()).value().second);
  }
  if (closing_.empty()) return;
  closing_alarm_.set(has_games_to_close() ? deps_.timers.now() + pause
                                          : deps_.timers.next_look_for(closing_.begin()->first));
}

}  // namespace tilerace::core
