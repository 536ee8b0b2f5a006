// The schema, as the numbered steps that build it.
#pragma once

#include <functional>
#include <string_view>

#include "server/store/sql/connection.hpp"

namespace tilerace::store {

// The number of the last migration.
int current_format();

// Throws Unusable, which calls the database `name`, if a newer version has written it.
void require_known_format(Connection& connection, std::string_view name);

// Called before an older version's database is migrated, and not for a new one.
using MigrationNotice = std::function<void(int from, int to)>;

// Applies the migrations that the database lacks, inside the caller's transaction.
void apply_migrations(Connection& connection, int through = current_format(),
                      const MigrationNotice& notice = {});

}  // namespace tilerace::store
