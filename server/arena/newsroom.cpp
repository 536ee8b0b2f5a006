#include "server/arena/newsroom.hpp"

#include <map>

#include "server/arena/reception.hpp"

namespace tilerace::arena {

struct Newsroom::Changed {
  // With the token of each one's session here, if they have one.
  std::map<PlayerId, std::optional<records::TokenHash>> players;
  std::vector<std::string> old_names;
};

// A player as the store has them now.
struct Newsroom::Dossier {
  PlayerId player{};
  std::optional<records::Account> account;
  ledger::Bests bests;
  std::optional<records::TokenHash> revoked;
  std::vector<records::RaceRecord> untold;
};

void Newsroom::hear(const std::vector<Bulletin>& bulletins) {
  Changed changed;
  for (const auto& [kind, player, text] : bulletins) {
    switch (kind) {
      case Bulletin::Kind::announcement:
        context_.sessions.notify_all({proto::NoticeCode::announcement, text});
        break;
      case Bulletin::Kind::no_show: no_shows_.add(player); break;
      case Bulletin::Kind::address_bans: moderation_.reload_address_bans(); break;
      case Bulletin::Kind::player: {
        const Session* session = context_.sessions.find(player);
        auto& token = changed.players[player];
        if (session != nullptr) token = session->signed_in().token;
        if (!text.empty()) changed.old_names.push_back(text);
        break;
      }
    }
  }
  if (!changed.players.empty()) refresh(std::move(changed));
}

std::vector<Newsroom::Dossier> Newsroom::read(Store& store, Changed changed) {
  // Rows go by name, so whoever has an old name now has theirs put back.
  for (const std::string& name : changed.old_names) {
    if (const auto heir = store.account_named(name)) changed.players.try_emplace(heir->id);
  }
  std::vector<Dossier> dossiers;
  for (const auto& [player, token] : changed.players) {
    Dossier& dossier = dossiers.emplace_back(Dossier{
        .player = player, .account = store.account(player), .bests = store.bests_of(player)});
    if (!token) continue;
    if (!store.account_with(*token)) dossier.revoked = token;
    dossier.untold = store.untold_races(player, Reception::max_missed_races);
  }
  return dossiers;
}

// It insists, since a bulletin comes only once.
void Newsroom::refresh(Changed changed) {
  context_.jobs.store(
      JobKind::insist,
      [changed](Store& store) -> Result<std::vector<Dossier>> { return read(store, changed); },
      [this, old_names = changed.old_names](const Result<std::vector<Dossier>>& dossiers) {
        if (!dossiers) return;
        std::vector<std::string> names = old_names;
        ledger::Bests bests;
        for (const Dossier& dossier : *dossiers) {
          if (dossier.account) names.push_back(dossier.account->name);
          bests.insert(bests.end(), dossier.bests.begin(), dossier.bests.end());
        }
        scoreboard_.replace(names, std::move(bests));
        for (const Dossier& dossier : *dossiers) apply(dossier);
      });
}

void Newsroom::apply(const Dossier& dossier) {
  if (dossier.account) moderation_.enforce(*dossier.account);
  Session* session = context_.sessions.find(dossier.player);
  if (session == nullptr) return;
  if (!dossier.account || dossier.revoked == session->signed_in().token) {
    return context_.sessions.dismiss(*session, ErrorCode::replaced,
                                     "This login no longer holds. Sign in with a password.");
  }
  for (const records::RaceRecord& race : dossier.untold) results_.tell(*session, race);
}

}  // namespace tilerace::arena
