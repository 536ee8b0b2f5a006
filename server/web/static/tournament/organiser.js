// The organiser's controls.

import { navigate, tournamentHref } from "../browser/addresses.js";
import { h } from "../browser/dom.js";
import { hasEnded, length, openMatches, roughLength, takesEntries } from "../model/tournament.js";
import { capital, count, isolated } from "../model/words.js";
import { actions, button, hint } from "../ui/components.js";
import { ask, showError } from "../ui/dialog.js";
import { nameInput, select } from "../ui/forms.js";
import { Section } from "../ui/section.js";
import { inWords, startField, startFrom } from "./settings-fields.js";

const strengths = ["easy", "medium", "hard"];

export class OrganiserCard {
  #section = new Section();
  element = this.#section.element;
  #estimate = hint();
  #signal;
  #connection;
  #feed;

  /**
   * @param {AbortSignal} signal
   * @param {import("../net/connection.js").Connection} connection
   * @param {import("./feed.js").TournamentFeed} feed
   */
  constructor(signal, connection, feed) {
    this.#signal = signal;
    this.#connection = connection;
    this.#feed = feed;
    feed.onChange((tournament) => {
      const { organiser, state, total, removed, next_at } = tournament;
      const isOwn = organiser === connection.welcome?.name;
      this.#estimate.textContent = estimate(tournament);
      const hasOpenMatch = openMatches(tournament).length > 0;
      const facts = [isOwn, state, total > 0, removed, Boolean(next_at), hasOpenMatch];
      this.#section.show(
        facts,
        () =>
          isOwn &&
          h(
            "section",
            { class: "card organiser" },
            h("h2", {}, "You are the organiser"),
            this.#draw(),
          ),
      );
    });
  }

  /** As it is now, which may be later than when a button was drawn. */
  get #tournament() {
    return /** @type {Wire.Tournament} */ (this.#feed.tournament);
  }

  /** @param {keyof Wire.Replies} type @param {object} [fields] */
  #act(type, fields) {
    return this.#connection.request(type, { code: this.#feed.code, ...fields }).catch(showError);
  }

  #draw() {
    const tournament = this.#tournament;
    const { state, format, total, next_at: inBreak, removed = [] } = tournament;
    if (hasEnded(tournament)) {
      return [actions(button("Run again", () => this.#runAgain(), "primary"))];
    }
    const running = state === "running";
    const bots = strengths.map((strength) =>
      button(`${capital(strength)} bot`, () => this.#act("add_tournament_bot", { strength })),
    );
    const resume = () => this.#act("resume_tournament");
    return [
      state === "open" && this.#estimate,
      actions(
        state === "open" && button("Start now", () => this.#act("start_tournament"), "primary"),
        state === "paused" && button("Resume", resume, "primary"),
        running && format !== "marathon" && button("Pause", () => this.#act("pause_tournament")),
        running && inBreak !== undefined && button("Cut the break short", resume),
        format !== "marathon" && takesEntries(tournament) && bots,
      ),
      actions(
        total > 0 && button("Remove a player", () => this.#remove(), "quiet"),
        openMatches(tournament).length > 0 &&
          button("Decide a match", () => this.#decide(), "quiet"),
        state !== "open" && button("End early", () => this.#end(), "quiet"),
        button("Cancel the tournament", () => this.#cancel(), "quiet"),
      ),
      removed.length > 0 &&
        h(
          "ul",
          { class: "roster" },
          removed.map((name) => this.#removedRow(name)),
        ),
    ];
  }

  /** @param {string} name */
  #removedRow(name) {
    const readmit = button("Readmit", () => this.#act("readmit_entrant", { name }));
    readmit.ariaLabel = `Readmit ${name}`;
    return h("li", {}, h("bdi", {}, name), readmit);
  }

  /** @param {string} title @param {string} effect @param {string[]} choices @param {HTMLElement} [field] */
  #ask(title, effect, choices, field) {
    return ask(this.#signal, { title, body: [field, h("p", {}, effect)], choices });
  }

  async #remove() {
    const { standings, total } = this.#tournament;
    const names = standings.map(({ name }) => name).sort((a, b) => a.localeCompare(b));
    const field =
      total > names.length
        ? h("label", {}, "Player", nameInput({}))
        : select(
            "Player",
            "name",
            names.map((name) => [name, name]),
            "",
          );
    const effect =
      "They lose any race that they are in, and leave the table. You can readmit them.";
    if ((await this.#ask("Remove a player", effect, ["Remove", "Back"], field)) !== "Remove")
      return;
    await this.#act("remove_entrant", { name: valueIn(field) });
  }

  async #decide() {
    const { seeds = [] } = this.#tournament;
    const outcomes = openMatches(this.#tournament).flatMap(({ match, top = 0, bottom = 0 }) => [
      { match, winner: seeds[top - 1], loser: seeds[bottom - 1] },
      { match, winner: seeds[bottom - 1], loser: seeds[top - 1] },
    ]);
    /** @type {import("../ui/forms.js").Options} */
    const choices = outcomes.map(({ winner, loser }, index) => [
      String(index),
      `${isolated(winner)} beats ${isolated(loser)}`,
    ]);
    const field = select("Result", "result", choices, "");
    const effect = "Its race is called off. This cannot be undone.";
    if ((await this.#ask("Decide a match", effect, ["Decide", "Back"], field)) !== "Decide") return;
    const { match, winner } = outcomes[Number(valueIn(field))];
    await this.#act("decide_match", { match, winner });
  }

  async #end() {
    const effect = "The table stands as it is. A race under way does not count.";
    const choice = await this.#ask("End it now?", effect, ["Go on", "End it"]);
    if (choice === "End it") await this.#act("end_tournament");
  }

  async #cancel() {
    const effect = "It will have no winner, and be on no list or profile.";
    const choice = await this.#ask("Cancel the tournament?", effect, ["Keep it", "Cancel it"]);
    if (choice === "Cancel it") await this.#act("cancel_tournament");
  }

  async #runAgain() {
    const field = startField();
    const error = h("p", { class: "error", role: "alert" });
    const body = [
      h("p", {}, "A new tournament with the same settings and a new link."),
      field,
      error,
    ];
    const question = { title: "Run again", body, choices: ["Create", "Back"] };
    while ((await ask(this.#signal, question)) === "Create") {
      try {
        const request = { code: this.#feed.code, starts_at: startFrom(valueIn(field)) };
        const { code } = await this.#connection.request("copy_tournament", request);
        return navigate(tournamentHref(code));
      } catch (refusal) {
        error.textContent = inWords(refusal).message;
      }
    }
  }
}

/** @param {Wire.Tournament} tournament */
function estimate({ total, duration_seconds: seconds, estimate_ms: ms = 0 }) {
  if (total < 2) return "Share the link below.";
  if (seconds) return `It lasts ${length(seconds * 1000)}.`;
  return `With ${count(total, "player")} it takes about ${roughLength(ms)}.`;
}

/** @param {HTMLElement} label */
const valueIn = (label) => /** @type {HTMLInputElement} */ (label.lastElementChild).value;
