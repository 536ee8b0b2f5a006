// The one PostgreSQL server that all the tests of a program share.
#pragma once

#include "tests/support/postgres.hpp"

namespace tilerace::test {

// Running, and with an empty database.
Postgres& empty_postgres();

}  // namespace tilerace::test
