#include "server/core/moderation/enforcement.hpp"

#include <fmt/format.h>

#include "server/core/accounts/lookup.hpp"

namespace tilerace::core {
namespace {

struct Swept {
  std::vector<StoredPlayer> unbanned;
  proto::UnixTime next;
};

Result<Swept> sweep_some(Store& store, proto::UnixTime now) {
  Swept swept{lift_expired_bans(store, now), now};
  if (store.moderation().drop_expired(now, Enforcement::swept_rows_a_step)) return swept;
  swept.next += Enforcement::sweep_interval;
  swept.next = std::min(swept.next, store.moderation().next_ban_expiry().value_or(swept.next));
  return swept;
}

}  // namespace

Enforcement::Enforcement(const Dependencies& deps, const std::vector<std::string>& banned_addresses)
    : deps_(deps),
      banned_addresses_(banned_addresses.begin(), banned_addresses.end()),
      alarm_(deps.timers, [this] { sweep(); }) {
  alarm_.set(deps_.timers.now());
}

Result<void> Enforcement::check_address(const std::string& address) const {
  if (!banned_addresses_.contains(address)) return {};
  return refuse(ErrorCode::banned, "The server's host has banned your address.");
}

void Enforcement::set_address_banned(const std::string& address, bool banned) {
  banned_addresses_.erase(address);
  if (banned) banned_addresses_.insert(address);
  enforce_address_bans();
}

void Enforcement::reload_address_bans() {
  using Addresses = Result<std::vector<std::string>>;
  deps_.jobs.store(
      JobKind::insist, [](Store& store) -> Addresses { return store.banned_addresses(); },
      [this](const Addresses& banned) {
        if (banned) banned_addresses_ = {banned->begin(), banned->end()};
        enforce_address_bans();
      });
}

void Enforcement::enforce_address_bans() {
  for (const ClientId client : deps_.sessions.clients()) {
    Session& session = *deps_.sessions.find(client);
    if (auto allowed = check_address(session.address); !allowed) {
      deps_.sessions.dismiss(session, allowed.error());
    }
  }
}

void Enforcement::apply(const StoredPlayer& player, const std::optional<std::string>& old_name) {
  std::vector<std::string> names;
  if (player.account) names.push_back(player.account->name);
  if (old_name) names.push_back(*old_name);
  deps_.leaderboards.replace(names, player.bests);
  deps_.leaderboards.forget_past();
  enforce(player);
}

void Enforcement::enforce(const StoredPlayer& player) {
  deps_.activities.account_changed(player.id);
  if (!player.account) return enforce_deletion(player.id);
  const records::Account& account = *player.account;
  deps_.activities.rename(account.id, account.name);
  if (account.banned) return enforce_ban(account.id, player.ban.value_or(records::Ban{}));

  deps_.sessions.recheck_passive(account.id);
  Session* session = deps_.sessions.find(account.id);
  if (session == nullptr || !session->player) return;
  if (std::exchange(session->player->name, account.name) != account.name) {
    deps_.sessions.push(
        session->client,
        proto::Notice{proto::NoticeCode::renamed,
                      fmt::format("The server's host renamed you to {}.", account.name),
                      account.name});
  }
  if (session->player->bot == account.bot) return;
  // Their queue, seat and game are all of the old kind, person or bot, so the client starts afresh.
  const std::string news = fmt::format("The server's host has moved you to the {} boards.",
                                       account.bot ? "bots'" : "people's");
  deps_.sessions.push(session->client, proto::Notice{proto::NoticeCode::moved_boards, news});
  deps_.sessions.dismiss(*session, ErrorCode::unavailable, news);
  expel(account.id);
}

void Enforcement::enforce_ban(PlayerId player, const records::Ban& ban) {
  for (const ClientId client : deps_.sessions.clients_of(player)) {
    deps_.sessions.dismiss(*deps_.sessions.find(client), ErrorCode::banned,
                           "The server's host has banned you." + terms_of(ban));
  }
  expel(player);
  if (ban.until) sweep_by(*ban.until);
}

void Enforcement::enforce_deletion(PlayerId player) {
  deps_.sessions.recheck_passive(player);
  if (Session* session = deps_.sessions.find(player)) {
    deps_.sessions.dismiss_signed_out(*session, "This account was deleted.");
  }
  expel(player);
}

// A race that is cut short by a stop must come back as it was.
void Enforcement::expel(PlayerId player) {
  if (!deps_.timers.stopped()) deps_.activities.expel(player);
}

void Enforcement::sweep_by(proto::UnixTime time) {
  sweep_at_ = std::min(sweep_at_, time);
  alarm_.set(std::max(deps_.timers.next_look_for(sweep_at_),
                      deps_.timers.now() + Tasks::pause_between_steps));
}

// Every node sweeps, and the store lets only one of them lift each ban.
void Enforcement::sweep() {
  const proto::UnixTime now = deps_.timers.wall();
  if (now < sweep_at_) return sweep_by(sweep_at_);
  sweep_at_ = proto::UnixTime::max();
  deps_.jobs.store(
      JobKind::attempt, [now](Store& store) { return sweep_some(store, now); },
      [this](const Result<Swept>& swept) {
        if (!swept) return sweep_by(deps_.timers.wall() + Tasks::retry_interval);
        for (const StoredPlayer& player : swept->unbanned) apply(player);
        sweep_by(swept->next);
      });
}

}  // namespace tilerace::core
