#include "server/core/players/arrivals.hpp"

#include "server/core/accounts/lookup.hpp"

namespace tilerace::core {
namespace {

using records::Account;

constexpr const char* signed_in_elsewhere =
    "You have signed in somewhere else, and your game goes on there.";

struct SignInState {
  std::vector<records::RaceRecord> missed;
  std::optional<WaitingGame> waiting;
  std::vector<std::string> removed_from;
  std::vector<records::Refund> refunds;
};

// The token is checked again: a ban or a new password that another node stored since the first
// check may have been heard here before the session had its player.
Result<SignInState> complete_sign_in(Store& store, const Player& player, const std::string& address,
                                     proto::UnixTime now) {
  if (const auto holder = holder_of(store, player.token); !holder) {
    return tl::unexpected(holder.error());
  }
  store.moderation().note_address(player.id, address, now);
  SignInState state;
  store.together([&] { state.missed = store.untold_races(player.id, RaceResults::max_missed); },
                 [&] { state.waiting = waiting_game(store, player.id); },
                 [&] { state.removed_from = store.take_untold_removals(player.id); },
                 [&] { state.refunds = store.moderation().take_untold_refunds(player.id); });
  return state;
}

}  // namespace

void Arrivals::receive(Session& session, MovingSession moving) {
  session.unconfirmed = std::move(moving.unconfirmed);
  session.unconfirmed_since = deps_.timers.now();
  deps_.sessions.greet(session, std::nullopt);
  if (moving.passive_token) resume_passively(session, *moving.passive_token);
  if (!moving.player) return;

  // A ban or a new password that came while it was on its way would have missed it.
  deps_.jobs.store(
      JobKind::read, Scope{{moving.player->id}},
      [token = moving.player->token](Store& store) { return holder_of(store, token); },
      deps_.sessions.resuming(
          session.client, [this, moving, held = deps_.sessions.hold(session)](
                              Session& arrived, const Result<Account>& account) {
            if (!account) return turn_away(arrived, account.error());
            if (!moving.after_hello && deps_.sessions.find(account->id) != nullptr) {
              return deps_.sessions.dismiss(arrived, ErrorCode::replaced, signed_in_elsewhere);
            }
            take_over(arrived, {account->id, account->name, account->bot, moving.player->token});

            if (moving.back_to) deps_.activities.expect_back(account->id, *moving.back_to);
            if (!moving.after_hello) tell_missed(arrived);
            claim_player(arrived, moving.after_hello);
          }));
}

// For a passive session that has come from another node, to watch a race.
void Arrivals::resume_passively(Session& session, const records::TokenHash& token) {
  deps_.jobs.store(
      JobKind::read, [token](Store& store) { return holder_of(store, token); },
      deps_.sessions.resuming(session.client, [this, token, held = deps_.sessions.hold(session)](
                                                  Session& arrived,
                                                  const Result<Account>& account) {
        if (!account) return;
        deps_.sessions.greet_passive(arrived, {account->id, account->name, account->bot, token});
      }));
}

void Arrivals::turn_away(Session& session, const proto::Error& why) {
  if (why.code == ErrorCode::bad_credentials) {
    return deps_.sessions.dismiss_signed_out(session, token_revoked);
  }
  deps_.sessions.dismiss(session, why);
}

// A race that it had left may have ended while the session was between two nodes.
void Arrivals::tell_missed(const Session& session) {
  using Races = Result<std::vector<records::RaceRecord>>;
  deps_.jobs.store(
      JobKind::read, Scope{{session.signed_in().id}},
      [player = session.signed_in().id](Store& store) -> Races {
        return store.untold_races(player, RaceResults::max_missed);
      },
      deps_.sessions.resuming(session.client, [this](Session& arrived, const Races& missed) {
        if (!missed) return;
        for (const records::RaceRecord& race : *missed) deps_.race_results.tell(arrived, race);
      }));
}

void Arrivals::take_over(Session& session, Player player) {
  if (Session* old = deps_.sessions.find(player.id)) {
    deps_.sessions.dismiss(*old, ErrorCode::replaced, signed_in_elsewhere);
  }
  deps_.sessions.greet(session, std::move(player));
}

// If another node has the player, the session moves there and replaces their old one, which saves
// their game. Unless they have a seat there, it then returns to the node that has its socket.
void Arrivals::claim_player(Session& session, bool after_hello) {
  const PlayerId player = session.signed_in().id;

  session.arriving = true;
  session.catching_up = after_hello;
  deps_.peers.claim(Claim::on(player),
                    deps_.sessions.resuming(
                        session.client, [this, after_hello, held = deps_.sessions.hold(session)](
                                            Session& asker, const Location& where) {
                          Sessions& sessions = deps_.sessions;
                          if (!where) return sessions.dismiss(asker, where.error());
                          if (*where && after_hello)
                            return deps_.transfers.send(asker, *where, true);
                          if (*where) return follow_claim(asker, **where);
                          deps_.placement.find_race(asker, [this, after_hello](Session& claimed) {
                            settle_in(claimed, after_hello);
                          });
                        }));
}

// Another node claimed the player while the session was on its way. Either they have signed in
// there, or it has taken over their race or tournament.
void Arrivals::follow_claim(Session& session, NodeId node) {
  const auto decide = [this, node, held = deps_.sessions.hold(session)](Session& asker,
                                                                        const Answer& answer) {
    if (const auto* error = std::get_if<proto::Error>(&answer.message)) {
      return deps_.sessions.dismiss(asker, *error);
    }
    if (answer.lines.empty()) return deps_.transfers.send(asker, node, true);
    deps_.sessions.dismiss(asker, ErrorCode::replaced, signed_in_elsewhere);
  };
  deps_.peers.ask(node, {.kind = Question::Kind::connected, .player = session.signed_in().id},
                  deps_.sessions.resuming(session.client, decide));
}

void Arrivals::settle_in(Session& session, bool after_hello) {
  session.arriving = false;
  if (!after_hello) return deps_.activities.arrive(session);
  if (session.home && !deps_.activities.has_place(session.signed_in().id)) {
    return deps_.transfers.send_home(session, true);
  }
  restore_state(session);
}

// The old connection's game has been saved before this reads it, as jobs run in order.
void Arrivals::restore_state(Session& session) {
  deps_.jobs.store(
      JobKind::attempt, Scope{{session.signed_in().id}},
      [player = session.signed_in(), address = session.address, now = deps_.timers.wall()](
          Store& store) { return complete_sign_in(store, player, address, now); },
      deps_.sessions.resuming(session.client, [this, held = deps_.sessions.hold(session)](
                                                  Session& back, Result<SignInState> found) {
        back.catching_up = false;
        if (!found && found.error().code != ErrorCode::unavailable)
          return turn_away(back, found.error());
        SignInState state = std::move(found).value_or(SignInState{});
        for (const records::RaceRecord& race : state.missed) deps_.race_results.tell(back, race);
        for (const std::string& code : state.removed_from) {
          deps_.sessions.push(back.client, removal_notice(code));
        }
        for (const records::Refund refund : state.refunds) {
          deps_.sessions.push(back.client, refund_notice(refund));
        }
        deps_.activities.restore(back, std::move(state.waiting));
        deps_.invitations.show(back);
      }));
}

}  // namespace tilerace::core
