#include "server/core/upkeep/tasks.hpp"

#include "server/records/unfamiliar.hpp"

namespace tilerace::core {
namespace {

using records::Task;

// This keeps a step to a few milliseconds.
constexpr int closed_games_a_step = 25;

bool close_some_games(Store& store, proto::Day through, proto::UnixTime now, StoredGames& stored) {
  std::vector<GameId> ids;
  for (const auto& game : store.unfinished_daily_games(through, closed_games_a_step)) {
    ids.push_back(game.id);
  }
  auto games = locked_games(store, ids);
  store.together_for(games, [&](records::GameRecord& game) {
    if (game.reason) return;  // another node was first
    game.sealed = false;
    end_stored_game(store, std::move(game), proto::Reason::time, now, stored);
  });
  return std::ssize(ids) == closed_games_a_step;
}

bool rebuild_some(Store& store, PlayerId player, proto::UnixTime now, StoredGames& stored) {
  const auto account = store.account(player);
  if (!account) return false;
  if (drop_some_rows(store, *account, stored.dropped)) return true;
  begin_task(store, {.kind = Task::Kind::recount, .player = player}, now, stored);
  return false;
}

// True if the task needs another step.
bool step_task(Store& store, Task& task, proto::UnixTime now, StoredGames& stored) {
  if (task.kind != Task::Kind::close_days) store.lock_players({task.player});
  switch (task.kind) {
    case Task::Kind::purge: return purge_unless_racing(store, task.player);
    case Task::Kind::rebuild: return rebuild_some(store, task.player, now, stored);
    case Task::Kind::refund: return refund_some(store, task.player, stored);
    case Task::Kind::close_days: return close_some_games(store, task.through, now, stored);
    case Task::Kind::recount: break;
  }
  const auto account = store.account(task.player);
  return account && recount_some(store, *account, task.done, stored.bests);
}

}  // namespace

bool begin_task(Store& store, Task task, proto::UnixTime now, StoredGames& stored) {
  const bool goes_on = step_task(store, task, now, stored);
  if (goes_on) store.add_task(task);
  return goes_on;
}

Tasks::Tasks(const Dependencies& deps) : deps_(deps), alarm_(deps.timers, [this] { step(); }) {
  resume();
}

// A step that is under way will see the new task: outcomes come in order, so it runs after the job
// that stored the task.
void Tasks::resume() {
  if (!stepping_) alarm_.set_by(deps_.timers.now());
}

void Tasks::announce(StoredGames stored) {
  for (const ranking::Best& best : stored.dropped) deps_.leaderboards.remove(best);
  if (!stored.dropped.empty()) deps_.leaderboards.forget_past();
  for (const auto& [player, points] : stored.refunded) deps_.refund_notices.tell(player);
  deps_.results.announce(std::move(stored));
}

void Tasks::step() {
  using Stepped = Result<std::optional<StoredGames>>;  // nothing if there was no task
  stepping_ = true;
  deps_.jobs.store(
      JobKind::attempt,
      [now = deps_.timers.wall()](Store& store) -> Stepped {
        auto task = records::if_familiar([&store] { return store.newest_task(); });
        if (!task) return std::nullopt;
        StoredGames stored;
        step_task(store, *task, now, stored) ? store.update_task(*task) : store.drop_task(*task);
        return stored;
      },
      [this](Stepped stepped) {
        stepping_ = false;
        if (!stepped) return alarm_.set(deps_.timers.now() + retry_interval);
        if (!*stepped) return;
        announce(std::move(**stepped));
        alarm_.set(deps_.timers.now() + pause_between_steps);
      });
}

}  // namespace tilerace::core
