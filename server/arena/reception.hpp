// `hello`: finds out who a client is, and gives them back what they were doing.
#pragma once

#include <functional>

#include "server/arena/credentials.hpp"
#include "server/arena/rooms.hpp"
#include "server/arena/travel.hpp"

namespace tilerace::arena {

class Reception {
 public:
  static constexpr int max_tokens = 20;  // a player; the oldest goes
  static constexpr int max_missed_races = 3;

  Reception(Context& context, Results& results, Rooms& rooms, SoloGames& solo_games, Travel& travel)
      : context_(context),
        results_(results),
        rooms_(rooms),
        solo_games_(solo_games),
        travel_(travel) {}

  Handled handle(Session& session, const proto::Hello& hello);
  // For the session of a traveller who has just arrived.
  void receive(Session& session, Traveller traveller);
  // On a private server a visitor must show the join password, or a player's token.
  void admit(const Visitor& visitor, std::function<void(Result<void>)> then);

 private:
  struct Identity;
  static Result<Identity> identify(Store& store, Result<records::Account> account);

  Handled check_join_password(const std::string& address, const std::optional<std::string>& given);
  Handled claim(Session& session, std::string_view name, bool bot);
  void sign_in_with_token(Session& session, const std::string& token);
  void sign_in_with_password(Session& session, std::string name, std::string password);
  void issue_token(Session& session, const records::Account& verified);
  void come_back(Session& session, const Identity& identity, const std::string& token);
  void welcome(Session& session, const Identity& identity, const std::string& token);
  void take_over(Session& session, Player player);
  void tell_missed(const Session& session);
  void settle_in(Session& session, bool coming_back);
  void return_belongings(Session& session);
  void warn_if_store_fails(const Session& session);

  Context& context_;
  Results& results_;
  Rooms& rooms_;
  SoloGames& solo_games_;
  Travel& travel_;
};

proto::Notice store_notice(bool failing);

}  // namespace tilerace::arena
