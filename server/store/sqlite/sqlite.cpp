#include "server/store/sqlite/sqlite.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/format.h>

#include "server/store/sql/sql_store.hpp"
#include "server/store/sqlite/connection.hpp"

namespace tilerace::store {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;
using Access = SqliteConnection::Access;

// The application id, as the number that the pragma takes and as the bytes in the file's header.
constexpr int application_id = 0x54696c52;
constexpr std::string_view application_id_bytes = "TilR";
constexpr std::size_t application_id_offset = 68;
constexpr std::size_t page_size_offset = 16;
constexpr std::string_view sqlite_magic = "SQLite format 3\0"sv;

// The cache holds the hot ends of the indexes. The log is cut back to its limit after a long
// reader, such as a backup, has let it grow. A deleted account is overwritten.
constexpr const char* working_pragmas = R"(
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA cache_size = -16384;
    PRAGMA journal_size_limit = 33554432;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;)";

bool has_bytes(const fs::path& file) {
  std::error_code error;
  const auto size = fs::file_size(file, error);
  return !error && size > 0;
}

fs::path log_of(const fs::path& file) {
  return file.string() + "-wal";
}

Unusable damaged(const fs::path& file, std::string_view how) {
  return Unusable{fmt::format(
      "{} is damaged ({}) and was left as it is: `tilerace-server restore` puts a backup in its "
      "place",
      file.string(), how)};
}

// Reads the header by itself, since SQLite may repair, and so change, a file that it opens.
void require_our_header(const fs::path& file) {
  std::ifstream stream{file, std::ios::binary};
  if (!stream) throw records::StoreFailure{std::generic_category().message(errno)};
  std::array<char, application_id_offset + application_id_bytes.size()> bytes{};
  stream.read(bytes.data(), bytes.size());
  const std::string_view header{bytes.data(), bytes.size()};
  if (!header.starts_with(sqlite_magic) || !stream) throw damaged(file, "it has no SQLite header");
  if (!header.ends_with(application_id_bytes)) {
    throw Unusable{fmt::format(
        "{} is another program's database and was left as it is: move it away, or name another",
        file.string())};
  }
  // SQLite would read the missing end of a page as zeros, and its checks might not notice. The size
  // is big-endian and a power of two from 512, but for 65,536, which is written as 1.
  const std::size_t high_byte = static_cast<std::uint8_t>(header[page_size_offset]);
  const std::size_t page_size = (high_byte == 0 ? 256 : high_byte) << 8;
  if (!has_bytes(log_of(file)) && fs::file_size(file) % page_size != 0) {
    throw damaged(file, "it is cut short");
  }
}

// The first thing that a checking pragma finds wrong.
std::optional<std::string> finding_of(Connection& connection, std::string_view check) {
  std::optional<std::string> first;
  connection.run(check, {}, [&](const Row& row) {
    // A finding may come after a line that only names the database.
    const std::string_view finding = row.bytes(0);
    if (finding != "ok" && !first) first = finding.substr(finding.rfind('\n') + 1);
  });
  return first;
}

void require_sound(Connection& connection, const fs::path& file, std::string_view check) {
  require_known_format(connection, file.string());
  if (const auto finding = finding_of(connection, check)) throw damaged(file, *finding);
}

std::vector<std::string> table_names(Connection& connection) {
  std::vector<std::string> names;
  connection.run("SELECT name FROM sqlite_schema WHERE type = 'table'", {},
                 [&](const Row& row) { names.emplace_back(row.bytes(0)); });
  return names;
}

// Runs `work`, and puts whatever goes wrong in the host's terms.
template <class Work>
auto explaining_failure(const fs::path& file, std::string_view verb, Work work) {
  try {
    return work();
  } catch (const Unusable&) {
    throw;
  } catch (const records::StoreFailure& failure) {
    throw Unusable{fmt::format("cannot {} {}: {}; check the path, its permissions and free space",
                               verb, file.string(), failure.what())};
  } catch (const std::runtime_error& error) {
    throw damaged(file, error.what());
  }
}

std::unique_ptr<SqliteConnection> open_checked(const fs::path& file) {
  const bool is_new = file == ":memory:" || !has_bytes(file);
  const bool has_log = has_bytes(log_of(file));
  if (is_new && has_log) throw damaged(file, "it is empty or missing, but its log is there");
  if (!is_new) require_our_header(file);

  auto connection = std::make_unique<SqliteConnection>(file, Access::read_write);
  if (!is_new) {
    connection->set_checkpoint_on_close(!has_log);
    require_known_format(*connection, file.string());
    table_names(*connection);  // throws if the schema is damaged, or the file has lost pages
    if (fs::file_size(file) <= max_bytes_checked_at_start ||
        connection->format() < current_format() || fs::exists(damage_marker_of(file))) {
      require_sound(*connection, file, "PRAGMA quick_check(1)");
      fs::remove(damage_marker_of(file));
    }
    connection->set_checkpoint_on_close(true);
  }
  return connection;
}

}  // namespace

std::unique_ptr<records::Store> open_sqlite(const fs::path& file, std::shared_ptr<Damage> damage,
                                            const MigrationNotice& notice) {
  return explaining_failure(file, "open", [&] {
    auto connection = open_checked(file);
    // A new database gets its id before it gets a log, so the id is always in the file itself.
    if (connection->format() < current_format()) {
      connection->begin();
      connection->run_script(fmt::format("PRAGMA application_id = {}", application_id));
      apply_migrations(*connection, current_format(), notice);
      connection->commit();
    }
    connection->run_script(working_pragmas);
    connection->keep_log_short();
    connection->share(std::move(damage));
    return std::make_unique<SqlStore>(std::move(connection));
  });
}

std::unique_ptr<records::Store> open_sqlite_reader(const fs::path& file,
                                                   std::shared_ptr<Damage> damage) {
  auto connection = std::make_unique<SqliteConnection>(file, Access::read_only);
  connection->share(std::move(damage));
  connection->run_script("PRAGMA temp_store = MEMORY");
  return std::make_unique<SqlStore>(std::move(connection));
}

void look_for_damage(const fs::path& file, const std::shared_ptr<Damage>& damage,
                     const std::stop_token& stop) {
  SqliteConnection connection{file, Access::read_only};
  connection.share(damage);
  const std::stop_callback interrupt{stop, [&] { connection.interrupt(); }};
  for (const std::string& name : table_names(connection)) {
    if (stop.stop_requested()) return;
    if (const auto finding = finding_of(connection, fmt::format("PRAGMA quick_check('{}')", name)))
      return damage->note(*finding);
  }
}

void check_sqlite(const fs::path& file) {
  explaining_failure(file, "read", [&] {
    require_our_header(file);
    SqliteConnection connection{file, Access::read_only};
    require_sound(connection, file, "PRAGMA integrity_check(1)");
  });
}

void copy_sqlite(const fs::path& file, const fs::path& copy) {
  explaining_failure(file, "copy", [&] {
    require_our_header(file);
    // A read-only connection never checkpoints, which must be left to the server's.
    SqliteConnection connection{file, Access::read_only};
    const std::string target = fs::absolute(copy);
    connection.run("VACUUM INTO $1", std::array<Value, 1>{target}, {});
  });
}

}  // namespace tilerace::store
