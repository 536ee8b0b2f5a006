#include "server/store/postgres/postgres.hpp"

#include <fmt/format.h>

#include "server/store/postgres/connection.hpp"
#include "server/store/postgres/reader.hpp"
#include "server/store/postgres/url.hpp"
#include "server/store/sql/sql_store.hpp"

namespace tilerace::store {

std::unique_ptr<Connection> connect_postgres(const std::string& url, Tenancy tenancy,
                                             const MigrationNotice& notice) {
  if (const auto wanted = postgres_url_fault(url))
    throw Unusable{"the database must be named by " + *wanted};
  try {
    return std::make_unique<PostgresConnection>(url, tenancy, notice);
  } catch (const Unusable&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw Unusable{fmt::format(
        "cannot open the database: {}; check its URL, that PostgreSQL is running, and that the "
        "user owns the database",
        error.what())};
  }
}

std::unique_ptr<records::Store> open_postgres(const std::string& url,
                                              const MigrationNotice& notice) {
  return std::make_unique<SqlStore>(connect_postgres(url, Tenancy::alone, notice));
}

std::unique_ptr<records::Store> open_postgres_reader(const std::string& url) {
  return std::make_unique<SqlStore>(std::make_unique<PostgresReader>(url));
}

}  // namespace tilerace::store
