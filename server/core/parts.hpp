// Private to the core: all its parts, each given the ones before it that it uses.
#pragma once

#include "server/core/history/archive.hpp"
#include "server/core/moderation/cluster_events.hpp"
#include "server/core/moderation/moderation.hpp"
#include "server/core/moderation/reporting.hpp"
#include "server/core/players/challenges.hpp"
#include "server/core/players/own_account.hpp"
#include "server/core/players/presence.hpp"
#include "server/core/players/privacy.hpp"
#include "server/core/players/race_entry.hpp"
#include "server/core/players/sign_in.hpp"
#include "server/core/players/tournament_entry.hpp"
#include "server/core/router.hpp"
#include "server/core/runtime/no_peers.hpp"
#include "server/core/upkeep/idle_ratings.hpp"

namespace tilerace::core {

struct Parts final : Sessions::Listener {
  Parts(Settings chosen, const Ports& given, Recovered found)
      : settings(std::move(chosen)), ports(given), recovered(std::move(found)) {}

  // The parts whose `handle` and `look_up` functions requests are routed to.
  auto handlers() {
    return std::tie(activities, race_entry, rooms, leaderboards, history, archive, own_account,
                    challenges, presence, player_views, privacy, tournament_entry,
                    tournament_archive, reporting, moderation);
  }
  Handled handle(Session& session, const proto::Request& request) override {
    return route(*this, session, request);
  }

  void leaving(Session& session) override {
    race_results.leaving(session);
    leaderboards.unsubscribe(session.client);
    player_views.unwatch(session.client);
    activities.disconnect(session, timers.stopped());
  }

  const Settings settings;
  const Ports ports;
  Recovered recovered;  // the parts below take it over

  Load load = Load::light;
  Timers timers{ports.clock};
  Random random{ports.entropy};
  Jobs jobs{ports, timers};
  Sessions sessions{ports.output, timers, jobs, *this};
  RateLimits limits{timers, settings};
  NoPeers no_peers{random};
  Peers& peers = ports.peers == nullptr ? no_peers : *ports.peers;

  Passwords passwords{{settings, jobs, limits}};
  LiveLeaderboards leaderboards{{timers, jobs, sessions, limits}, std::move(recovered.rankings)};
  Winners winners{timers, jobs, leaderboards.rankings(), ports.headlines};

  Journal journal{timers, jobs};
  PaceCheck pace{settings, journal, sessions};
  GameResults game_results{{jobs, sessions, leaderboards, winners}};
  SoloGames solo_games{
      {timers, random, jobs, sessions, limits, journal, pace, game_results, leaderboards}};

  RefundNotices refund_notices{jobs, sessions, peers};
  Tasks tasks{{timers, jobs, game_results, leaderboards, refund_notices}};
  DayClosing day_closing{{timers, jobs, solo_games, game_results, tasks}};
  IdleRatings idle_ratings{{timers, jobs, leaderboards}};

  NoShows no_shows{timers, peers};
  RaceResults race_results{{timers, jobs, sessions}};
  LiveRaces races{{settings, load, timers, random, jobs, sessions, journal, pace, game_results,
                   leaderboards, no_shows, tasks},
                  race_results,
                  solo_games};
  Transfers transfers{sessions, peers, leaderboards};
  RacePlacement placement{
      {ports.peers != nullptr, timers, jobs, sessions, peers, races, transfers}};
  Invitations invitations{timers, sessions, peers};
  Rooms rooms{{timers, jobs, sessions, limits, peers, races, invitations}, recovered.interrupted};
  Matchmaker matchmaker{{timers, jobs, sessions, peers, placement, rooms}};
  Tournaments tournaments{{settings, timers, random, jobs, sessions, peers, solo_games,
                           game_results, races, placement, rooms, matchmaker, ports.headlines},
                          recovered.interrupted};
  TournamentArchive tournament_archive{{timers, jobs, sessions, limits, peers, tournaments}};
  History history{{settings, timers, jobs, sessions, leaderboards}};
  Archive archive{jobs, sessions};

  TournamentVisits visits{{timers, sessions, peers, solo_games, races, transfers, placement, rooms,
                           matchmaker, tournaments, tournament_archive}};
  Activities activities{{sessions, solo_games, day_closing, races, rooms, matchmaker, tournaments,
                         visits, transfers}};
  RaceEntry race_entry{
      {sessions, limits, peers, no_shows, rooms, matchmaker, transfers, activities}};
  TournamentEntry tournament_entry{
      {sessions, limits, peers, tournaments, tournament_archive, visits, transfers, activities}};
  Arrivals arrivals{
      {timers, jobs, sessions, peers, race_results, invitations, transfers, placement, activities}};
  SignIn sign_in{{settings, timers, random, jobs, sessions, limits, peers, passwords, rooms,
                  invitations, arrivals}};
  OwnAccount own_account{{jobs, sessions, limits, passwords, leaderboards, solo_games, rooms,
                          matchmaker, tournaments, history, tasks}};
  Challenges challenges{
      {sessions, limits, peers, no_shows, invitations, rooms, transfers, activities}};
  Presence presence{{timers, sessions, peers, solo_games, races, matchmaker}};
  PlayerViews player_views{{timers, jobs, sessions, peers, solo_games, races}};
  Privacy privacy{{jobs, sessions, peers, player_views}};

  Enforcement enforcement{{timers, jobs, sessions, leaderboards, activities},
                          recovered.banned_addresses};
  Reporting reporting{{timers, jobs, sessions, limits}};
  Moderation moderation{
      {settings, timers, random, jobs, sessions, peers, passwords, activities, tasks, enforcement}};
  ClusterEvents cluster_events{
      {timers, jobs, sessions, leaderboards, race_results, no_shows, refund_notices, enforcement}};
};

}  // namespace tilerace::core
