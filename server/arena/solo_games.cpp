#include "server/arena/solo_games.hpp"

#include <algorithm>

#include "server/arena/fair_pace.hpp"

namespace tilerace::arena {
namespace {

using proto::GameKind;
using records::GameRecord;

auto no_current_game() {
  return refuse(ErrorCode::no_game, "You have no current game. Send new_game or resume_game.");
}

auto still_racing() {
  return refuse(ErrorCode::game_in_progress,
                "You are in a race. Finish or leave it; your other games will wait.");
}

auto unfinished_game(GameKind kind) {
  return refuse(
      ErrorCode::game_in_progress,
      kind == GameKind::daily
          ? "You have an unfinished daily game. Resume it; abandoning it gives no second try."
          : "You have an unfinished solo game. Resume it, or abandon it for a new one.");
}

// Saves the game as the one that the next hello goes on with: later than the player's others, even
// within one millisecond or after the wall clock has gone back.
void save_as_latest(Store& store, PlayerId player, GameRecord& game, proto::UnixTime now) {
  const auto others = store.unfinished_games(player);
  game.at = others.empty() ? now : std::max(now, others.front().at + Millis{1});
  store.save_game(game);
}

struct Begun {
  GameRecord game;
  ledger::Entered abandoned;
};

// Runs on the store's thread. A daily game trades `fresh`'s seed for the day's.
Result<Begun> begin_game(Store& store, PlayerId player, GameRecord fresh, bool abandon) {
  auto waiting = waiting_game(store, player, fresh.kind());
  if (waiting && !abandon) return unfinished_game(fresh.kind());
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

  Begun begun{.game = std::move(fresh)};
  if (waiting) {
    ledger::end_stored_game(store, std::move(waiting->record), proto::Reason::abandoned,
                            begun.game.started_at, begun.abandoned);
  }
  save_as_latest(store, player, begun.game, begun.game.started_at);
  return begun;
}

}  // namespace

std::optional<WaitingGame> waiting_game(Store& store, PlayerId player,
                                        std::optional<GameKind> kind) {
  for (GameRecord& game : store.unfinished_games(player)) {
    if (game.race || (kind && game.kind() != *kind)) continue;
    const std::uint64_t count = std::min<std::uint64_t>(game.game.moves, Pace::window_moves);
    auto latest = store.moves(game.id, {game.game.moves - count, count});
    return WaitingGame{std::move(game), std::move(latest)};
  }
  return std::nullopt;
}

SoloGames::SoloGames(Context& context, Results& results, const Scoreboard& scoreboard,
                     Racing racing)
    : context_(context),
      results_(results),
      scoreboard_(scoreboard),
      racing_(std::move(racing)),
      closing_time_(context.timers, [this] { close_past_days(); }) {
  closing_time_.set(context_.timers.now());
}

Handled SoloGames::handle(Session& session, const Player& player, const proto::NewGame& request) {
  const GameKind kind = request.daily ? GameKind::daily : GameKind::solo;
  if (request.daily && request.variant != Variant{}) {
    return refuse(ErrorCode::bad_request,
                  "The daily game is classic 4x4; leave out rules and size.");
  }
  if (request.daily) close_past_days();  // the wall clock may have jumped since the last look
  if (racing_.is_racing(player.id)) return still_racing();
  if (current_kind(player.id) == kind && !request.abandon) return unfinished_game(kind);
  if (context_.jobs.store_failing()) return store_unavailable();
  if (auto allowed = context_.allowances.take_new_game(player.id); !allowed) return allowed;

  // The current game stays so until the new one is stored, as a refusal must change nothing. No
  // move can reach it meanwhile, since requests are taken one at a time.
  save(player.id);

  const proto::UnixTime now = context_.timers.wall();
  GameRecord fresh{.id = GameId{context_.random.number()},
                   .player = player.id,
                   .game = start_game(request.variant, context_.random.seed()),
                   .started_at = now,
                   .at = now,
                   .bot = player.bot,
                   .sealed = request.daily};
  if (request.daily) fresh.day = std::chrono::floor<std::chrono::days>(now);

  context_.jobs.store(
      JobKind::attempt,
      [id = player.id, fresh = std::move(fresh), abandon = request.abandon](Store& store) {
        return begin_game(store, id, fresh, abandon);
      },
      [this, client = session.client](Result<Begun> begun) {
        if (!begun) return context_.sessions.reply(client, begun.error());
        results_.announce(begun->abandoned);
        if (Session* asker = context_.sessions.find(client)) {
          reply_with(*asker, {.record = std::move(begun->game)});
        }
      });
  return {};
}

Handled SoloGames::handle(Session& session, const Player& player,
                          const proto::ResumeGame& request) {
  const GameKind kind = request.daily ? GameKind::daily : GameKind::solo;
  if (racing_.is_racing(player.id)) return still_racing();
  if (current_kind(player.id) == kind) {
    context_.sessions.reply(session.client, state_of(player, current_.at(player.id)));
    return {};
  }
  if (context_.jobs.store_failing()) return store_unavailable();
  save(player.id);  // now, or setting it aside would make it the latest again
  context_.sessions.ask_store(
      session, JobKind::attempt,
      [id = player.id, kind, now = context_.timers.wall()](Store& store) -> Result<WaitingGame> {
        auto waiting = waiting_game(store, id, kind);
        if (!waiting) {
          return refuse(ErrorCode::no_game,
                        fmt::format("You have no unfinished {} game to resume.", spell(kind)));
        }
        save_as_latest(store, id, waiting->record, now);
        return std::move(*waiting);
      },
      [this](Session& asker, WaitingGame waiting) { reply_with(asker, std::move(waiting)); });
  return {};
}

Handled SoloGames::handle(Session& session, const Player& player, const proto::Move& request) {
  const auto current = current_.find(player.id);
  if (current == current_.end()) return no_current_game();
  LiveGame& game = *current->second.game;
  if (auto checked = game.check_id(request.game); !checked) return checked;
  if (auto checked = game.check_seq(request.seq); !checked) return checked;

  proto::Moved moved = context_.journal.move(game, request.dir, clock_of(current->second));
  if (const auto reason = game.dead_end()) {
    game.end(*reason, clock_of(current->second));
    moved.status = proto::Status::over;
  }
  context_.sessions.reply(session.client, std::move(moved));
  check_pace(context_, game, session.client);
  if (game.over()) {
    record(player.id, std::nullopt);
    context_.sessions.hold_until_stored(session);
  }
  return {};
}

Handled SoloGames::handle(Session& session, const Player& player, const proto::Resign& request) {
  const auto current = current_.find(player.id);
  if (current == current_.end()) return no_current_game();
  LiveGame& game = *current->second.game;
  if (auto checked = game.check_id(request.game); !checked) return checked;
  if (context_.jobs.store_failing()) return store_unavailable();
  game.end(proto::Reason::resigned, clock_of(current->second));
  record(player.id, Resigner{session.client, game.record().id});
  return {};
}

Result<proto::GameState> SoloGames::open(const Player& player, WaitingGame waiting) {
  const GameRecord& record = waiting.record;
  if (racing_.is_racing(player.id)) return still_racing();
  if (record.day && *record.day <= closed_through_) {
    return refuse(ErrorCode::no_game, "That daily game has just closed; start today's.");
  }
  set_aside(player.id);
  // Absences count, and only the wall clock knows how long they were.
  const Millis clock = std::max(record.time, context_.timers.wall() - record.started_at);
  Current current{context_.journal.keep(LiveGame{std::move(waiting.record), waiting.latest_moves}),
                  context_.timers.now() - clock};
  return state_of(player, current_.emplace(player.id, std::move(current)).first->second);
}

void SoloGames::save(PlayerId player) {
  const auto current = current_.find(player);
  if (current == current_.end() || current->second.game->saved()) return;
  context_.journal.save(*current->second.game);
}

void SoloGames::set_aside(PlayerId player) {
  save(player);
  current_.erase(player);
}

std::optional<GameKind> SoloGames::current_kind(PlayerId player) const {
  const auto current = current_.find(player);
  if (current == current_.end()) return std::nullopt;
  return current->second.game->record().kind();
}

Millis SoloGames::clock_of(const Current& current) const {
  return std::chrono::floor<Millis>(context_.timers.now() - current.zero);
}

proto::GameState SoloGames::state_of(const Player& player, const LiveGame& game,
                                     Millis clock) const {
  proto::GameState state = game.state(clock);
  state.best = scoreboard_.best_score(player, state.variant);
  return state;
}

proto::GameState SoloGames::state_of(const Player& player, const Current& current) const {
  return state_of(player, *current.game, clock_of(current));
}

void SoloGames::reply_with(Session& session, WaitingGame waiting) {
  const Player& player = session.signed_in();
  // Their lobby has filled meanwhile. The store has done its part, so it is too late to refuse: the
  // game is given and waits, and the race is told again so that it has the last word.
  if (racing_.is_racing(player.id)) {
    context_.sessions.reply(session.client,
                            state_of(player, LiveGame{waiting.record}, waiting.record.time));
    return racing_.rejoin(session);
  }
  auto state = open(player, std::move(waiting));
  if (state) racing_.step_out(session);
  answering(context_.sessions.replying_to(session))(std::move(state));
}

void SoloGames::record(PlayerId player, std::optional<Resigner> resigner) {
  const auto ended = current_.extract(player);
  results_.record_game(ended.mapped().game->take_save(context_.timers.wall()), resigner);
}

void SoloGames::close_past_days() {
  using std::chrono::days;
  const proto::UnixTime now = context_.timers.wall();
  const proto::Day through = std::chrono::floor<days>(now - daily_grace) - days{1};
  closing_time_.set(context_.timers.next_look_for(through + days{2} + daily_grace));
  // It follows the wall clock back as well: the store knows which days really were closed.
  if (std::exchange(closed_through_, through) >= through) return;

  std::vector<PlayerId> players;
  std::vector<GameId> in_play;
  for (const auto& [player, current] : current_) {
    const GameRecord& game = current.game->record();
    if (!game.day || *game.day > through) continue;
    players.push_back(player);
    in_play.push_back(game.id);
  }
  for (const PlayerId player : players) set_aside(player);

  context_.jobs.store(
      JobKind::insist,
      [through, now, in_play](Store& store) -> Result<ledger::Entered> {
        return ledger::close_days(store, through, now, in_play);
      },
      [this](Result<ledger::Entered> closed) {
        if (closed) results_.announce(*closed);
      });
}

}  // namespace tilerace::arena
