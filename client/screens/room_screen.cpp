// A room from lobby to rematch, for a racer or a watcher.
#include <fmt/format.h>

#include "client/screens/history/history_screens.hpp"
#include "client/screens/review/review_screens.hpp"
#include "client/screens/room_roster.hpp"
#include "client/text/room_text.hpp"
#include "client/text/tables.hpp"
#include "client/text/tournaments/tournament_text.hpp"
#include "client/text/wording.hpp"
#include "client/view/race_view.hpp"

namespace tilerace::client {
namespace {

class RoomScreen final : public Screen {
 public:
  using Screen::Screen;

  std::string title() const override {
    const proto::Race& race = room().race();
    if (const auto* tournament = model().tournaments().find(race.code)) {
      const bool rounds = has_rounds(tournament->settings.format);
      return short_title(tournament->settings) +
             (rounds ? ": " + match_name(*tournament, race) : "");
    }
    return fmt::format("{} {}{}{}", room().seated() ? "Race" : "Watching", race.code,
                       race.pool ? ", rated" : "",
                       race.round > 1 ? fmt::format(", round {}", race.round) : "");
  }

  HelpTopics help() override {
    HelpTopics topics = playing_help(scheme());
    topics.emplace_back("This race", how_to_win(room().race().settings));
    if (in_tournament()) {
      topics.emplace_back("Tournament",
                          "Make your first move within 30 s, or you lose the race. After its "
                          "result you are taken back to the table.");
    } else if (shows_roster()) {
      topics.emplace_back("The room",
                          "Friends join by its code, link or QR code. The race starts when the "
                          "seats fill, or when the host starts it.");
    } else if (room().result()) {
      topics.emplace_back("Results",
                          "Choose a racer with the arrows for their replay or review. A rematch "
                          "starts when everybody has asked for it.");
    }
    return topics;
  }

  std::vector<Hint> hints() const override {
    std::vector<Hint> hints;
    if (room().racing()) hints = {{"←↑↓→", "move"}};
    if (model().can_move()) hints.push_back({"r", "resign", U'r'});
    if (can_rematch()) hints.push_back({"r", "rematch", U'r'});
    if (shows_roster()) {
      std::ranges::copy(roster_.hints(), std::back_inserter(hints));
      if (room().result()) hints.push_back({"m", "results", U'm'});
    } else if (room().result()) {
      if (in_tournament()) hints.push_back({"Enter", "tournament", key::enter});
      if (can_start_early()) hints.push_back({"Enter", "start without the rest", key::enter});
      if (can_queue()) hints.push_back({"n", "new rival", U'n'});
      if (has_roster()) hints.push_back({"m", "room", U'm'});
      if (room().has_final_boards()) {
        hints.push_back({"Tab", boards_shown_ ? "results" : "boards", key::tab});
      }
      hints.push_back({"v", "replay", U'v'});
      hints.push_back(review_hint());
      hints.push_back({"g", "all games", U'g'});
      if (!in_tournament()) hints.push_back({"c", "challenge", U'c'});
    }
    hints.push_back({"q", "quit", U'q'});
    return hints;
  }

  void enter() override {
    if (!room().result()) model().fetch_result();
  }

  bool notify(const Event& event) override {
    if (event.as<proto::GameState>() && model().can_move()) ui().ring();
    if (event.as<proto::RaceOver>() && room().result()) {
      boards_shown_ = roster_shown_ = false;
      cursor_.move_to(own_row().value_or(0));
      // A question about the race that has just ended needs no answer.
      ui().dismiss();
    }
    // The screen says that the room has closed, and its code was not mistyped.
    return event.refuses<proto::WatchRace>() != nullptr && room().closed();
  }

  bool press(Key pressed) override {
    const auto direction = direction_of(pressed, scheme());
    if (pressed == key::escape || (pressed == U'q' && !direction)) {
      ask_to_leave(pressed == U'q');
    } else if (direction && room().under_way()) {
      model().move(*direction);
    } else if (pressed == U'r' && model().can_move()) {
      ui().ask(confirmation(
          "Resign?", "You come last, and stay to see the end.", "resign",
          [this, id = model().game()->state().game] { ui().send(proto::Resign{id}); }));
    } else if (pressed == U'r' && can_rematch()) {
      ui().send(proto::Rematch{});
    } else if (pressed == key::enter && in_tournament() && room().result()) {
      ui().leave_room();
    } else if (pressed == U'm' && has_roster()) {
      roster_shown_ = !roster_shown_;
    } else if (shows_roster()) {
      return roster_.press(pressed);
    } else if (!cursor_.press(pressed, scheme(), rows())) {
      return room().result() && press_in_results(pressed);
    }
    return true;
  }

  void draw(Frame& frame, Rect body) override {
    if (shows_roster()) return roster_.draw(frame, body);
    if (room().result() && !boards_shown_) return draw_results(frame, body);
    if (room().closed() && !room().result())
      return draw_note(frame, body, in_tournament() ? "…" : "This room has closed.");
    if (room().race().state == proto::RaceState::countdown) return draw_countdown(frame, body);

    const LiveGame* game = model().game() && room().seated() ? &*model().game() : nullptr;
    // If it ended during a drop, the room has a later board than our own.
    if (game != nullptr && !game->attached() && !room().racing()) game = nullptr;
    draw_race(frame, body, room(), game);
    frame.canvas.write(body.row(body.height), remark(game), frame.theme.accent, Align::center);
  }

 private:
  const Room& room() const { return *model().room(); }
  bool in_lobby() const {
    return !room().closed() && room().race().state == proto::RaceState::lobby;
  }
  bool in_tournament() const { return room().race().tournament.has_value(); }
  bool can_queue() const { return room().seated() && room().race().pool && !in_tournament(); }
  bool has_roster() const {
    return room().result() && !room().closed() && !room().race().pool && !in_tournament();
  }
  bool shows_roster() const { return in_lobby() || (roster_shown_ && has_roster()); }
  bool can_rematch() const {
    const auto* own = room().own_player();
    return room().result() && own != nullptr && !own->ready && !own->spectator &&
           !room().closed() && !in_tournament();
  }
  bool can_start_early() const {
    const auto& players = room().race().players;
    return has_roster() && room().may_start() && players.size() > 2 &&
           std::ranges::any_of(players, &proto::RacePlayer::ready);
  }
  std::size_t rows() const { return room().result() ? room().result()->standings.size() : 0; }
  std::optional<std::size_t> own_row() const {
    const auto* own = room().own_standing();
    if (own == nullptr) return std::nullopt;
    return own - room().result()->standings.data();
  }

  bool press_in_results(Key pressed) {
    if (pressed == key::enter && can_start_early()) ui().send(proto::StartRace{});
    if (pressed == U'c' && rows() > 0 && !in_tournament()) {
      const std::string& name = room().result()->standings[cursor_.row(rows())].name;
      name == model().name() ? ui().say("Choose another player with the arrows first.")
                             : ui().open(challenge_form(ui(), name));
    }
    if (pressed == key::tab && room().has_final_boards()) boards_shown_ = !boards_shown_;
    if ((pressed == U'v' || pressed == review_key) && rows() > 0) {
      const std::string& game = room().result()->standings[cursor_.row(rows())].game;
      ui().open(pressed == review_key ? review_screen(ui(), game) : replay_screen(ui(), game));
    }
    if (pressed == U'g' && room().result()->race) {
      ui().open(result_screen(ui(), *room().result()->race));
    }
    if (pressed == U'n' && can_queue()) {
      ui().send(proto::Queue{*room().race().pool});
    }
    return false;
  }

  void ask_to_leave(bool and_quit) {
    const auto leave = [this, and_quit] {
      ui().leave_room();
      if (and_quit) ui().quit();
    };
    if (!room().racing()) {
      const char* const outcome =
          in_tournament() ? "You stay in the tournament, but miss its races until you are back."
                          : "You leave this room.";
      return and_quit && room().seated() ? ui().ask_to_quit(outcome, leave) : leave();
    }
    const std::string cost = room().race().pool
                                 ? "After a move, that is a loss, and lowers your rating."
                                 : "You come last.";
    and_quit ? ui().ask_to_quit("You leave the race. " + cost, leave)
             : ui().ask(confirmation("Leave the race?", cost, "leave", leave));
  }

  std::string remark(const LiveGame* game) const {
    if (room().result()) return headline(*room().result());
    if (room().race().state == proto::RaceState::paused) {
      return "Paused: the server has restarted, and waits for the racers to come back.";
    }
    if (room().race().state == proto::RaceState::over) return "Saving the result…";
    if (room().seated() && !room().entered()) return "You sit this race out, and keep your seat.";
    if (game == nullptr) return {};
    if (!game->result()) {
      constexpr std::chrono::seconds time_before_warning{10};
      const bool is_late = in_tournament() && game->state().moves == 0 &&
                           room().elapsed(model().now()) >= time_before_warning;
      return is_late ? "Make a move soon, or you lose this race." : "";
    }
    if (game->result()->reason == proto::Reason::abandoned)
      return "You were away or idle too long, and are out of this race.";
    return fmt::format("{} The others are still racing.", describe(game->result()->reason));
  }

  void draw_countdown(Frame& frame, Rect body) {
    const Millis left = room().starts_in(frame.now);
    const auto seconds =
        std::max<std::int64_t>(std::chrono::ceil<std::chrono::seconds>(left).count(), 1);
    if (std::exchange(counted_, seconds) != seconds && room().seated()) ui().ring();
    frame.redraw_as_falls(left);

    std::string names;
    int racers = 0;
    for (const proto::RacePlayer& player : room().race().players) {
      if (player.sits_out) continue;
      ++racers;
      names += (names.empty() ? "" : "  vs  ") + player.name;
      if (player.rating) names += fmt::format(" ({})", *player.rating);
    }
    if (width_of(names) > body.width) names = counted(racers, "racer");
    const Rect area = body.middle(body.width, big_number_height + 6);
    frame.canvas.write(area, describe(room().race().settings), frame.theme.accent, Align::center);
    draw_big_number(frame, area, seconds);
    frame.canvas.write(area.row(area.height - 1), names, frame.theme.strong, Align::center);
  }

  void draw_results(Frame& frame, Rect body) const {
    const Theme& theme = frame.theme;
    const proto::RaceOver& over = *room().result();
    const proto::Standing* own = room().own_standing();
    const bool won = own != nullptr && own->place == 1 && !over.is_void;
    Rect area = body.middle(body.width, (won ? 13 : 10) + static_cast<int>(rows()));
    if (won) {
      draw_tiles_spelling(frame, area, "WINNER");
      area = area.below(spelling_height);
    }
    frame.canvas.write(area, headline(over), won ? theme.good : theme.accent, Align::center);
    // A racer is told their own reason, whichever row a last mashed key has chosen.
    const std::size_t chosen = cursor_.row(rows());
    if (rows() > 0) {
      const proto::Standing& told = own != nullptr ? *own : over.standings[chosen];
      frame.canvas.paragraph({area.x, area.y + 1, area.width, 2},
                             (own != nullptr ? "" : told.name + ": ") + told.summary, theme.text,
                             Align::center);
    }

    Rect list = area.below(3);
    list.height -= 5;
    const Rect table = draw_table(
        frame, list, standings_table(over, room().race(), GameIds::hidden), {chosen, own_row()});
    const Rect rest = area.below(table.bottom() - area.y + 1);
    frame.canvas.write(rest.row(0), describe_in_full(room().race().settings), theme.muted,
                       Align::center);
    if (const auto verdict = model().verdict(); verdict && verdict->fair) {
      frame.canvas.write(rest.row(1), describe(*verdict), theme.muted, Align::center);
    }
    if (in_tournament()) return;
    frame.canvas.write(rest.row(2), room().closed() ? "The room has closed." : readiness(room()),
                       theme.accent, Align::center);
    if (can_rematch()) draw_button(frame, rest.row(3).middle(21, 1), "Rematch", U'r');
  }

  RoomRoster roster_{ui()};
  Cursor cursor_;
  bool boards_shown_ = false;
  bool roster_shown_ = false;
  std::int64_t counted_ = 0;
};

}  // namespace

AnyScreen room_screen(Ui& ui) {
  return std::make_unique<RoomScreen>(ui);
}

}  // namespace tilerace::client
