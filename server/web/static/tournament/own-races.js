// A player's races in a tournament: each takes over the page, and gives it back when it is over.

import { navigate, tournamentPlayHref } from "../browser/addresses.js";
import { fill, h } from "../browser/dom.js";
import { GameView } from "../game/game-view.js";
import { matchName } from "../model/tournament.js";
import { isolated, ordinal } from "../model/words.js";
import { resultCard } from "../race/race-cards.js";
import { RaceView } from "../race/race-view.js";
import { actions, button, hint } from "../ui/components.js";
import { ask, dismissDialogs, showError, toast } from "../ui/dialog.js";
import { sounds } from "../ui/sound.js";
import { switchesSlot } from "./player-page.js";

/** How long the last boards stay on show. */
const lingerMs = 2500;

export class OwnRaces {
  #page;
  #connection;
  #feed;
  #player;
  #game;
  /** @type {{ view: RaceView, lifetime: AbortController, result?: Wire.RaceOver } | undefined} */
  #shown;
  /** Races of one round share their code and number, so only a gap tells one from the next. */
  #continues = false;
  #timer = 0;
  /** An arena pairs again at once, so there is no time between races to ask for a rest. */
  #sitOut = button("", () =>
    this.#connection
      .request("sit_out_tournament", { code: this.#feed.code })
      .then(() => this.#offerRest(false), showError),
  );

  /**
   * @param {import("../browser/addresses.js").Page} page
   * @param {import("../net/connection.js").Connection} connection
   * @param {import("./feed.js").TournamentFeed} feed
   * @param {import("./player-page.js").PlayerPage} player
   */
  constructor(page, connection, feed, player) {
    this.#page = page;
    this.#connection = connection;
    this.#feed = feed;
    this.#player = player;
    this.#game = new GameView(connection, page.signal);
    connection.on("welcome", () => (this.#continues = false));
    connection.on("race", (race) => race.tournament === feed.code && this.#update(race));
    connection.on("progress", (progress) => this.#advance(progress));
    connection.on("race_over", (result) => result.code === feed.code && this.#finish(result));
    connection.on("game", (game) => game.code === feed.code && this.#game.adopt(game));

    feed.onChange(() => {
      this.#showOccasion();
      // The race ended while the connection was down.
      if (this.#shown && !this.#continues && feed.you?.next !== "racing") this.#closeSoon();
    });
    connection.on("leaving", () => {
      if (!this.#racing) return;
      toast(
        "You are still racing, and your seat is held for 30 seconds. ",
        h("a", { href: tournamentPlayHref(feed.code) }, "Back to the race"),
      );
    });
    page.guardLinks((url) => {
      if (!this.#racing || !connection.online) return navigate(url);
      this.#resign().then((left) => left && navigate(url), showError);
    });
  }

  get #racing() {
    const state = this.#shown?.view.model?.race.state ?? "over";
    return state !== "over" && this.#game.state?.status !== "over";
  }

  /** @param {Wire.Race} race */
  #update(race) {
    if (race.state !== "over" && !this.#continues) this.#open(race);
    this.#continues = race.state !== "over";
    if (!this.#shown) return;
    const { view } = this.#shown;
    this.#game.locked = race.state !== "running";
    view.update(race);
    this.#showOccasion();
    if (race.state === "over") this.#closeSoon();
  }

  /** @param {Wire.Race} race */
  #open(race) {
    const unread = this.#shown?.result;
    if (unread) toast(inBrief(unread));
    this.#close();
    this.#offerRest(true);
    const lifetime = new AbortController();
    const page = { ...this.#page, signal: AbortSignal.any([this.#page.signal, lifetime.signal]) };
    const resign = button("Leave the race", () => this.#resign().catch(showError));
    const switches = switchesSlot();
    const controls = actions(resign, this.#sitOut, switches);
    const seat = {
      board: this.#game.element,
      controls,
      notices: h("div", { class: "after-race" }),
    };
    this.#shown = { view: new RaceView(page, this.#connection, seat), lifetime };
    if (race.state === "countdown" && race.elapsed_ms === 0) this.#game.clear(race.size);
    if (race.state === "countdown") sounds.call();
    dismissDialogs();
    this.#player.show(this.#shown.view.element, switches);
  }

  /** After a reload, the race comes before its tournament does. */
  #showOccasion() {
    const { tournament } = this.#feed;
    const view = this.#shown?.view;
    this.#sitOut.hidden = tournament?.format !== "arena";
    if (!tournament || !view?.model) return;
    const round = tournament.last_round ? `${matchName(tournament, view.model.race)} · ` : "";
    view.occasion.textContent = `${isolated(tournament.title ?? "")} · ${round}`;
  }

  /** @param {boolean} offered */
  #offerRest(offered) {
    this.#sitOut.textContent = offered ? "Sit out after this" : "You will sit out next";
    this.#sitOut.disabled = !offered;
  }

  /** @param {Wire.Messages["progress"]} progress */
  #advance(progress) {
    this.#shown?.view.advance(progress);
    const model = this.#shown?.view.model;
    const own = progress.players.find(({ seat }) => seat === model?.ownSeat);
    if (model && own?.status === "over") this.#game.showFinal(model.race.size, own.board);
  }

  /** @param {Wire.RaceOver} result */
  #finish(result) {
    const won = result.standings.some(({ seat, place }) => seat === result.you && place === 1);
    (won ? sounds.win : sounds.over)();
    const card = resultCard(result, this.#player.passwordOffer());
    card.prepend(hint("Your last race"));
    fill(this.#player.lastResult, card);
    if (!this.#shown) return;
    this.#shown.result = result;
    this.#shown.view.finish(result);
  }

  /** @returns {Promise<boolean>} whether the player went through with it */
  async #resign() {
    const shown = this.#shown;
    if (this.#racing) {
      const choice = await ask(this.#page.signal, {
        title: "Leave the race?",
        body: [h("p", {}, "If you leave now, you come last. You stay in the tournament.")],
        choices: ["Keep racing", "Leave"],
      });
      if (choice !== "Leave") return false;
    }
    // The race that was asked about may have ended meanwhile.
    if (shown !== this.#shown) return false;
    if (this.#continues) await this.#connection.request("leave_race");
    if (shown !== this.#shown) return true;
    this.#continues = false;
    this.#close();
    return true;
  }

  #closeSoon() {
    this.#timer ||= setTimeout(() => this.#close(), lingerMs);
  }

  #close() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#shown) return;
    this.#shown.lifetime.abort();
    this.#shown = undefined;
    this.#game.locked = true;
    this.#player.showOverview();
  }
}

/** @param {Wire.RaceOver} result */
function inBrief({ standings, you, void: isVoid }) {
  const own = standings.find(({ seat }) => seat === you);
  if (!own || isVoid) return "That race had no result.";
  return `You came ${ordinal(own.place)} of ${standings.length}. ${own.summary}`;
}
