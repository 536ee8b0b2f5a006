// The top of a tournament's page: the way in or, for a player, what comes next.

import { navigate, tournamentHref, tournamentPlayHref } from "../browser/addresses.js";
import { h } from "../browser/dom.js";
import { formatRules, hasEnded, pointsIn, takesEntries, takesPart } from "../model/tournament.js";
import { count, howToWin, isolated, ordinal } from "../model/words.js";
import { askIdentity } from "../session/identity.js";
import { currentLogin } from "../session/login.js";
import { actions, button, hint, isolateName, linkButton } from "../ui/components.js";
import { ask, showError } from "../ui/dialog.js";
import { Section } from "../ui/section.js";
import { countdown } from "./stage-line.js";

/** What the clock beside each wait counts down to. @type {Record<string, string | undefined>} */
const clockLabels = {
  start: "Starts in",
  round: "It starts in",
  play: "Closes in",
  players: "Waiting at most",
  resume: "Waiting at most",
};

/**
 * What the page that plays adds.
 * @typedef {object} Seat
 * @property {HTMLElement} switches for sound and music
 * @property {(unfinished: boolean) => Promise<unknown>} playAttempt
 */

export class Guidance {
  #section = new Section();
  element = this.#section.element;
  #signal;
  #connection;
  #feed;
  #seat;
  #left;

  /**
   * @param {AbortSignal} signal
   * @param {import("../net/connection.js").Connection} connection
   * @param {import("./feed.js").TournamentFeed} feed
   * @param {Seat} [seat]
   */
  constructor(signal, connection, feed, seat) {
    this.#signal = signal;
    this.#connection = connection;
    this.#feed = feed;
    this.#seat = seat;
    this.#left = countdown(signal);
    feed.onChange((tournament) => {
      const { you } = feed;
      if (you?.at) this.#left.set(feed.msUntil(you.at), -1);
      const facts = [you, tournament.state, you && tournament.total, tournament.organiser];
      this.#section.show(facts, () => this.#draw(tournament, you));
    });
  }

  /** @param {Wire.Tournament} tournament @param {Wire.OwnEntry} [you] */
  #draw(tournament, you) {
    const { state, format, mode, why_cancelled: why } = tournament;
    if (state === "cancelled") return banner(why ?? "It was cancelled.");
    if (hasEnded(tournament)) return you && banner(lastWords(you, tournament));
    const rules = hint(formatRules[format], " ", mode && howToWin({ ...tournament, mode }));
    if (!you) {
      if (!takesEntries(tournament)) return false;
      const name = this.#connection.welcome?.name;
      if (name === tournament.organiser)
        return banner("You need not play.", rules, this.#joinButton("Play too", ""));
      const invitation = name ? ["Join as ", h("bdi", {}, name), "?"] : "All you need is a name.";
      return banner(invitation, rules, this.#joinButton("Join"));
    }
    const wait = you.at !== undefined && [
      ` ${clockLabels[you.next] ?? "It goes on without you in"} `,
      this.#left.element,
      ".",
    ];
    const message = [...isolateName(you.message, you.rival ?? ""), ...(wait || [])];
    // In a bracket a place says nothing until the player is out.
    const hasPlace = state !== "open" && (format !== "bracket" || you.next === "out");
    const details = hasPlace ? hint(standing(you, tournament)) : rules;
    return banner(message, details, ...this.#controls(tournament, you));
  }

  /** @param {Wire.Tournament} tournament @param {Wire.OwnEntry} you */
  #controls(tournament, you) {
    const { code, format, state } = tournament;
    const { next, unfinished = false } = you;
    const mayReturn =
      next === "left" ? takesEntries(tournament) : /^(sitting_out|absent)$/.test(next);
    const again = mayReturn && this.#joinButton("Join again");
    if (!takesPart(you) || next === "out") return [again];
    const leave = button("Leave", () => this.#leave(tournament).catch(showError));
    const seat = this.#seat;
    if (!seat) return [again || linkButton("Play here", tournamentPlayHref(code), "primary")];
    const play = () => seat.playAttempt(unfinished).catch(showError);
    const sitOut = () => this.#connection.request("sit_out_tournament", { code }).catch(showError);
    const maySitOut = /^(arena|cup)$/.test(format) && state !== "open" && !again;
    return [
      next === "play" && button(unfinished ? "Resume your game" : "Start a game", play, "primary"),
      again,
      maySitOut && button("Sit out", sitOut),
      leave,
      seat.switches,
    ];
  }

  /** @param {string} text @param {string} [style] */
  #joinButton(text, style = "primary") {
    const { code } = this.#feed;
    const join = async () => {
      if (this.#seat) await this.#connection.request("join_tournament", { code });
      else if (currentLogin() || (await askIdentity(this.#signal))) {
        navigate(tournamentPlayHref(code, { join: true }), "replaceState");
      }
    };
    return button(text, () => join().catch(showError), style);
  }

  /** @param {Wire.Tournament} tournament */
  async #leave({ code, title = code, format, state }) {
    const cost =
      format === "bracket" && state !== "open"
        ? "Your next rival goes through."
        : "You keep your points, and can join again.";
    const choice = await ask(this.#signal, {
      title: `Leave ${isolated(title)}?`,
      body: [h("p", {}, cost)],
      choices: ["Stay", "Leave"],
    });
    if (choice !== "Leave") return;
    await this.#connection.request("leave_tournament", { code });
    navigate(tournamentHref(code), "replaceState");
  }
}

/** @typedef {import("../browser/dom.js").Child} Child */

/** @param {Child | Child[]} message @param {Child} [details] @param {...Child} controls */
function banner(message, details, ...controls) {
  const words = h("div", {}, h("p", { class: "next", role: "status" }, message), details);
  return h("div", { class: "card guidance" }, words, actions(controls));
}

/** @param {Wire.OwnEntry} you @param {Wire.Tournament} tournament */
function lastWords({ next, place, message }, { total }) {
  if (next !== "over" || !place) return message;
  return `Tournament over. You came ${ordinal(place)} of ${total}.`;
}

/** @param {Wire.OwnEntry} you @param {Wire.Tournament} tournament */
function standing({ place, points, on_streak: onStreak, attempts_left: attempts }, tournament) {
  const parts = [
    place &&
      `You are ${ordinal(place)} of ${tournament.total}, with ${pointsIn(tournament, points)}.`,
    onStreak && "Your next race counts double.",
    attempts !== undefined && `${count(attempts, "attempt")} left.`,
  ];
  return parts.filter(Boolean).join(" ");
}
