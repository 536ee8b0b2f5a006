#include "server/core/tournaments/guidance.hpp"

#include <fmt/format.h>

namespace tilerace::core {
namespace {

using proto::NextStep;

// The first reason that holds is the one to give.
NextStep next_step(const Scoreboard& board, const TournamentEntrant& entrant, NextStep by_rules,
                   const Situation& situation) {
  const proto::TournamentState state = board.record().state;
  if (entrant.is_removed()) return NextStep::removed;
  if (has_ended(state)) return NextStep::over;
  if (entrant.status == records::EntryStatus::left) return NextStep::left;
  if (situation.race != nullptr) return NextStep::racing;
  if (situation.availability == Availability::sitting_out) return NextStep::sitting_out;
  if (state == proto::TournamentState::open) return NextStep::start;
  if (by_rules == NextStep::out || by_rules == NextStep::play) return by_rules;
  if (situation.availability == Availability::absent) return NextStep::absent;
  if (state == proto::TournamentState::paused) return NextStep::resume;
  if (by_rules == NextStep::others || situation.round_under_way) return NextStep::others;
  if (situation.availability == Availability::busy) return NextStep::busy;
  if (situation.availability == Availability::away) return NextStep::away;
  return situation.next_at ? NextStep::round : by_rules;
}

std::string why_over(const Scoreboard& board, const proto::OwnEntry& own) {
  if (const auto& why = board.record().why_cancelled) return *why;
  if (!own.place) return "The tournament is over.";
  return fmt::format("The tournament is over. Your place: {} of {}.", *own.place,
                     board.table().size());
}

std::string why_waiting_for_others(const Scoreboard& board, const proto::OwnEntry& own) {
  if (board.record().round == board.rules().last_round()) return "The last round is under way.";
  if (!own.match) return "A round is under way. You are in the next one.";
  if (!own.rival) return "You are through. Your next rival's match is still to be decided.";
  return fmt::format("You are through, and race {} once this round is over.", *own.rival);
}

std::string sentence_for(const Scoreboard& board, const proto::OwnEntry& own) {
  const std::string against = own.rival ? " against " + *own.rival : "";
  const bool is_marathon = board.settings().format == proto::TournamentFormat::marathon;
  switch (own.next) {
    case NextStep::start:
      return own.at ? "You are in. It starts at the time set."
                    : "You are in. Waiting for the organiser to start.";
    case NextStep::round:
      // A bracket's last rounds go by names, not numbers.
      if (own.match) return fmt::format("Next is your race{}.", against);
      return fmt::format("Next is round {}.", board.record().round);
    case NextStep::players:
      if (!own.at) return fmt::format("Your race{} is about to begin.", against);
      return fmt::format("Waiting for {} to be ready.", own.rival.value_or("the other players"));
    case NextStep::pairing: return "Waiting for a rival to be free.";
    case NextStep::racing: return fmt::format("Your race{} is on.", against);
    case NextStep::others: return why_waiting_for_others(board, own);
    case NextStep::play:
      return own.unfinished ? "Go on with your game." : "Start a game whenever you like.";
    case NextStep::resume: return "The organiser has paused the tournament.";
    case NextStep::sitting_out: return "You are sitting out. Join again to race.";
    case NextStep::absent: return "You missed your last race. Join again to go on.";
    case NextStep::away: return "You are not connected to play. Join again to race.";
    case NextStep::busy: return "You are in another race. Finish or leave it to race here.";
    case NextStep::out:
      return is_marathon ? "You have used all your attempts."
                         : "You are out. You can watch the rest.";
    case NextStep::left: return "You have left this tournament.";
    case NextStep::removed: return "The organiser has removed you from this tournament.";
    case NextStep::over:
    case NextStep::unknown: break;
  }
  return why_over(board, own);
}

std::optional<proto::UnixTime> end_of_wait(const Scoreboard& board, NextStep next,
                                           const Prospect& prospect, const Situation& situation) {
  if (next == NextStep::start) return board.settings().starts_at;
  if (next == NextStep::play) return board.record().ends_at;
  if (next == NextStep::round || next == NextStep::resume) return situation.next_at;
  const bool is_awaited = next == NextStep::players || next == NextStep::busy ||
                          next == NextStep::away || next == NextStep::absent;
  if (!is_awaited || !prospect.until) return std::nullopt;
  return situation.wall + std::chrono::round<Millis>(*prospect.until - situation.now);
}

}  // namespace

proto::OwnEntry guide(const Scoreboard& board, EntryNumber entry, const Situation& situation) {
  const TournamentEntrant& entrant = board.entrant(entry);
  const bool goes_on = entrant.takes_part() && !has_ended(board.record().state);
  Prospect prospect = goes_on ? board.rules().prospect(entry, board.record().round) : Prospect{};
  if (situation.race != nullptr && situation.race->racers.size() == 2) {
    const auto& racers = situation.race->racers;
    prospect.rival = racers[racers[0].entry == entry ? 1 : 0].entry;
  }

  proto::OwnEntry own{.next = next_step(board, entrant, prospect.next, situation),
                      .match = prospect.match,
                      .place = board.place_of(entry),
                      .points = board.totals(entry).points};
  own.at = end_of_wait(board, own.next, prospect, situation);
  if (prospect.rival) own.rival = board.shown_name(*prospect.rival);
  if (goes_on) board.rules().describe(entry, own);
  own.message = sentence_for(board, own);
  return own;
}

}  // namespace tilerace::core
