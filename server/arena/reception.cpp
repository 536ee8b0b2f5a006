#include "server/arena/reception.hpp"

#include <fmt/core.h>

#include "proto/names.hpp"

namespace tilerace::arena {
namespace {

using records::Account;

constexpr const char* signed_in_elsewhere =
    "You have signed in somewhere else, and your game goes on there.";

struct Belongings {
  std::vector<records::RaceRecord> missed;
  std::optional<WaitingGame> waiting;
};

Result<Account> unless_banned(Account account) {
  if (!account.banned) return account;
  return refuse(ErrorCode::banned, "The server's host has banned this player.");
}

Result<Account> holder_of(Store& store, const records::TokenHash& token) {
  if (auto account = store.account_with(token)) return unless_banned(std::move(*account));
  return refuse(ErrorCode::bad_credentials,
                "This server does not know that token. Sign in with a password, or claim a name.");
}

}  // namespace

struct Reception::Identity {
  Account account;
  std::optional<std::string> room;  // by the store, which also knows of other arenas' races
};

Result<Reception::Identity> Reception::identify(Store& store, Result<Account> account) {
  if (!account) return tl::unexpected(account.error());
  Identity identity{.account = std::move(*account)};
  for (const records::GameRecord& game : store.unfinished_games(identity.account.id)) {
    if (const auto race = game.race ? store.race(*game.race) : std::nullopt) {
      identity.room = race->code;
    }
  }
  return identity;
}

proto::Notice store_notice(bool failing) {
  if (!failing) return {proto::NoticeCode::store_recovered, "The server is storing games again."};
  return {proto::NoticeCode::store_failing,
          "The server cannot store anything at the moment. Games go on, but their results wait and "
          "nothing new can start."};
}

Handled Reception::handle(Session& session, const proto::Hello& hello) {
  if (hello.protocol != proto::version) {
    return refuse(ErrorCode::unsupported_protocol,
                  fmt::format("This server speaks protocol {} only.", proto::version));
  }
  if (session.player) {
    return refuse(ErrorCode::bad_request, "You are signed in; connect anew to be somebody else.");
  }
  if (hello.token) {
    sign_in_with_token(session, *hello.token);
    return {};
  }
  if (hello.password) {
    if (!hello.name) return refuse(ErrorCode::bad_request, "A password needs a \"name\" with it.");
    sign_in_with_password(session, *hello.name, *hello.password);
    return {};
  }

  if (auto checked = check_join_password(session.address, hello.join_password); !checked) {
    return checked;
  }
  if (hello.name) return claim(session, *hello.name, hello.bot);
  context_.sessions.greet(session, std::nullopt);
  context_.sessions.reply(session.client, proto::Welcome{});
  warn_if_store_fails(session);
  return {};
}

void Reception::admit(const Visitor& visitor, std::function<void(Result<void>)> then) {
  Handled checked = check_join_password(visitor.address, visitor.join_password);
  if (checked || !visitor.join_password || checked.error().code == ErrorCode::rate_limited) {
    return then(std::move(checked));
  }
  context_.jobs.store(
      JobKind::read,
      [token = hash_token(*visitor.join_password)](Store& store) {
        return holder_of(store, token);
      },
      [this, checked, address = visitor.address,
       then = std::move(then)](const Result<Account>& holder) {
        if (!holder) return then(checked);
        context_.allowances.password_guesses.refund(address);
        then({});
      });
}

Handled Reception::check_join_password(const std::string& address,
                                       const std::optional<std::string>& given) {
  const std::string& secret = context_.settings.join_password;
  if (secret.empty()) return {};
  if (!given) {
    return refuse(ErrorCode::join_password_required,
                  "This server is private. Ask its host for the join password.");
  }
  Allowance& guesses = context_.allowances.password_guesses;
  if (auto allowed = guesses.check(address); !allowed) return allowed;
  if (same_secret(*given, secret)) return {};
  guesses.spend(address);
  return refuse(ErrorCode::join_password_required,
                "That is not this server's join password. Ask its host.");
}

Handled Reception::claim(Session& session, std::string_view name, bool bot) {
  auto clean = proto::clean_name(name);
  if (!clean) return tl::unexpected(clean.error());
  if (auto allowed = context_.allowances.sign_ups.take(session.address); !allowed) return allowed;

  const Account wanted{.name = std::move(*clean), .bot = bot, .created_at = context_.timers.wall()};
  const std::string token = context_.random.token();
  context_.sessions.ask_store(
      session, JobKind::attempt,
      [wanted, hash = hash_token(token)](Store& store) -> Result<Account> {
        auto account = store.add_account(wanted);
        if (!account) {
          return refuse(
              ErrorCode::name_taken,
              fmt::format("The name {} is taken. Pick another, or sign in if it is yours.",
                          wanted.name));
        }
        store.add_token(account->id, hash, max_tokens);
        return std::move(*account);
      },
      [this, token](Session& asker, const Account& account) {
        welcome(asker, {account}, token);
        settle_in(asker, false);
      });
  return {};
}

void Reception::sign_in_with_token(Session& session, const std::string& token) {
  context_.sessions.ask_store(
      session, JobKind::read,
      [hash = hash_token(token)](Store& store) { return identify(store, holder_of(store, hash)); },
      [this, token](Session& asker, const Identity& identity) {
        come_back(asker, identity, token);
      });
}

void Reception::sign_in_with_password(Session& session, std::string name, std::string password) {
  context_.sessions.ask_store(
      session, JobKind::read,
      [name = std::move(name)](Store& store) -> Result<Account> {
        // An unknown name is an account without a password: a wrong guess like any other.
        return store.account_named(name).value_or(Account{});
      },
      [this, password = std::move(password)](Session& asker, const Account& account) {
        Passwords{context_}.verify(
            asker.address, account, password,
            [this, client = asker.client, account](const Result<void>& verified) {
              if (!verified) return context_.sessions.reply(client, verified.error());
              if (Session* still_here = context_.sessions.find(client))
                issue_token(*still_here, account);
            });
      });
}

void Reception::issue_token(Session& session, const Account& verified) {
  const std::string token = context_.random.token();
  context_.sessions.ask_store(
      session, JobKind::attempt,
      [verified, hash = hash_token(token)](Store& store) -> Result<Identity> {
        // The account may have changed while the password was being checked.
        auto account = store.account(verified.id);
        if (!account || account->password_hash != verified.password_hash) return wrong_password();
        if (!account->banned) store.add_token(account->id, hash, max_tokens);
        return identify(store, unless_banned(std::move(*account)));
      },
      [this, token](Session& asker, const Identity& identity) {
        come_back(asker, identity, token);
      });
}

// `welcome` names the player's room. The store knows of one that is racing, so that no racer waits
// on an arena that may have gone. Of a lobby, only its own arena knows.
void Reception::come_back(Session& session, const Identity& identity, const std::string& token) {
  const auto greet = [this, identity, token](Session& asker, const Answer& seat) {
    Identity seated = identity;
    if (!seat.lines.empty()) seated.room = seat.lines.front();
    welcome(asker, seated, token);
    settle_in(asker, true);
  };
  if (identity.room) return greet(session, {});

  const Claim claim = Claim::on(identity.account.id);
  context_.peers.find(
      claim, context_.resuming(session.client,
                               [this, claim, greet](Session& asker, const Whereabouts& where) {
                                 if (!where || !*where) return greet(asker, {});
                                 context_.peers.ask(**where, {Question::Kind::seat, claim.key},
                                                    context_.resuming(asker.client, greet));
                               }));
}

void Reception::receive(Session& session, Traveller traveller) {
  session.unconfirmed = std::move(traveller.unconfirmed);
  session.unconfirmed_since = context_.timers.now();
  context_.sessions.greet(session, std::nullopt);
  if (!traveller.player) return;

  // A ban or a new password that came while it was on its way would have missed it.
  Sessions::hold(session);
  context_.jobs.store(
      JobKind::read,
      [token = traveller.player->token](Store& store) { return holder_of(store, token); },
      context_.resuming(session.client, [this, traveller](Session& arrived,
                                                          const Result<Account>& account) {
        if (!account) {
          return context_.sessions.dismiss(arrived, account.error().code, account.error().message);
        }
        if (!traveller.coming_back && context_.sessions.find(account->id) != nullptr) {
          return context_.sessions.dismiss(arrived, ErrorCode::replaced, signed_in_elsewhere);
        }
        take_over(arrived, {account->id, account->name, account->bot, traveller.player->token});
        context_.sessions.release(arrived.client);
        if (!traveller.coming_back) tell_missed(arrived);
        settle_in(arrived, traveller.coming_back);
      }));
}

// A race that it had left may have ended while the session was in no arena.
void Reception::tell_missed(const Session& session) {
  using Races = Result<std::vector<records::RaceRecord>>;
  context_.jobs.store(
      JobKind::read,
      [player = session.signed_in().id](Store& store) -> Races {
        return store.untold_races(player, max_missed_races);
      },
      context_.resuming(session.client, [this](Session& arrived, const Races& missed) {
        if (!missed) return;
        for (const records::RaceRecord& race : *missed) results_.tell(arrived, race);
      }));
}

void Reception::take_over(Session& session, Player player) {
  if (Session* old = context_.sessions.find(player.id)) {
    context_.sessions.dismiss(*old, ErrorCode::replaced, signed_in_elsewhere);
  }
  context_.sessions.greet(session, std::move(player));
}

// A player who is in another arena is taken over there, which saves their game. Unless they have a
// seat there, they then come home, where their moves cross no network.
void Reception::settle_in(Session& session, bool coming_back) {
  const PlayerId player = session.signed_in().id;
  Sessions::hold(session);
  context_.peers.claim(
      Claim::on(player),
      context_.resuming(
          session.client, [this, player, coming_back](Session& asker, const Whereabouts& where) {
            Sessions& sessions = context_.sessions;
            if (!where) return sessions.dismiss(asker, where.error().code, where.error().message);
            if (!coming_back) {
              return *where ? sessions.dismiss(asker, ErrorCode::replaced, signed_in_elsewhere)
                            : sessions.release(asker.client);
            }
            if (*where) return travel_.send(asker, *where, true);
            if (asker.guest && rooms_.room_of(player) == nullptr)
              return travel_.send_home(asker, true);
            return_belongings(asker);
          }));
}

// The old connection's game has been saved before this reads it, as jobs run in order.
void Reception::return_belongings(Session& session) {
  context_.jobs.store(
      JobKind::attempt,
      [player = session.signed_in().id](Store& store) -> Result<Belongings> {
        return Belongings{store.untold_races(player, max_missed_races),
                          waiting_game(store, player)};
      },
      [this, client = session.client](Result<Belongings> found) {
        Session* back = context_.sessions.find(client);
        if (back == nullptr) return;
        Belongings belongings = std::move(found).value_or(Belongings{});
        for (const records::RaceRecord& race : belongings.missed) results_.tell(*back, race);
        rooms_.rejoin(*back);
        if (belongings.waiting) {
          auto game = solo_games_.open(back->signed_in(), std::move(*belongings.waiting));
          if (game) context_.sessions.push(client, std::move(*game));
        }
        context_.sessions.release(client);
      });
}

void Reception::welcome(Session& session, const Identity& identity, const std::string& token) {
  const Account& account = identity.account;
  take_over(session, {account.id, account.name, account.bot, hash_token(token)});
  proto::Welcome reply{.name = account.name,
                       .token = token,
                       .bot = account.bot,
                       .has_password = account.password_hash.has_value(),
                       .code = identity.room};
  if (const Room* room = rooms_.room_of(account.id)) reply.code = room->code();
  context_.sessions.reply(session.client, std::move(reply));
  warn_if_store_fails(session);
}

void Reception::warn_if_store_fails(const Session& session) {
  if (context_.jobs.store_failing()) context_.sessions.push(session.client, store_notice(true));
}

}  // namespace tilerace::arena
