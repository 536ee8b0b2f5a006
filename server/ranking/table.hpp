// One ranked list, with a row for each player. A rank or a page costs O(log n).
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "proto/messages.hpp"
#include "server/ranking/board_name.hpp"
#include "server/ranking/ids.hpp"

namespace tilerace::ranking {

struct Row {
  PlayerId player{};
  std::string name;
  std::uint64_t value = 0;
  GameId game{};
  proto::UnixTime at;

  bool operator==(const Row&) const = default;
};

// Players are found by name, in any spelling that folds to the same.
class Table {
 public:
  explicit Table(BoardKind kind);
  ~Table();
  Table(Table&&) noexcept;
  Table& operator=(Table&&) noexcept;

  // Adds the row, or replaces its player's.
  void put(Row row);
  // Removes the player's row and returns it.
  std::optional<Row> take(std::string_view name);

  std::size_t size() const;
  const Row* find(std::string_view name) const;
  // Equal values share a rank: 1, 2, 2, 4.
  std::uint64_t rank_of(std::uint64_t value) const;
  proto::Leaderboard page(const proto::GetLeaderboard& query) const;

 private:
  struct Rows;
  std::unique_ptr<Rows> rows_;
};

}  // namespace tilerace::ranking
