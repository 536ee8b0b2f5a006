// Who is ahead of whom in a race, and why.
#pragma once

#include "server/records/records.hpp"

namespace tilerace::arena {

// Whether a racer's place still hangs on their score: they have not finished, been eliminated or
// resigned. A stuck or absent racer's score stands.
bool ranks_by_score(const records::Entrant& entrant);

// Gives every entrant of a race that is over a place and a summary.
void place_entrants(records::RaceRecord& race);

// Nobody if the race is void or first place is shared.
const records::Entrant* sole_winner(const records::RaceRecord& race);

}  // namespace tilerace::arena
