// Copies a SQLite database into PostgreSQL.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace tilerace::store {

// Copies every row and id sequence, reads them back and compares, and only then commits. No server
// may be using either database, and the second must hold no data. Returns the number of rows, or
// throws Unusable. The SQLite database keeps its data.
std::uint64_t transfer_to_postgres(const std::filesystem::path& file, const std::string& url);

}  // namespace tilerace::store
