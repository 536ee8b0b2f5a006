// Accounts, their tokens, and bans.
#include "proto/names.hpp"
#include "server/store/sql_store.hpp"

namespace tilerace::store {
namespace {

std::string select_account(std::string_view where) {
  return "SELECT id, name, bot, banned, password_hash, created_at FROM accounts " +
         std::string{where};
}

Account read_account(const Row& row) {
  Account account;
  read_into(row, account.id, account.name, account.bot, account.banned, account.password_hash,
            account.created_at);
  return account;
}

}  // namespace

std::optional<Account> SqlStore::add_account(Account account) {
  const auto id = query(R"(
      INSERT INTO accounts (name, folded, bot, banned, password_hash, created_at)
      VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (folded) DO NOTHING RETURNING id)",
                        account.name, proto::fold_name(account.name), account.bot, account.banned,
                        account.password_hash, account.created_at)
                      .one(first_column<PlayerId>);
  if (!id) return std::nullopt;
  account.id = *id;
  return account;
}

bool SqlStore::update_account(const Account& account) {
  const std::string folded = proto::fold_name(account.name);
  if (query("SELECT 1 FROM accounts WHERE folded = $1 AND id <> $2", folded, account.id).any()) {
    return false;
  }
  query(R"(
      UPDATE accounts
      SET name = $2, folded = $3, bot = $4, banned = $5, password_hash = $6, created_at = $7
      WHERE id = $1)",
        account.id, account.name, folded, account.bot, account.banned, account.password_hash,
        account.created_at)
      .run();
  return true;
}

void SqlStore::delete_account(PlayerId player, std::string_view deleted_name) {
  query("UPDATE entrants SET player = NULL, name = $2 WHERE player = $1", player, deleted_name)
      .run();
  for (const std::string_view sql :
       {"DELETE FROM moves WHERE game IN (SELECT id FROM games WHERE player = $1)",
        "DELETE FROM games WHERE player = $1", "DELETE FROM tokens WHERE player = $1",
        "DELETE FROM ratings WHERE player = $1", "DELETE FROM bests WHERE player = $1",
        "DELETE FROM accounts WHERE id = $1"}) {
    query(sql, player).run();
  }
}

std::optional<Account> SqlStore::account(PlayerId player) {
  return query(select_account("WHERE id = $1"), player).one(read_account);
}

std::optional<Account> SqlStore::account_named(std::string_view name) {
  return query(select_account("WHERE folded = $1"), proto::fold_name(name)).one(read_account);
}

std::optional<Account> SqlStore::account_with(const TokenHash& token) {
  return query(select_account("WHERE id = (SELECT player FROM tokens WHERE hash = $1)"),
               blob_of(token))
      .one(read_account);
}

void SqlStore::add_token(PlayerId player, const TokenHash& token, int keep) {
  query(R"(
      INSERT INTO tokens (hash, player, number)
      VALUES ($1, $2, (SELECT coalesce(max(number), 0) + 1 FROM tokens WHERE player = $2)))",
        blob_of(token), player)
      .run();
  query(R"(
      DELETE FROM tokens
      WHERE player = $1 AND number <= (SELECT max(number) FROM tokens WHERE player = $1) - $2)",
        player, keep)
      .run();
}

void SqlStore::drop_tokens(PlayerId player) {
  query("DELETE FROM tokens WHERE player = $1", player).run();
}

void SqlStore::set_address_banned(std::string_view address, bool banned) {
  query(banned ? "INSERT INTO banned_addresses (address) VALUES ($1) ON CONFLICT DO NOTHING"
               : "DELETE FROM banned_addresses WHERE address = $1",
        address)
      .run();
}

std::vector<std::string> SqlStore::banned_addresses() {
  return query("SELECT address FROM banned_addresses ORDER BY address")
      .all(first_column<std::string>);
}

}  // namespace tilerace::store
