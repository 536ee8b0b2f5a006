// What players can do to their own accounts.
#pragma once

#include "server/arena/credentials.hpp"
#include "server/arena/matchmaker.hpp"

namespace tilerace::arena {

class Accounts {
 public:
  Accounts(Context& context, Scoreboard& scoreboard, Rooms& rooms, const Matchmaker& matchmaker,
           SoloGames& solo_games)
      : context_(context),
        scoreboard_(scoreboard),
        rooms_(rooms),
        matchmaker_(matchmaker),
        solo_games_(solo_games) {}

  Handled handle(Session& session, const Player& player, const proto::SetPassword& request);
  Handled handle(Session& session, const Player& player, const proto::DeleteAccount& request);

 private:
  void store_password(ClientId client, const records::Account& account,
                      const std::string& password);
  void forget(PlayerId player, const std::string& name, ClientId asker);

  Context& context_;
  Scoreboard& scoreboard_;
  Rooms& rooms_;
  const Matchmaker& matchmaker_;
  SoloGames& solo_games_;
};

}  // namespace tilerace::arena
