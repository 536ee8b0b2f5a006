#include "client/screens/ui.hpp"

#include <fmt/format.h>

#include "client/screens/screens.hpp"
#include "client/screens/tournaments/tournament_screens.hpp"
#include "client/text/room_text.hpp"
#include "client/text/tournaments/tournament_text.hpp"
#include "client/text/wording.hpp"

namespace tilerace::client {

Model& Screen::model() const {
  return ui_.model();
}

KeyScheme Screen::scheme() const {
  return ui_.settings().keys;
}

Ui::Ui(Model& model, Surroundings surroundings)
    : model_(model), surroundings_(std::move(surroundings)) {
  open(main_menu(*this));
  if (model_.waiting()) open(queue_screen(*this));
  follow_model(nullptr);
}

Ui::~Ui() = default;

void Ui::press(Key pressed) {
  const bool moves = direction_of(pressed, settings().keys).has_value();
  if ((too_small_ && moves) || repeats_request(pressed)) return;
  last_press_ = {pressed, model_.now()};
  if (dialog_) {
    answer(pressed);
    return;
  }
  Screen& screen = *screens_.back();
  const proto::Challenged* challenge = model_.others().challenge();
  const bool typing = is_typing();
  if (pressed == challenge_key && challenge != nullptr && !typing) {
    return ask(challenge_dialog(*this, *challenge));
  }
  if (screen.field() == nullptr) pressed = as_command(pressed);
  if (pressed == help_key && !typing) return toggle_help();
  if (screen.press(pressed) || moves) return;
  if (pressed == key::escape) back();
  if (pressed != U'q') return;
  screen.is_played_on()
      ? ask_to_quit("An unfinished solo or daily game is kept.", [this] { quit(); })
      : quit();
}

bool Ui::is_typing() const {
  const TextField* field = screens_.back()->field();
  return field != nullptr && !field->text().empty();
}

void Ui::toggle_help() {
  Screen& screen = *screens_.back();
  if (screen.is_help()) return back();
  if (!look_only_)
    open(help_screen(*this, "Help: " + screen.title(), screen.help(), screen.hints()));
}

bool Ui::repeats_request(Key pressed) const {
  return pressed == last_press_.key && last_press_.sent_request &&
         (model_.now() < last_press_.at + double_press_time || !model_.session().all_answered());
}

void Ui::answer(Key pressed) {
  const auto choice = std::ranges::find(dialog_->choices, as_command(pressed),
                                        [](const Choice& offered) { return offered.hint.key; });
  if (choice == dialog_->choices.end()) {
    if (dialog_->field) dialog_->field->press(pressed);
    return;
  }
  const auto act = choice->act;
  const std::string typed = dialog_->field ? dialog_->field->text() : "";
  // The second half of a double Enter would answer the next question with nothing.
  if (dialog_->field && typed.empty() && pressed == key::enter) return;
  dialog_.reset();
  ++view_;
  if (act) act(typed);
}

void Ui::click(int x, int y) {
  // The second half of a double click must not fall on what the first has just brought up.
  if (last_click_.place.contains(x, y) && last_click_.view != view_ &&
      model_.now() < last_click_.at + double_press_time) {
    return;
  }
  last_click_ = {{x, y, 1, 1}, model_.now(), view_};
  // What was drawn last lies on top.
  Key hit = key::none;
  for (const Hotspot& spot : hotspots_) {
    if (spot.area.contains(x, y)) hit = spot.key;
  }
  if (hit != key::none) press(hit);
}

void Ui::paste(std::u32string_view text) {
  TextField* field = screens_.back()->field();
  if (dialog_) field = dialog_->field ? &*dialog_->field : nullptr;
  if (field == nullptr) return;
  last_press_ = {};
  if (!field->paste(text)) {
    complain(fmt::format("That is too long to paste: a field holds {}.",
                         counted(TextField::max_characters, "character")));
  }
}

void Ui::notify(const Event& event) {
  follow_model(&event);
  if (screens_.back()->notify(event)) return;

  if (event.signs_out()) {
    // After a drop, the server knows only that the token is not one of its own.
    const std::string why = event.request
                                ? "The password may have been changed, or the account deleted."
                                : event.as<proto::Error>()->message;
    back_to_menu();
    open(sign_in_screen(*this, "This computer has been signed out. " + why));
  } else if (const auto* error = event.as<proto::Error>()) {
    model_.session().connection() == Connection::stopped ? offer_to_reconnect()
                                                         : complain(describe(*error));
  } else if (event.grants<proto::Report>()) {
    say(std::string{report_sent});
  } else if (const auto* notice = event.as<proto::Notice>()) {
    remark(notice->message, notice->code == proto::NoticeCode::store_failing);
  } else if (const auto* over = event.as<proto::RaceOver>()) {
    if (!model_.room() || model_.room()->race().code != over->code) {
      say(fmt::format("{} is over. {} {}", over->tournament ? "Your race" : "Race " + over->code,
                      headline(*over), rating_news(*over)));
    }
  } else if (event.as<proto::Challenged>()) {
    ring();
  } else if (const auto* news = event.as<proto::TournamentYou>()) {
    tell_of_tournament(*news);
  }
}

// What will not lead to a race, and so has no reminder.
void Ui::tell_of_tournament(const proto::TournamentYou& news) {
  const proto::Tournament* tournament = model_.tournaments().find(news.code);
  if (tournament == nullptr || takes_part(*tournament)) return;
  if (!screens_.back()->shows_tournament(news.code)) {
    say(fmt::format("{}: {}", tournament->settings.title, news.you.message));
  }
}

// The server can seat and unseat the player whatever they are looking at.
void Ui::follow_model(const Event* event) {
  const auto* race = event != nullptr ? event->as<proto::Race>() : nullptr;
  const auto& room = model_.room();
  if (room && (!room_depth_ || room->race().tournament != room_tournament_)) {
    unwind_to(1);
    open(room_screen(*this));
    room_depth_ = screens_.size();
    room_tournament_ = room->race().tournament;
  } else if (!room && room_depth_) {
    close_room_screen();
    if (model_.waiting()) open(queue_screen(*this));
  } else if (race != nullptr && room_depth_ &&
             (race->state == proto::RaceState::countdown ||
              (race->state == proto::RaceState::lobby && event->request))) {
    unwind_to(*room_depth_);
  }

  const bool has_result = room && room_tournament_ && room->result();
  back_to_tournament_ =
      has_result ? std::min(back_to_tournament_, model_.now() + tournament_result_time) : never;
  // They may be looking away after a long wait, so this rings whatever the setting is.
  if (race != nullptr && race->tournament && race->state == proto::RaceState::countdown)
    bell_ = true;
}

void Ui::close_room_screen() {
  back_to_menu();
  back_to_tournament_ = never;
  if (const auto code = std::exchange(room_tournament_, {})) open(tournament_screen(*this, *code));
}

void Ui::leave_room() {
  model_.leave_room();
  close_room_screen();
}

void Ui::offer_to_reconnect() {
  ask({"Disconnected",
       model_.session().problem(),
       {{{"r", "connect again", U'r'}, [this](const std::string&) { model_.reconnect(); }},
        {{"q", "quit", U'q'}, [this](const std::string&) { quit(); }},
        {{"Esc", "close", key::escape}}}});
}

void Ui::ask(Dialog dialog) {
  std::erase_if(dialog.choices, [this](const Choice& choice) {
    return direction_of(choice.hint.key, settings().keys).has_value();
  });
  dialog_ = std::move(dialog);
  ++view_;
}

void Ui::ask_to_quit(std::string text, std::function<void()> leave) {
  Dialog dialog = confirmation("Quit?", std::move(text), "quit", std::move(leave));
  dialog.choices.push_back({{"Tab", "move with ZQSD (AZERTY)", key::tab}, [this](const auto&) {
                              Settings azerty = settings();
                              azerty.keys = KeyScheme::zqsd;
                              change_settings(azerty);
                            }});
  ask(std::move(dialog));
}

void Ui::quit_for(RaceElsewhere race) {
  race_elsewhere_ = std::move(race);
  quit();
}

void Ui::open(std::unique_ptr<Screen> screen) {
  dialog_.reset();
  ++view_;
  screens_.push_back(std::move(screen));
  screens_.back()->enter();
}

void Ui::open_alone(std::unique_ptr<Screen> screen) {
  open(std::move(screen));
  alone_ = true;
}

void Ui::unwind_to(std::size_t depth) {
  dialog_.reset();
  ++view_;
  for (; screens_.size() > depth; screens_.pop_back())
    closed_.push_back(std::move(screens_.back()));
  if (room_depth_ > depth) room_depth_.reset();
}

void Ui::back() {
  if (alone_ && screens_.size() == 2) quit();
  if (screens_.size() == 1) return;
  unwind_to(screens_.size() - 1);
  screens_.back()->enter();
}

void Ui::replace(std::unique_ptr<Screen> screen) {
  unwind_to(screens_.size() - 1);
  open(std::move(screen));
}

void Ui::back_to_menu() {
  unwind_to(1);
  screens_.back()->enter();
}

void Ui::before_sending_password(std::function<void()> act) {
  if (surroundings_.allow_unencrypted || !is_exposed(surroundings_.server)) {
    act();
    return;
  }
  ask(confirmation("Send the password unencrypted?",
                   fmt::format("Anybody between you and {} could read it. Its host may offer a "
                               "tls:// address.",
                               to_string(surroundings_.server)),
                   "send it", std::move(act)));
}

bool Ui::online() {
  if (model_.session().connection() == Connection::stopped) {
    offer_to_reconnect();
  } else if (!model_.session().responsive()) {
    complain("Not connected. Try again when the server is back.");
  }
  return model_.session().responsive();
}

bool Ui::begin_request() {
  last_press_.sent_request = online();
  return last_press_.sent_request;
}

void Ui::save(const std::string& file_name, std::string_view bytes) {
  const Outcome saved = create_file(surroundings_.save_folder / file_name, bytes);
  saved ? say("Saved as " + file_name) : complain(saved.error());
}

void Ui::change_settings(const Settings& settings) {
  surroundings_.settings = settings;
  if (const Outcome saved = save_settings(surroundings_.settings_file, settings); !saved) {
    ask({"Changed, but not saved", saved.error(), {{{"Esc", "close", key::escape}}}});
  }
}

void Ui::remark(std::string text, bool bad) {
  remark_ = {std::move(text), bad, model_.now() + remark_time};
}

Frame Ui::draw(int width, int height) {
  if (model_.now() >= back_to_tournament_ && room_depth_ == screens_.size() && !dialog_)
    leave_room();
  closed_.clear();
  const Theme theme = make_theme(settings().theme, surroundings_.display);
  Frame frame{.canvas = {width, height, theme.page, surroundings_.display.unicode},
              .theme = theme,
              .now = model_.now(),
              .effects = settings().effects};
  if (frame.now < back_to_tournament_) frame.redraw_by(back_to_tournament_);
  const Rect all = frame.canvas.area();
  too_small_ = width < min_width || height < min_height;
  if (too_small_) {
    draw_note(frame, all,
              fmt::format("This window is too small. Tilerace needs {}x{}, and has {}x{}.",
                          min_width, min_height, width, height));
  } else {
    const Rect body{1, 1, width - 2, height - 3};
    draw_header(frame, all.row(0));
    screens_.back()->draw(frame, body);
    frame.canvas.fill(all.row(height - 1), theme.panel);
    if (!dialog_) draw_footer(frame, all.row(height - 1).inset(1, 0));
    if (dialog_) dialog_->draw(frame, body);
    draw_status(frame, all.row(height - 2).inset(1, 0));
  }
  hotspots_ = frame.hotspots;
  return frame;
}

}  // namespace tilerace::client
