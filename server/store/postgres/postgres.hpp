// The store in a PostgreSQL database. Each function throws Unusable if it cannot do its work.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "server/records/store.hpp"
#include "server/store/sql/connection.hpp"
#include "server/store/sql/migrations.hpp"
#include "server/store/sql/unusable.hpp"

namespace tilerace::store {

// A database serves one connection that is alone, or any number that belong to a cluster.
enum class Tenancy : std::uint8_t { alone, cluster };

// Creates the tables if there are none, and migrates those of an older version. A database that is
// another program's, from a newer version, or in use against `tenancy` is refused and left as it
// is.
std::unique_ptr<Connection> connect_postgres(const std::string& url, Tenancy tenancy,
                                             const MigrationNotice& notice = {});

// The store of a node that runs alone.
std::unique_ptr<records::Store> open_postgres(const std::string& url,
                                              const MigrationNotice& notice = {});

// A store that only reads, beside a lone node's or a cluster's. This one never throws Unusable.
std::unique_ptr<records::Store> open_postgres_reader(const std::string& url);

}  // namespace tilerace::store
