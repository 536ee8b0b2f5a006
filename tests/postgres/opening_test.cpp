// Who is let into a database, and who is turned away.
#include <future>

#include "server/store/postgres/postgres.hpp"
#include "server/store/sql/migrations.hpp"
#include "tests/postgres/shared_server.hpp"
#include "tests/store/samples.hpp"
#include "tests/support/mentions.hpp"

namespace tilerace::test {
namespace {

using store::connect_postgres;
using store::Tenancy;

std::string refusal_of(const std::string& url, Tenancy tenancy = Tenancy::alone) {
  try {
    connect_postgres(url, tenancy);
  } catch (const store::Unusable& refusal) {
    return refusal.what();
  }
  return "it was let in";
}

// Returns the certificate, which is its own authority. Only `player` must use it.
std::string require_tls_and_password(Postgres& postgres, const ScratchFolder& folder) {
  REQUIRE(run({{find_program("openssl").value(), "req", "-x509", "-newkey", "ec", "-pkeyopt",
                "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=127.0.0.1", "-keyout",
                folder / "server.key", "-out", folder / "server.crt"}})
              .status == 0);
  for (const char* name : {"server.key", "server.crt"}) {
    postgres.put_file(name, read_file(folder / name));
  }
  postgres.put_file("postgresql.auto.conf", "ssl = on\n");
  postgres.put_file("pg_hba.conf",
                    "host all tilerace 127.0.0.1/32 trust\n"
                    "hostssl all player 127.0.0.1/32 scram-sha-256\n");
  postgres.stop();
  postgres.start();
  return folder / "server.crt";
}

}  // namespace

TEST_CASE("nodes that start together on an empty database all get in") {
  const Postgres& postgres = empty_postgres();
  std::array<std::future<std::unique_ptr<store::Connection>>, 6> nodes;
  for (auto& node : nodes) {
    node = std::async(std::launch::async,
                      [url = postgres.url()] { return connect_postgres(url, Tenancy::cluster); });
  }
  for (auto& node : nodes) CHECK(node.get()->format() == store::current_format());
  CHECK(postgres.sql("SELECT count(*) FROM tilerace") == "1");
}

TEST_CASE("a lone node keeps every other out, and a cluster keeps a lone node out") {
  const std::string url = empty_postgres().url();
  auto tenant = connect_postgres(url, Tenancy::alone);
  auto second = std::async(std::launch::async, refusal_of, url, Tenancy::alone);
  CHECK_THAT(refusal_of(url, Tenancy::cluster), mentions("using the database by itself"));
  CHECK_THAT(second.get(), mentions("using the database by itself"));
  tenant.reset();
  tenant = connect_postgres(url, Tenancy::cluster);
  CHECK_THAT(refusal_of(url), mentions("a cluster is using the database"));
}

TEST_CASE("after an outage a node writes again, unless a stranger has been there") {
  Postgres& postgres = empty_postgres();
  const Tenancy first = GENERATE(Tenancy::alone, Tenancy::cluster);
  const Tenancy meanwhile = GENERATE(Tenancy::alone, Tenancy::cluster);
  const auto node = connect_postgres(postgres.url(), first);
  postgres.stop();
  postgres.start();
  connect_postgres(postgres.url(), meanwhile);
  if (first == Tenancy::cluster && meanwhile == Tenancy::cluster) {
    CHECK(node->format() == store::current_format());
  } else {
    CHECK_THROWS_WITH(node->begin(), mentions("another server has used the database"));
    CHECK_THROWS_AS(node->set_format(0), records::StoreFailure);
  }
}

TEST_CASE("a cluster node that stalls in a transaction loses its locks") {
  const Postgres& postgres = empty_postgres();
  const auto node = connect_postgres(postgres.url(), Tenancy::cluster);
  node->begin();
  node->set_format(7);
  REQUIRE(node->format() == 7);
  CHECK(postgres.sql("SET lock_timeout = '60s'; SELECT format FROM tilerace FOR UPDATE") ==
        std::to_string(store::current_format()));
  CHECK_THROWS_AS(node->commit(), records::StoreFailure);
}

TEST_CASE("PostgreSQL gives up on a host that acknowledges nothing for 11 s") {
  const auto node = connect_postgres(empty_postgres().url(), Tenancy::cluster);
  std::string timeout_ms;  // as the server reads it from its socket
  node->run("SELECT current_setting('tcp_user_timeout')", {},
            [&](const store::Row& row) { timeout_ms = row.bytes(0); });
  CHECK(timeout_ms == "11000");
}

TEST_CASE("a database that is newer, or another program's, is refused and left as it is") {
  const Postgres& postgres = empty_postgres();
  postgres.sql("CREATE TABLE accounts (iban TEXT)");
  CHECK_THAT(refusal_of(postgres.url()), mentions("another program's"));
  CHECK(postgres.sql("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == "1");

  postgres.clear();
  connect_postgres(postgres.url(), Tenancy::alone);
  const std::string owner = postgres.sql("UPDATE tilerace SET format = 99 RETURNING owner");
  CHECK_THAT(refusal_of(postgres.url()), mentions("newer Tilerace (format 99"));
  CHECK(postgres.sql("SELECT owner FROM tilerace") == owner);
}

TEST_CASE("text comes back from PostgreSQL as it went in, whatever its bytes") {
  const auto store = fresh_store();
  std::string bytes =
      "é\x01"
      "00 \xed\xa0\x80 \xf4\x90\x80\x80 \xc0\x80";
  for (int byte = 255; byte >= 0; --byte) bytes += static_cast<char>(byte);
  store->set_address_banned(bytes, true);
  CHECK(store->banned_addresses() == std::vector{bytes});
}

TEST_CASE("a password and TLS work for a user who merely owns the database") {
  Postgres& postgres = empty_postgres();
  const ScratchFolder folder;
  const std::string authority = require_tls_and_password(postgres, folder);
  postgres.sql("CREATE USER player PASSWORD 'hunter@2/'");
  postgres.sql("CREATE DATABASE owned OWNER player");
  const auto url = [&](const std::string& password, const std::string& options) {
    return "postgresql://player:" + password + "@127.0.0.1:" + std::to_string(postgres.port()) +
           "/owned?" + options;
  };
  const std::string verified = "sslmode=verify-full&sslrootcert=" + authority;
  CHECK(add_player(*store::open_postgres(url("hunter%402%2F", verified)), "Ada") == PlayerId{1});
  CHECK_THAT(refusal_of(url("hunter%402%2F", "sslmode=disable")), mentions("no encryption"));
  CHECK_THAT(refusal_of(url("hunter3", verified)),
             mentions("password authentication failed") && !mentions("hunter") && !mentions("\n"));
}

TEST_CASE("a malformed URL is refused without being quoted") {
  const std::string url = GENERATE(
      "mysql://u:hunter@127.0.0.1/d", "password=hunter", "postgresql://u:a@hunter@127.0.0.1/d",
      "postgresql://u:a/hunter@127.0.0.1/d", "postgresql://u:hunter%zz@127.0.0.1/d",
      "postgresql://u:a hunter@127.0.0.1/d", "postgresql://u:hunter@[::1/d",
      "postgresql://127.0.0.1:hunter/d", "postgresql://127.0.0.1/d?password=a&hunter",
      "postgresql://127.0.0.1?password=a@hunter", "postgresql://127.0.0.1/d?pasword=hunter");
  CHECK_THAT(refusal_of(url), mentions("must be named by a URL like") && !mentions("hunter"));
}

}  // namespace tilerace::test
