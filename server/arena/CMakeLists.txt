tilerace_layer(
  arena
  SOURCES accounts.cpp
          allowance.cpp
          archive.cpp
          arena.cpp
          audience.cpp
          credentials.cpp
          house_bots.cpp
          journal.cpp
          ledger.cpp
          live_game.cpp
          matchmaker.cpp
          moderation.cpp
          newsroom.cpp
          no_shows.cpp
          race_desk.cpp
          random.cpp
          reception.cpp
          recovery.cpp
          referee.cpp
          results.cpp
          room.cpp
          rooms.cpp
          roster.cpp
          round.cpp
          scoreboard.cpp
          sessions.cpp
          solo_games.cpp
          standings.cpp
          timers.cpp
  PUBLIC tilerace::records Boost::headers
  PRIVATE PkgConfig::sodium)
