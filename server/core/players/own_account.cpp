#include "server/core/players/own_account.hpp"

#include <fmt/format.h>

#include "proto/names.hpp"

namespace tilerace::core {
namespace {

Result<records::Account> own_account(Store& store, PlayerId player) {
  if (auto account = store.account(player)) return std::move(*account);
  return refuse(ErrorCode::no_such_player, "Your account no longer exists.");
}

}  // namespace

Handled OwnAccount::handle(Session& session, const Player& player,
                           const proto::ExportAccount& request) {
  // Behind a failing store, a save for each request would only pile up.
  if (!deps_.jobs.store_failing()) deps_.solo_games.save(player.id);
  deps_.jobs.after_writes([this, address = session.address, player, request,
                           respond = deps_.sessions.replying_to(session)] {
    deps_.history.export_page(address, player, request, respond);
  });
  return {};
}

Handled OwnAccount::handle(Session& session, const Player& player,
                           const proto::SetPassword& request) {
  if (request.password.size() < Passwords::min_bytes) {
    return refuse(ErrorCode::bad_request,
                  fmt::format("A password needs at least {} characters.", Passwords::min_bytes));
  }
  if (request.password.size() > Passwords::max_bytes) {
    return refuse(
        ErrorCode::bad_request,
        fmt::format("A password has at most {} bytes. Pick a shorter one.", Passwords::max_bytes));
  }
  if (auto allowed = deps_.limits.hashings.take(session.address); !allowed) return allowed;

  deps_.sessions.ask_store(
      session, JobKind::read, [id = player.id](Store& store) { return own_account(store, id); },
      [this, request](Session& asker, const records::Account& account) {
        const ClientId client = asker.client;
        if (!account.password_hash) return store_password(client, account, request.password);
        deps_.passwords.verify(
            asker.address, account, request.old_password.value_or(""),
            [this, client, account, password = request.password](const Result<void>& verified) {
              if (!verified) return deps_.sessions.reply(client, verified.error());
              store_password(client, account, password);
            });
      });
  return {};
}

void OwnAccount::store_password(ClientId client, const records::Account& account,
                                const std::string& password) {
  deps_.passwords.hash(password, [this, client, account](const Result<std::string>& hash) {
    if (!hash) return deps_.sessions.reply(client, hash.error());
    Session* asker = deps_.sessions.find(client);
    if (asker == nullptr) return;
    deps_.jobs.store(
        JobKind::attempt,
        [account, hash = *hash,
         token = asker->signed_in().token](Store& store) -> Result<proto::Ok> {
          store.lock_players({account.id});
          const auto now = store.account(account.id);
          if (!now || now->password_hash != account.password_hash) return wrong_password();
          store.set_password(account.id, hash);
          store.drop_tokens(account.id);
          store.add_token(account.id, token, 1);
          return proto::Ok{};
        },
        [this, client, player = account.id,
         token = asker->signed_in().token](Result<proto::Ok> done) {
          deps_.sessions.recheck_passive(player);
          // Another device may have taken over with a token that is now revoked.
          Session* current = deps_.sessions.find(player);
          if (done && current != nullptr && current->signed_in().token != token) {
            deps_.sessions.dismiss_signed_out(
                *current, "Your password was changed elsewhere. Sign in with it.");
          }
          done ? deps_.sessions.reply(client, *done) : deps_.sessions.reply(client, done.error());
        });
  });
}

Handled OwnAccount::handle(Session& session, const Player& player,
                           const proto::SignOut& /*request*/) {
  deps_.jobs.store(
      JobKind::attempt,
      [player](Store& store) {
        store.drop_token(player.id, player.token);
        return Result<void>{};
      },
      [this, player, client = session.client](const Result<void>& revoked) {
        if (!revoked) return deps_.sessions.reply(client, revoked.error());
        deps_.sessions.reply(client, proto::Ok{});
        deps_.sessions.recheck_passive(player.id);
        // This is the asker's session, unless another has taken over since.
        Session* current = deps_.sessions.find(player.id);
        if (current != nullptr && current->signed_in().token == player.token) {
          deps_.sessions.dismiss_signed_out(*current, "You have signed out.");
        }
      });
  return {};
}

Handled OwnAccount::handle(Session& session, const Player& player,
                           const proto::DeleteAccount& request) {
  if (proto::fold_name(request.name) != proto::fold_name(player.name)) {
    return refuse(ErrorCode::bad_request, "To delete your account, give its own \"name\".");
  }
  const Room* room = deps_.rooms.room_of(player.id);
  if (room != nullptr && room->state() == proto::RaceState::over) deps_.rooms.leave(session);
  if (deps_.rooms.room_of(player.id) != nullptr || deps_.matchmaker.holds(session.client)) {
    return refuse(ErrorCode::game_in_progress, "Leave your race or queue first.");
  }
  // Save the game now, or it would be written after the account has been deleted.
  deps_.solo_games.save(player.id);
  session.being_deleted = true;

  deps_.jobs.store(
      JobKind::attempt,
      [id = player.id](Store& store) -> Result<records::Account> {
        store.lock_players({id});
        if (store.has_unfinished_race(id)) {
          return refuse(ErrorCode::game_in_progress,
                        "A race that you were in is still going. Try again when it is over.");
        }
        auto account = own_account(store, id);
        if (!account) return account;
        store.delete_account(id);
        StoredGames none;
        begin_task(store, {.kind = records::Task::Kind::purge, .player = id}, {}, none);
        return account;
      },
      [this, client = session.client](const Result<records::Account>& deleted) {
        if (Session* asker = deps_.sessions.find(client)) asker->being_deleted = false;
        if (!deleted) return deps_.sessions.reply(client, deleted.error());
        forget(deleted->id, deleted->name, client);
      });
  return {};
}

void OwnAccount::forget(PlayerId player, const std::string& name, ClientId asker) {
  deps_.leaderboards.replace({&name, 1}, {});
  deps_.leaderboards.forget_past();
  deps_.tasks.resume();
  deps_.tournaments.account_changed(player);
  deps_.sessions.recheck_passive(player);
  Session* session = deps_.sessions.find(player);
  if (session == nullptr) return;
  if (session->client != asker) {
    return deps_.sessions.dismiss_signed_out(*session, "This account was deleted.");
  }
  deps_.sessions.drop_player(*session);
  deps_.sessions.reply(asker, proto::Ok{});
}

}  // namespace tilerace::core
