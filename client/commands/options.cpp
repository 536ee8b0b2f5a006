#include "client/commands/options.hpp"

#include <algorithm>
#include <utility>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "client/commands/shell.hpp"
#include "client/model/room.hpp"
#include "client/system/console.hpp"
#include "client/text/invitation.hpp"
#include "client/text/local_time.hpp"
#include "client/text/typed.hpp"
#include "client/text/wording.hpp"

namespace tilerace::client {
namespace {

// Every value arrives as text and is judged here. That keeps the messages in one voice, and CLI11's
// templates to one instantiation.
using Take = std::function<void(const std::string&)>;

CLI::Option* add_value(CLI::App* app, const std::string& name, const std::string& type,
                       const std::string& about, const Take& take) {
  return app->add_option_function<std::string>(name, take, about)->type_name(type);
}

Take into(auto& text) {
  return [&text](const std::string& typed) { text = typed; };
}

template <Spelled Enum>
CLI::Option* add_word(CLI::App* app, const std::string& name, const std::string& about,
                      std::function<void(Enum)> take) {
  return add_value(app, name, "WORD", choices_of<Enum>() + about, [=](const std::string& typed) {
    const auto word = parse<Enum>(lower_case(typed));
    if (!word) throw CLI::ValidationError{name, "use " + choices_of<Enum>() + "."};
    take(*word);
  });
}

CLI::Option* add_number(CLI::App* app, const std::string& name, int least, int most,
                        const std::string& about, const std::function<void(int)>& take) {
  return add_value(app, name, "N", about, [=](const std::string& typed) {
    const auto number = parse_number(typed);
    if (!number || std::cmp_less(*number, least) || std::cmp_greater(*number, most)) {
      throw CLI::ValidationError{name, fmt::format("use a number from {} to {}.", least, most)};
    }
    take(static_cast<int>(*number));
  });
}

void add_length(CLI::App* app, const std::string& name, const std::string& about,
                std::optional<std::chrono::seconds>& length) {
  add_value(app, name, "TIME", about, [name, &length](const std::string& typed) {
    length = parse_duration(typed == "0" ? "0s" : typed);
    if (!length)
      throw CLI::ValidationError{name, fmt::format("give a unit, as in {}.", duration_forms)};
  });
}

Size size_in(const std::string& typed) {
  const auto size = parse_size(lower_case(typed));
  if (!size) throw CLI::ValidationError{"--size", "use ROWSxCOLS, from 2x2 to 8x8."};
  return *size;
}

class Parser {
 public:
  explicit Parser(Options defaults) : options_(std::move(defaults)) {
    app_.fallthrough()->require_subcommand(0, 1);
    app_.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    app_.set_version_flag("-V,--version", "tilerace " TILERACE_VERSION);
    app_.footer(
        options_.ssh
            ? "For the full screen with a subcommand, give ssh the option -t."
            : "--server, --name and --plain work before or after any subcommand. See tilerace(6).");
    add_shared_options();
    add_solo_commands();
    add_race_command();
    add_challenge_command();
    add_visiting_commands();
    add_tournament_command();
    add_tournament_lists();
    add_leaderboard_command();
    add_record_commands();
    add_history_commands();
    add_review_commands();
    add_report_command();
    add_account_commands();
    if (options_.ssh) refuse_options_for_own_computer();
  }

  // Takes argc and argv, or one line, which is split at spaces outside quotes.
  tl::expected<Options, int> parse(const auto&... command_line) {
    try {
      parse_words(command_line...);
      finish();
    } catch (const CLI::Success& help_or_version) {
      return tl::unexpected(app_.exit(help_or_version));
    } catch (const CLI::ParseError& mistake) {
      const std::string text = mistake.what();
      print_aside(fmt::format("tilerace: {}{} See {} --help.", text, text.ends_with('.') ? "" : ".",
                              options_.ssh ? "ssh HOST --" : "tilerace"));
      return tl::unexpected(exit_usage);
    }
    return options_;
  }

 private:
  // A code or a link by itself is short for joining it.
  void parse_words(const auto&... command_line) {
    try {
      app_.parse(command_line...);
    } catch (const CLI::ExtrasError&) {
      const std::vector<std::string> extra = app_.remaining();
      if (options_.command != Command::menu || extra.size() != 1 || !is_invitation(extra[0])) throw;
      options_.command = Command::join;
      options_.subject = extra[0];
    }
  }

  CLI::App* add_command(Command command, const std::string& name, const std::string& about,
                        CLI::App* parent = nullptr) {
    return (parent != nullptr ? parent : &app_)
        ->add_subcommand(name, about)
        ->preparse_callback([this, command](std::size_t /*left*/) { options_.command = command; });
  }

  CLI::Option* add_subject(CLI::App* command, const std::string& name, const std::string& about) {
    return add_value(command, name, "", about, into(options_.subject));
  }

  // It may be a sentence, pasted without quotes.
  CLI::Option* add_invitation(CLI::App* command, const std::string& if_absent) {
    constexpr int max_words = 200;
    return add_subject(command, "CODE", "Its code, or a link to it" + if_absent)
        ->expected(1, max_words)
        ->allow_extra_args()
        ->multi_option_policy(CLI::MultiOptionPolicy::Join);
  }

  bool on_command_line(const std::string& name) const {
    return std::ranges::count(app_.parse_order(), app_.get_option(name)) > 0;
  }

  void take_server(const std::string& source, const std::string& typed) {
    const auto address = proto::parse_address(typed);
    if (!address) throw CLI::ValidationError{source, address.error()};
    options_.server = *address;
  }

  void add_shared_options() {
    add_value(&app_, "-s,--server", "ADDRESS", "HOST[:PORT] or tls://HOST[:PORT]",
              [this](const std::string& typed) { take_server("--server", typed); })
        ->envname("TILERACE_SERVER");
    add_value(&app_, "-n,--name", "NAME", "Play as this player", into(options_.name));
    app_.add_flag("--plain", options_.plain, "Lines of text, for screen readers and pipes");
    add_value(&app_, "--ca", "FILE", "Trust this certificate for tls://", into(options_.ca_file))
        ->envname("TILERACE_CA");
    add_value(&app_, "--join-password", "TEXT", "That of a private server",
              into(options_.join_password))
        ->envname("TILERACE_JOIN_PASSWORD");
    app_.add_flag("--allow-unencrypted", options_.allow_unencrypted,
                  "Send passwords without TLS, and without asking");
  }

  void refuse_options_for_own_computer() {
    for (const char* name : {"--server", "--ca"}) {
      app_.get_option(name)->group("")->check([](const std::string& /*typed*/) {
        return std::string{"over SSH you play on this server only."};
      });
    }
    app_.get_option("--allow-unencrypted")->group("");
  }

  Variant& variant() { return options_.variant ? *options_.variant : options_.variant.emplace(); }

  void add_variant_options(CLI::App* command) {
    add_word<Rules>(command, "--rules", " (classic)",
                    [this](Rules rules) { variant().rules = rules; });
    add_value(command, "--size", "ROWSxCOLS", "From 2x2 to 8x8 (4x4)",
              [this](const std::string& typed) { variant().size = size_in(typed); });
  }

  void add_solo_commands() {
    CLI::App* solo = add_command(Command::solo, "solo", "Carry on with your game, or start one");
    add_variant_options(solo);
    solo->add_flag("--new", options_.new_game, "End an unfinished game, and start anew");
    add_command(Command::daily, "daily", "Play today's game: the same tiles for all, and one try");
  }

  void add_race_options(CLI::App* race) {
    proto::RaceSettings& settings = options_.race;
    add_word<proto::Mode>(race, "--mode", " (sprint)", [this](proto::Mode mode) { mode_ = mode; });
    add_number(race, "--target", 8, 1 << 30, "The tile that ends a sprint (512)", [&](int value) {
      settings.target = Tile::checked(value);
      if (!settings.target) throw CLI::ValidationError{"--target", "use a power of two."};
    });
    add_number(race, "--seconds", 1, 3600,
               "Of a timed race (300), or between a knockout's cuts (30)",
               [&](int seconds) { settings.seconds = std::chrono::seconds{seconds}; });
    add_variant_options(race);
    add_word<proto::Tiles>(race, "--tiles",
                           race == tournament_ ? " (same in a cup, otherwise own)" : " (same)",
                           [&](proto::Tiles tiles) { settings.tiles = tiles; });
    race->add_flag("--public", settings.is_public, "List it for anybody to join or watch");
  }

  void add_bells_option(CLI::App* command) {
    add_number(command, "--bells", 1, proto::max_seats - 1,
               "A knockout ends within this many cuts (5 minutes' worth; with 63, each drops one)",
               [this](int bells) { options_.race.bells = bells; });
  }

  void add_challenge_command() {
    CLI::App* challenge = add_command(Command::challenge, "challenge", "Ask a player to race you");
    add_subject(challenge, "PLAYER", "Somebody who is online")->required();
    add_word<proto::Pool>(challenge, "--rated", ": rate it, with this pool's settings",
                          [this](proto::Pool pool) { options_.rated_in = pool; });
    add_race_options(challenge);
    add_json_flag(add_command(Command::online, "online", "List who is online"));
  }

  void add_race_command() {
    CLI::App* race = add_command(Command::race, "race", "Open a room, and print the code to share");
    add_race_options(race);
    add_number(race, "--seats", proto::min_seats, proto::max_seats, "From 2 to 64 (2)",
               [this](int seats) { options_.race.seats = seats; });
    add_bells_option(race);
    race->add_flag_callback(
        "--not-racing", [this] { options_.racing = false; }, "Run the room without racing in it");
    add_word<Strength>(race, "--bot", " (medium): fill the other seats with bots",
                       [this](Strength strength) { options_.bot = strength; })
        ->expected(0, 1)
        ->default_str("medium");
  }

  void add_visiting_commands() {
    add_invitation(add_command(Command::join, "join", "Join a race or a tournament"), "")
        ->required();
    add_word<proto::Pool>(add_command(Command::quick, "quick", "Find a rival for a rated race"),
                          "POOL", " (sprint-512)",
                          [this](proto::Pool pool) { options_.pool = pool; });
    CLI::App* watch =
        add_command(Command::watch, "watch", "Watch a race, a tournament or a player");
    CLI::Option* code = add_invitation(watch, " (choose among the public ones)");
    add_value(watch, "--player", "NAME", "Follow this player", into(options_.watched_player))
        ->excludes(code);
    add_json_flag(add_command(Command::races, "races", "List the public races"));
    add_command(Command::demo, "demo", "Watch two bots race through the server");
  }

  void add_start_option(CLI::App* command) {
    add_value(command, "--starts-at", "TIME",
              fmt::format("In your zone: {} (when you start it)", time_forms),
              [this](const std::string& typed) {
                const auto start = parse_local_time(typed, wall_clock());
                if (!start) throw CLI::ValidationError{"--starts-at", start.error()};
                options_.tournament.settings.starts_at = *start;
              });
  }

  void add_tournament_command() {
    using Settings = proto::TournamentSettings;
    TournamentOptions& asked = options_.tournament;
    Settings& settings = asked.settings;
    tournament_ =
        add_command(Command::tournament, "tournament", "Run a cup, bracket, arena or marathon");
    const auto add_count = [this](const char* name, proto::Range range, const char* about,
                                  std::optional<int>& count) {
      add_number(tournament_, name, static_cast<int>(range.min), static_cast<int>(range.max), about,
                 [&count](int number) { count = number; });
    };
    add_word<proto::TournamentFormat>(tournament_, "FORMAT,--format", " (cup)",
                                      [&](auto format) { settings.format = format; });
    add_value(tournament_, "--title", "TEXT", "Up to 60 characters", into(settings.title));
    add_start_option(tournament_);
    add_count("--rounds", Settings::rounds_choice.range, "Of a cup (3)", settings.rounds);
    add_count("--first-to", Settings::first_to_choice.range, "Wins that take a bracket's match (1)",
              settings.first_to);
    add_length(tournament_, "--break", "Between the rounds of a cup or bracket (15s)",
               settings.break_time);
    add_length(tournament_, "--duration", "Of an arena (30m) or a marathon (1d)",
               settings.duration);
    add_count("--best", Settings::best_choice.range, "Games that count in a marathon (1)",
              settings.best);
    add_count("--attempts", Settings::attempts_range, "In a marathon (any number)",
              settings.attempts);
    add_race_options(tournament_);
    add_bells_option(tournament_);
    tournament_->add_flag("--rated", settings.rated,
                          "Rate a bracket or arena on a pool's settings");
    add_value(tournament_, "--series", "TEXT", "Yours with the same one add up to a season",
              into(settings.series));
    tournament_->add_flag("--play", asked.plays, "Enter it yourself");
    add_number(tournament_, "--bots", 0, 15, "House bots to add",
               [&](int bots) { asked.bots = bots; });
    add_count("--estimate", {0, max_entrants(proto::TournamentFormat::arena)},
              "Only say how long it would take with so many players", asked.estimate_for);
    add_json_flag(tournament_);
    add_tournament_subcommands();
  }

  CLI::App* add_command_with_code(Command which, const std::string& name,
                                  const std::string& about) {
    CLI::App* command = add_command(which, name, about, tournament_);
    add_subject(command, "CODE", "Its code, or a link to it")->required();
    if (which != Command::tournament_open) add_json_flag(command);
    return command;
  }

  void add_tournament_subcommands() {
    CLI::App* show = add_command_with_code(Command::tournament_show, "show", "Print its table");
    show->add_flag("--races", options_.tournament.races, "Print its finished races instead");
    add_offset_option(show);
    add_command_with_code(Command::tournament_open, "open", "Go back to it, without entering it");
    add_start_option(add_command_with_code(Command::tournament_again, "again", "Run it again"));

    std::vector<std::string>& words = options_.tournament.control;
    const Take add_to_words = [&words](const std::string& typed) { words.push_back(typed); };
    const auto add_control = [&](const std::string& verb, const std::string& about) {
      return add_command_with_code(Command::tournament_control, verb, about)
          ->callback([&words, verb] { words.insert(words.begin(), verb); });
    };
    add_control("start", "Start it now");
    add_control("pause", "Let no new race begin");
    add_control("resume", "End a pause or a break");
    add_value(add_control("bot", "Add a house bot"), "STRENGTH", "",
              choices_of<Strength>() + " (medium)", add_to_words);
    add_value(add_control("remove", "Remove a player"), "PLAYER", "", "Whom", add_to_words)
        ->required();
    add_value(add_control("readmit", "Readmit a player"), "PLAYER", "", "Whom", add_to_words)
        ->required();
    CLI::App* decide = add_control("decide", "Give a bracket's match to one side");
    add_value(decide, "MATCH", "", "Its number, as `show` lists it", add_to_words)->required();
    add_value(decide, "PLAYER", "", "The winner", add_to_words)->required();
    add_control("end", "End it early, with the table as it stands");
    add_control("cancel", "End it with no winner");
  }

  void add_offset_option(CLI::App* command) {
    add_number(command, "--offset", 0, INT32_MAX, "Rows to skip",
               [this](int rows) { options_.tournament.offset = rows; });
  }

  void add_tournament_lists() {
    CLI::App* list =
        add_command(Command::tournaments, "tournaments", "List the public tournaments");
    list->add_flag("--mine", options_.tournament.mine, "Those that you have organised or entered")
        ->excludes(
            list->add_flag("--finished", options_.tournament.finished, "Those that are over"));
    CLI::App* series =
        add_command(Command::series, "series", "Print a series' table for the season");
    add_subject(series, "SERIES", "Its name")->required();
    add_value(series, "--organiser", "NAME", "Whose (your own)", into(options_.second_subject));
    for (CLI::App* command : {list, series}) {
      add_offset_option(command);
      add_json_flag(command);
    }
  }

  void add_json_flag(CLI::App* command) {
    command->add_flag("--json", options_.json, "Print JSON");
  }

  void add_leaderboard_command() {
    CLI::App* command = add_command(Command::leaderboard, "leaderboard", "Print a leaderboard");
    proto::GetLeaderboard& page = options_.page;
    page.board = main_board;
    add_value(command, "BOARD", "",
              "score-RULES-SIZE, time-RULES-SIZE-TILE, wins, rating-POOL, daily or "
              "daily-YYYY-MM-DD (score-classic-4x4)",
              [&](const std::string& typed) { page.board = lower_case(typed); });
    add_value(command, "--period", "PERIOD", std::string{proto::period_forms} + " (all)",
              [&](std::string typed) {
                typed = lower_case(typed);
                if (const auto week = typed.find("-w"); week != std::string::npos)
                  typed[week + 1] = 'W';
                const auto named = proto::parse_period(typed);
                if (!named)
                  throw CLI::ValidationError{"--period",
                                             fmt::format("use {}.", proto::period_forms)};
                page.period = named->period;
                page.start = named->start;
              });
    add_number(command, "--limit", 1, proto::max_page_rows, "Rows to show (10)",
               [&](int rows) { page.limit = rows; });
    add_number(command, "--offset", 0, INT32_MAX, "Rows to skip",
               [&](int rows) { page.offset = rows; });
    add_value(command, "--around", "NAME", "Centre the page on this player", into(page.around));
    command->add_flag("--bots", page.bots, "Rank bots, not people");
    command->add_flag("--live", page.subscribe, "Stay, and show each change");
    command->add_flag("--list", options_.list_boards, "Print the names of those in use");
    add_json_flag(command);
  }

  void add_record_commands() {
    CLI::App* profile = add_command(Command::profile, "profile", "Print bests, ratings and games");
    add_subject(profile, "PLAYER", "Whose (your own)");
    add_json_flag(profile);
    CLI::App* replay = add_command(Command::replay, "replay", "Play a finished game back");
    add_subject(replay, "GAME", "Its id, or a saved file")->required();
    add_value(replay, "--save", "FILE", "Save it instead; - is standard output",
              into(options_.save_as));
    CLI::App* verify = add_command(Command::verify, "verify", "Check a saved replay");
    add_subject(verify, "FILE", "The replay")->required();
    verify->add_flag("--online", options_.verify_online, "Also check that the server signed it");
  }

  CLI::App* add_filtered_command(Command which, const std::string& name, const std::string& about) {
    CLI::App* command = add_command(which, name, about);
    proto::GameFilter& filter = options_.games.filter;
    add_subject(command, "PLAYER", "Whose (your own)");
    add_word<proto::GameKind>(command, "--kind", "", [&](auto kind) { filter.kind = kind; });
    add_word<Rules>(command, "--rules", "", [&](Rules rules) { filter.rules = rules; });
    add_value(command, "--size", "ROWSxCOLS", "Only games of this size",
              [&](const std::string& typed) { filter.size = size_in(typed); });
    add_json_flag(command);
    return command;
  }

  void add_history_commands() {
    proto::GetGames& page = options_.games;
    const auto add_limit = [&](CLI::App* command) {
      add_number(command, "--limit", 1, proto::max_page_rows, "Rows to show (20)",
                 [&](int rows) { page.limit = rows; });
    };
    CLI::App* games = add_filtered_command(Command::games, "games", "List a player's games");
    add_word<proto::GameOrder>(games, "--sort", " (recent)", [&](auto sort) { page.sort = sort; });
    add_value(games, "--opponent", "NAME", "Only races against this player", into(page.opponent));
    add_value(games, "--cursor", "TEXT", "Go on from the page before", into(page.cursor));
    add_limit(games);
    add_filtered_command(Command::stats, "stats", "Print a player's totals and trend");

    CLI::App* result =
        add_command(Command::result, "result", "Show how a race ended, and replay it");
    add_subject(result, "RACE", "Its id")->required();
    add_json_flag(result);
    CLI::App* players = add_command(Command::players, "players", "Find players by part of a name");
    add_subject(players, "TEXT", "In any case, with or without accents")->required();
    add_limit(players);
    add_json_flag(players);
  }

  void add_review_commands() {
    const std::string game = "An id, a saved replay or a 2048verse .vrs; - is standard input";
    CLI::App* review =
        add_command(Command::review, "review", "Find a game's mistakes, and practise");
    add_subject(review, "GAME", game)->required();
    add_json_flag(review);
    CLI::App* compare =
        add_command(Command::compare, "compare", "Compare two games, split by split");
    add_subject(compare, "GAME", game)->required();
    add_value(compare, "OTHER", "", "The same", into(options_.second_subject))->required();
  }

  void add_report_command() {
    CLI::App* command =
        add_command(Command::report, "report", "Ask the moderators to look at a player or a game");
    proto::Report& report = options_.report;
    CLI::Option* player = add_value(command, "PLAYER", "", "Whom", into(report.name));
    add_value(command, "--game", "ID", "A finished game, in place of a player", into(report.game))
        ->excludes(player);
    add_value(command, "--reason", "TEXT", "What is wrong (asked for if left out)",
              into(report.reason));
  }

  void add_account_commands() {
    CLI::App* account = add_command(Command::account_show, "account", "Look after your account");
    add_command(Command::account_password, "password", "Set or change your password", account);
    add_subject(add_command(Command::account_login, "login", "Sign in with a password", account),
                "PLAYER", "As whom");
    add_command(Command::account_logout, "logout", "Sign out on this computer", account);
    add_subject(add_command(Command::account_export, "export", "Print your data as JSON", account),
                "FILE", "Save it here instead");
    add_command(Command::account_delete, "delete", "Delete your account for good", account);
  }

  void finish() {
    options_.server_is_default = !on_command_line("--server") && !options_.ssh;
    options_.join_password_is_default = !on_command_line("--join-password");
    proto::RaceSettings& race = options_.race;
    race.mode = mode_.value_or(race.seconds ? proto::Mode::timed : proto::Mode::sprint);
    if (race.mode == proto::Mode::sprint ? race.seconds.has_value() : race.target.has_value()) {
      throw CLI::ValidationError{"--target is for a sprint, and --seconds for the other modes."};
    }
    race.variant = options_.variant.value_or(Variant{});
    race = proto::completed(race);
    // Unless it would then run for longer, a knockout is left to drop one at a time.
    const proto::RaceSettings paced = with_usual_bells(race);
    if (!race.bells && paced.bells < race.seats - 1) race = paced;
    if (options_.bot && !options_.racing) {
      throw CLI::ValidationError{"Bots do not race alone: leave out --bot or --not-racing."};
    }
    if (options_.command == Command::tournament) finish_tournament();
  }

  void finish_tournament() {
    TournamentOptions& asked = options_.tournament;
    proto::TournamentSettings& settings = asked.settings;
    const proto::RaceSettings& race = options_.race;
    asked.is_bare = tournament_->parse_order().empty();
    if (asked.estimate_for) options_.command = Command::tournament_estimate;
    settings.mode = race.mode;
    settings.target = race.target;
    settings.seconds = race.seconds;
    settings.variant = race.variant;
    settings.bells = race.bells;
    if (!race.bells && settings.format == proto::TournamentFormat::cup)
      settings.bells = with_usual_bells(race).bells;
    if (tournament_->count("--tiles") > 0) settings.tiles = race.tiles;
    settings.is_public = race.is_public;
    settings = with_defaults(settings);

    const auto check = [&](bool is_used, std::initializer_list<const char*> names) {
      for (const char* name : names) {
        if (is_used || tournament_->count(name) == 0) continue;
        throw CLI::ValidationError{
            name, fmt::format("the {} format has no such setting.", spell(settings.format))};
      }
    };
    check(settings.rounds.has_value(), {"--rounds"});
    check(settings.first_to.has_value(), {"--first-to"});
    check(settings.break_time.has_value(), {"--break"});
    check(settings.duration.has_value(), {"--duration"});
    check(settings.best.has_value(), {"--best", "--attempts"});
    check(settings.mode.has_value(),
          {"--mode", "--target", "--seconds", "--bells", "--tiles", "--bots"});
  }

  CLI::App app_{"2048, head to head. Alone it opens the menu, and with a code or a link it joins.",
                "tilerace"};
  CLI::App* tournament_ = nullptr;
  Options options_;
  std::optional<proto::Mode> mode_;
};

}  // namespace

tl::expected<Options, int> parse_options(int argc, const char* const* argv) {
  return Parser{Options{}}.parse(argc, argv);
}

tl::expected<Options, int> parse_ssh_command(const std::string& command, SshVisit visit) {
  // Advice such as "run: tilerace account login" then works after the host, as it stands.
  const bool names_program = (command + ' ').starts_with("tilerace ");
  const proto::Address server = visit.server;
  return Parser{{.server = server, .allow_unencrypted = true, .ssh = std::move(visit)}}.parse(
      command, names_program);
}

}  // namespace tilerace::client
