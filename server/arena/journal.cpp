#include "server/arena/journal.hpp"

#include "server/arena/ledger.hpp"

namespace tilerace::arena {

void Journal::Forget::operator()(LiveGame* game) const {
  const std::unique_ptr<LiveGame> owned{game};
  journal->games_.erase(game->record().id);
}

Journal::Journal(Timers& timers, Jobs& jobs)
    : timers_(timers), jobs_(jobs), alarm_(timers, [this] {
        // While the store is stuck, moves wait in their games, where they take two bytes each.
        if (!writing_) write_entry(timers_.now());
        plan_entry();
      }) {}

Journal::Kept Journal::keep(LiveGame game) {
  Kept kept{std::make_unique<LiveGame>(std::move(game)).release(), Forget{this}};
  games_[kept->record().id] = kept.get();
  return kept;
}

proto::Moved Journal::move(LiveGame& game, Direction direction, Millis clock) {
  const GameId id = game.record().id;
  if (game.saved()) unsaved_.push_back({id, timers_.now() + save_interval, next_entry_});
  if (game.journaled()) {
    moved_.push_back(id);
    plan_entry();
  }
  ++moves_total_;
  return game.move(direction, clock);
}

void Journal::save(LiveGame& game) {
  jobs_.write(JobKind::insist, [save = game.take_save(timers_.wall())](Store& store) {
    ledger::save_game(store, save);
  });
}

void Journal::start_clock(records::RaceId race, Instant zero) {
  clocks_[race] = zero;
  plan_entry();
}

void Journal::flush() {
  if (!unsaved_.empty() || !clocks_.empty()) write_entry(Instant::max());
}

LiveGame* Journal::find(GameId game) {
  const auto found = games_.find(game);
  return found == games_.end() ? nullptr : found->second;
}

void Journal::plan_entry() {
  if (!moved_.empty() || !clocks_.empty()) {
    alarm_.set_by(timers_.now() + entry_interval);
  } else if (!unsaved_.empty()) {
    alarm_.set_by(std::max(unsaved_.front().due, timers_.now() + entry_interval));
  }
}

void Journal::write_entry(Instant save_until) {
  records::JournalEntry entry{.number = next_entry_++, .at = timers_.wall()};

  std::vector<GameSave> saves;
  for (; !unsaved_.empty() && unsaved_.front().due <= save_until; unsaved_.pop_front()) {
    LiveGame* game = find(unsaved_.front().game);
    if (game != nullptr && !game->saved()) saves.push_back(game->take_save(entry.at));
  }
  for (const GameId id : std::exchange(moved_, {})) {
    LiveGame* game = find(id);
    auto tail = game == nullptr ? std::nullopt : game->take_tail();
    if (tail) entry.games.push_back(std::move(*tail));
  }
  for (const auto& [race, zero] : clocks_) {
    entry.races.push_back({race, std::chrono::floor<Millis>(timers_.now() - zero)});
  }
  const std::int64_t oldest_needed = unsaved_.empty() ? entry.number : unsaved_.front().first_entry;

  writing_ = true;
  jobs_.store(
      JobKind::insist,
      [entry = std::move(entry), saves = std::move(saves), oldest_needed](Store& store) {
        for (const GameSave& save : saves) ledger::save_game(store, save);
        store.add_journal_entry(entry);
        store.drop_journal_before(oldest_needed);
        return Result<void>{};
      },
      [this](const Result<void>& /*stored*/) { writing_ = false; });
}

}  // namespace tilerace::arena
