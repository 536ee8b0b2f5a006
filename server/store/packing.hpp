// The columns that hold a list, as runs of LEB128 numbers. Unpacking throws BadRecord.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/records/records.hpp"

namespace tilerace::store {

// The rank of each cell's tile.
std::string pack_board(const Board& board);
Board unpack_board(Size size, std::string_view bytes);

std::string pack_splits(std::span<const Millis> splits);
std::vector<Millis> unpack_splits(std::string_view bytes);

// The count of games; for each its id, seq, first move, and the length and bytes of its moves; and
// then, to the end, each race's id and clock.
std::string pack_changes(const records::JournalEntry& entry);
void unpack_changes(std::string_view bytes, records::JournalEntry& entry);

}  // namespace tilerace::store
