// The store in a SQLite file. Each function throws Unusable if it cannot do its work.
#pragma once

#include <filesystem>
#include <memory>
#include <stop_token>

#include "server/records/store.hpp"
#include "server/store/sql/migrations.hpp"
#include "server/store/sql/unusable.hpp"
#include "server/store/sqlite/damage.hpp"

namespace tilerace::store {

// Up to this size, checking a whole file adds nothing that one would notice to a start.
inline constexpr std::uintmax_t max_bytes_checked_at_start = std::uintmax_t{8} << 20;

// Creates the database if there is none, and migrates one from an older version. One that is
// damaged, another program's or from a newer version is refused and left as it is. The whole file
// is checked only if it is small, is to be migrated, or was found damaged before. ":memory:" is a
// fresh database that lasts as long as the store.
std::unique_ptr<records::Store> open_sqlite(const std::filesystem::path& file,
                                            std::shared_ptr<Damage> damage = nullptr,
                                            const MigrationNotice& notice = {});

// For use beside that store. These two throw records::StoreFailure, and not Unusable.
std::unique_ptr<records::Store> open_sqlite_reader(const std::filesystem::path& file,
                                                   std::shared_ptr<Damage> damage);
// Checks a table at a time, so that no snapshot is held for long, and notes what it finds.
void look_for_damage(const std::filesystem::path& file, const std::shared_ptr<Damage>& damage,
                     const std::stop_token& stop);

// Checks every page and index of a database, without changing it.
void check_sqlite(const std::filesystem::path& file);

// Writes a snapshot of a database, which a server may be using, to `copy`, which must be empty or
// missing. The copy is a single file, and is not yet synced to the disk.
void copy_sqlite(const std::filesystem::path& file, const std::filesystem::path& copy);

}  // namespace tilerace::store
