// A database that release 1.0 is using, made and held as it does. tests/compat/upgrade.py has the
// same with the real 1.0.
#include "server/store/postgres/postgres.hpp"
#include "server/store/postgres/session.hpp"
#include "server/store/sql/migrations.hpp"
#include "tests/postgres/shared_server.hpp"
#include "tests/support/mentions.hpp"

namespace tilerace::test {
namespace {

constexpr const char* only_driver_tables = R"(
    DO $$ DECLARE name TEXT; BEGIN
      FOR name IN SELECT tablename FROM pg_tables
                  WHERE schemaname = 'public' AND tablename NOT IN ('tilerace', 'receipts')
      LOOP EXECUTE 'DROP TABLE ' || name; END LOOP;
    END $$;
    UPDATE tilerace SET format = 0, alone = FALSE)";

constexpr const char* lease_of_1_0 = R"(
    CREATE TABLE cluster_nodes (
      id          BIGINT PRIMARY KEY,
      lease_until TIMESTAMPTZ NOT NULL,
      resigned    BOOLEAN NOT NULL DEFAULT FALSE
    );
    INSERT INTO cluster_nodes (id, lease_until) VALUES (7, now() + interval '1 hour'))";

struct DatabaseOfFormat1 {
  DatabaseOfFormat1() {
    const auto connection = store::connect_postgres(postgres.url(), store::Tenancy::alone);
    connection->run_script(only_driver_tables);
    store::apply_migrations(*connection, 1);
    owner = postgres.sql("SELECT owner FROM tilerace");
  }

  void check_refused() const {
    CHECK_THROWS_WITH(store::connect_postgres(postgres.url(), store::Tenancy::cluster),
                      mentions("such as 1.0") && mentions("stop all of that release first"));
    CHECK(postgres.sql("SELECT format || ' ' || owner FROM tilerace") == "1 " + owner);
  }

  // A node of 1.0 that comes back and finds another mark stores nothing more.
  void check_upgraded() const {
    int migrated_from = 0;
    const auto notice = [&](int from, int /*to*/) { migrated_from = from; };
    CHECK(store::connect_postgres(postgres.url(), store::Tenancy::cluster, notice)->format() ==
          store::current_format());
    CHECK(migrated_from == 1);
    CHECK(postgres.sql("SELECT owner FROM tilerace") != owner);
  }

  Postgres& postgres = empty_postgres();
  std::string owner;
};

}  // namespace

TEST_CASE_METHOD(DatabaseOfFormat1, "nothing is migrated while a node of 1.0 holds a lease") {
  postgres.sql(lease_of_1_0);
  check_refused();
  postgres.sql("UPDATE cluster_nodes SET resigned = TRUE");
  check_upgraded();
}

TEST_CASE_METHOD(DatabaseOfFormat1, "nothing is migrated while 1.0 is connected, alone or not") {
  const std::string lock = GENERATE("pg_advisory_lock", "pg_advisory_lock_shared");
  store::PostgresSession old{postgres.url()};
  old.run_script("SELECT " + lock + "(x'54696c5200000001'::BIGINT)");
  check_refused();
  old.run_script("SELECT pg_advisory_unlock_all()");
  check_upgraded();
}

}  // namespace tilerace::test
