// Creating a tournament. Every setting has a default, so one click is enough.

import { navigate, setTitle, tournamentHref } from "../../browser/addresses.js";
import { fill, h } from "../../browser/dom.js";
import { useStyles } from "../../browser/styles.js";
import { formatRules, length, roughLength } from "../../model/tournament.js";
import { capital } from "../../model/words.js";
import { refused } from "../../net/refusal.js";
import { askIdentity, asPlayer } from "../../session/identity.js";
import { currentLogin } from "../../session/login.js";
import { connectWatcher } from "../../session/session.js";
import * as fields from "../../tournament/settings-fields.js";
import { heading, hint, tile } from "../../ui/components.js";
import { field, form, submit, valuesOf } from "../../ui/forms.js";

/** Each format's tile, and whom it suits. @type {[string, number, string][]} */
const formats = [
  ["cup", 2048, "An office or a class, up to 64"],
  ["bracket", 512, "A championship, up to 256"],
  ["arena", 128, "A crowd that comes and goes"],
  ["marathon", 16, "A weekend or a month"],
];
const typingPauseMs = 300;

/** @param {import("../../browser/addresses.js").Page} page */
export async function show(page) {
  await useStyles("tournaments");
  if (!page.signal.aborted) new NewTournamentPage(page);
}

class NewTournamentPage {
  #signal;
  #connection;
  #form;
  #main = h("div", { class: "fields" });
  #more = h("div", { class: "field-group" });
  #rules = hint();
  #title = field("Title", { name: "title", dir: "auto", autocomplete: "off" });
  #players = h("input", { type: "number", value: 8, min: 2, "aria-label": "Players expected" });
  #length = h("b");
  #estimate = h("p", { class: "estimate" });
  #error = h("p", { class: "error", role: "alert", id: "refusal" });
  #timer = 0;

  /** @param {import("../../browser/addresses.js").Page} page */
  constructor(page) {
    setTitle("Run a tournament");
    this.#signal = page.signal;
    this.#connection = connectWatcher(page);
    const choice = formatChoice();
    const series = field("Series, to add up a season", { name: "series", dir: "auto" });
    const more = h("div", { class: "fields" }, this.#more, series);
    this.#form = form(
      (values) => this.#create(values),
      choice,
      this.#rules,
      h("div", { class: "fields" }, this.#title, fields.startField()),
      this.#main,
      h("div", { class: "fields" }, fields.publicField()),
      h("details", {}, h("summary", {}, "More settings"), more),
      h("div", { class: "finish" }, submit("Create the tournament", "primary"), this.#estimate),
    );
    this.#form.className = "card new-tournament";
    this.#form.noValidate = true;
    choice.addEventListener("input", () => this.#showFormat());
    this.#form.addEventListener("input", () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#check(), typingPauseMs);
    });
    this.#connection.on("welcome", () => this.#check());
    this.#showFormat();
    page.view.append(
      heading("Run a tournament", "You get a link to pass round, and need not play."),
      this.#form,
    );
  }

  #showFormat() {
    const { format } = valuesOf(this.#form);
    this.#rules.textContent = formatRules[format] ?? "";
    this.#title.querySelector("input")?.setAttribute("placeholder", `2048 ${format}`);
    fill(this.#main, fields.mainFields(format));
    fill(this.#more, fields.moreFields(format));
    this.#length.textContent = "…";
    const byPlayers = /^(cup|bracket)$/.test(format);
    fill(
      this.#estimate,
      byPlayers ? ["With", this.#players, "players it takes about"] : "It lasts",
      this.#length,
    );
  }

  /** Gets the estimate, or the refusal that creating would get. */
  #check() {
    const settings = fields.tournamentSettings(valuesOf(this.#form));
    const players = Math.min(Math.max(Math.round(Number(this.#players.value)), 2), 256);
    this.#connection.request("estimate_tournament", { ...settings, players }).then(
      ({ estimate_ms: ms }) => {
        this.#length.textContent = `${settings.duration_seconds ? length(ms) : roughLength(ms)}.`;
        if (this.#form.querySelector("[aria-invalid]")) this.#clearRefusal();
      },
      (error) => refused(error, "bad_request") && this.#showRefusal(error),
    );
  }

  /** @param {Record<string, string>} values */
  async #create(values) {
    clearTimeout(this.#timer);
    // A date without its time reads as empty, which would mean no start time at all.
    const halfTyped = [...this.#form.querySelectorAll("input")].find(
      (one) => one.validity.badInput,
    );
    if (halfTyped) return void halfTyped.reportValidity();
    const login = currentLogin() ?? ((await askIdentity(this.#signal)) && currentLogin());
    if (!login) return;
    try {
      const { code } = await asPlayer(login, (connection) =>
        connection.request("create_tournament", fields.tournamentSettings(values)),
      );
      if (!this.#signal.aborted) navigate(tournamentHref(code), "replaceState");
    } catch (error) {
      this.#showRefusal(error)?.focus();
    }
  }

  #clearRefusal() {
    this.#error.remove();
    const control = this.#form.querySelector("[aria-invalid]");
    control?.removeAttribute("aria-invalid");
    control?.removeAttribute("aria-describedby");
  }

  /** @param {unknown} error @returns the field that it is about, if any */
  #showRefusal(error) {
    this.#clearRefusal();
    const { setting = "", message } = fields.inWords(error);
    const named = this.#form.elements.namedItem(setting);
    const control = named instanceof HTMLElement ? named : undefined;
    control?.setAttribute("aria-invalid", "true");
    control?.setAttribute("aria-describedby", this.#error.id);
    control?.closest("details")?.setAttribute("open", "");
    this.#error.textContent = message;
    if (control) this.#length.textContent = "…";
    (control?.closest(".fields") ?? this.#form).append(this.#error);
    return control;
  }
}

function formatChoice() {
  const choices = formats.map(([format, colour, suits], index) => {
    const radio = h("input", {
      type: "radio",
      name: "format",
      value: format,
      checked: index === 0,
    });
    const logo = tile(colour, capital(format[0]));
    logo.ariaHidden = "true";
    return h("label", {}, radio, logo, h("b", {}, capital(format)), h("span", {}, suits));
  });
  return h("fieldset", { class: "formats" }, h("legend", {}, "Format"), h("div", {}, choices));
}
