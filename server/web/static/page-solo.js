// A solo game, or the daily game.

import { ask, complain } from "./dialog.js";
import { fill, h } from "./dom.js";
import { valuesOf, variantFields } from "./forms.js";
import { GameView } from "./game-view.js";
import { gauges } from "./gauges.js";
import { actions, button, card, heading, hint, linkButton, tile } from "./parts.js";
import { connectPlayer, unlessRacing } from "./player-session.js";
import { messageOf, refused } from "./refusal.js";
import { saved } from "./saved.js";
import { whenOnline } from "./session.js";
import { href, navigate, replayHref, setTitle } from "./site.js";
import { soundButton, sounds } from "./sound.js";
import { Stopwatch } from "./stopwatch.js";
import * as words from "./words.js";

/** @typedef {import("./site.js").Page} Page */

/** @param {Page} page */
export async function show(page) {
  const connection = await connectPlayer(page);
  if (connection) new SoloPage(page, connection);
}

class SoloPage {
  #page;
  #connection;
  #daily;
  #game;
  #clock;
  #score = h("span");
  #best = h("span");
  #moves = h("span");
  #subtitle = h("span");
  #splits = h("ol", { class: "splits", "aria-label": "Split times" });
  /** The game that the player chose to replace, whose end is no news. */
  #abandoned = "";
  /** A cluster that has lost the game's node pushes the game when it has it back. */
  #outOfReach = false;

  /** @param {Page} page @param {import("./connection.js").Connection} connection */
  constructor(page, connection) {
    this.#page = page;
    this.#connection = connection;
    this.#daily = page.subject === "daily";
    this.#clock = new Stopwatch(page.signal);
    this.#game = new GameView(connection, page.signal);
    this.#game.onChange = (state, before) => this.#update(state, before);
    this.#game.clear("4x4");
    this.#layOut();

    /** @param {Wire.Welcome} welcome */
    const enter = async ({ code }) => {
      await this.#resume();
      // A lobby that still held a seat could fill, and start a race that this page does not show.
      if (code) connection.send({ type: "leave_race" });
    };
    whenOnline(connection, (welcome) => unlessRacing(welcome, () => enter(welcome)), page.fail);
    connection.on("game_over", (over) => this.#announce(over).catch(complain));
    connection.on("notice", ({ code }) => code === "store_recovered" && connection.open());
    connection.on("game", () => this.#outOfReach && this.#resume().catch(complain));
  }

  #layOut() {
    const title = this.#daily ? "Daily game" : "Solo";
    setTitle(title);
    // A daily game does not count toward the player's best.
    const readings = {
      Score: this.#score,
      ...(!this.#daily && { Best: this.#best }),
      Moves: this.#moves,
    };
    const panel = h(
      "div",
      { class: "panel" },
      heading(title, this.#subtitle),
      gauges({ ...readings, Time: this.#clock.element }),
    );
    const controls = h(
      "div",
      { class: "controls stack" },
      actions(
        this.#daily
          ? button("End game", () => this.#askToResign().catch(complain))
          : button("New Game", () => this.#askForNewGame().catch(complain), "primary"),
        soundButton(),
      ),
      this.#splits,
      hint("Slide with the arrow keys, WASD or a swipe. Equal tiles merge; make a 2048."),
    );
    this.#page.view.append(h("div", { class: "cockpit" }, panel, this.#game.element, controls));
  }

  async #resume() {
    const shown = this.#game.state;
    this.#outOfReach = false;
    try {
      this.#adopt(await this.#connection.request("resume_game", { daily: this.#daily }));
    } catch (error) {
      this.#outOfReach = shown !== undefined && refused(error, "unavailable");
      if (this.#outOfReach) return complain(error);
      if (!refused(error, "no_game")) throw error;
      if (!shown) return this.#start({});
      if (shown.status === "over") return;
      this.#game.end();
      await this.#offerNext("Game over", [h("p", {}, "It ended while you were away.")], shown.game);
    }
  }

  /** @param {object} options of `new_game` */
  async #start(options) {
    try {
      this.#adopt(await this.#connection.request("new_game", { daily: this.#daily, ...options }));
    } catch (error) {
      if (!refused(error, "daily_played")) throw error;
      const ways = actions(
        linkButton("Today’s ranking", this.#rankingHref(words.dailyBoard()), "primary"),
        linkButton("Play solo", href("play/solo")),
      );
      const done = card("That was today’s game", h("p", {}, messageOf(error)), ways);
      done.classList.add("narrow");
      fill(this.#page.view, done);
    }
  }

  /** @param {Wire.Game} state */
  #adopt(state) {
    this.#clock.set(state.elapsed_ms, 1);
    const about = [saved.get("name"), words.variantName(state), state.day].filter(Boolean);
    fill(this.#subtitle, h("bdi", {}, about.shift()), ` · ${about.join(" · ")}`);
    this.#game.adopt(state);
  }

  /** @param {Wire.Game} state @param {Wire.Game} [before] */
  #update(state, before) {
    this.#score.textContent = words.number(state.score);
    this.#best.textContent = words.number(Math.max(state.best, state.score));
    this.#moves.textContent = words.number(state.moves);
    if (state.splits !== before?.splits) {
      const items = state.splits.map((split) =>
        h("li", {}, tile(split.tile), words.lapTime(split.time_ms)),
      );
      fill(this.#splits, items);
    }
    if (state.status !== "playing") this.#clock.stop();
    else if (state.won && before && !before.won) this.#celebrate(state).catch(complain);
  }

  /** @param {Wire.Game} state */
  async #celebrate({ moves }) {
    sounds.win();
    const choice = await ask(this.#page.signal, {
      title: "You made 2048!",
      body: [h("p", {}, `It took ${words.count(moves, "move")}. The game goes on if you like.`)],
      choices: this.#daily ? ["Keep going"] : ["Keep going", "New Game"],
    });
    if (choice === "New Game") await this.#askForNewGame();
  }

  async #askForNewGame() {
    const { state } = this.#game;
    if (!state) return;
    const fields = h("div", { class: "fields" }, variantFields(state));
    const atStake = state.status === "playing" && state.moves > 0;
    const choice = await ask(this.#page.signal, {
      title: "New game",
      body: [
        atStake && h("p", {}, `This ends your game at ${words.count(state.score, "point")}.`),
        fields,
        hint("With Ones, every new tile is a 1 and your score is the sum of the board."),
      ],
      choices: ["Start", "Cancel"],
    });
    if (choice !== "Start") return;
    const { rules, rows, cols } = valuesOf(/** @type {HTMLFormElement} */ (fields.parentElement));
    this.#abandoned = state.game;
    await this.#start({ rules, size: `${rows}x${cols}`, abandon: true });
  }

  async #askToResign() {
    const { state } = this.#game;
    if (state?.status !== "playing") return;
    const choice = await ask(this.#page.signal, {
      title: "End today’s game?",
      body: [h("p", {}, "Your score counts as it stands, and there is no second try.")],
      choices: ["Keep playing", "End game"],
    });
    if (choice === "End game") await this.#connection.request("resign", { game: state.game });
  }

  /** @param {Wire.GameOver} over */
  async #announce(over) {
    const { game, reason, score, moves, time_ms, leaderboard, rank } = over;
    if (game !== this.#game.state?.game) return;
    if (game === this.#abandoned && reason === "abandoned") return;
    (over.personal_best ? sounds.win : sounds.over)();
    const story = `${words.count(moves, "move")} in ${words.clock(time_ms)}`;
    const body = [
      h("p", { class: "final-score" }, words.number(score)),
      h("p", {}, `${words.capital(words.ending(reason))} after ${story}.`),
    ];
    if (leaderboard && rank) {
      const { title } = words.describeBoard(leaderboard);
      const link = h("a", { href: this.#rankingHref(leaderboard) }, title);
      body.push(h("p", {}, `You are number ${words.number(rank)} in `, link, "."));
    }
    const title = over.personal_best ? "Game over: a personal best" : "Game over";
    await this.#offerNext(title, body, over.seed && game);
  }

  /** @param {string} title @param {HTMLElement[]} body @param {string} [replay] a game's id */
  async #offerNext(title, body, replay) {
    const next = this.#daily ? "Play solo" : "New Game";
    const choices = replay ? [next, "Replay", "Close"] : [next, "Close"];
    const choice = await ask(this.#page.signal, { title, body, choices });
    const { rules, size } = this.#game.state ?? {};
    if (choice === "New Game") await this.#start({ rules, size });
    else if (choice === "Play solo") navigate(href("play/solo"));
    else if (choice === "Replay" && replay) navigate(replayHref(replay));
  }

  /** @param {string} board */
  #rankingHref(board) {
    return href(`leaderboards/${board}`, { around: saved.get("name") });
  }
}
