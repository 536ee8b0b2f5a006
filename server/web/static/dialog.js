// Questions that need an answer, and news that does not.

import { find, h } from "./dom.js";
import { messageOf } from "./refusal.js";

const toastMs = 8000;
const maxToasts = 3;

/**
 * Shows a modal dialog. Once its page is left it is never answered, so the asker goes no further.
 * @param {AbortSignal} signal
 * @param {object} question
 * @param {string} question.title
 * @param {import("./dom.js").Child[]} question.body
 * @param {string[]} question.choices the first is the default
 * @param {boolean} [question.insist] whether Escape is no answer
 * @returns {Promise<string>} the choice, or "" for Escape
 */
export function ask(signal, { title, body, choices, insist = false }) {
  const buttons = choices.map((value, index) =>
    h("button", { value, class: index === 0 && "primary", formnovalidate: index > 0 }, value),
  );
  const actions = h("div", { class: "actions" }, buttons);
  const form = h("form", { method: "dialog", class: "stack" }, h("h2", {}, title), body, actions);
  const dialog = h("dialog", { "aria-label": title }, form);
  if (!form.querySelector("input, select")) buttons[0].autofocus = true;

  return new Promise((resolve) => {
    if (signal.aborted) return;
    signal.addEventListener("abort", () => dialog.remove());
    dialog.addEventListener("close", () => {
      if (insist && !dialog.returnValue) return dialog.showModal();
      dialog.remove();
      resolve(dialog.returnValue);
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** @param {...import("./dom.js").Child} words */
export function toast(...words) {
  const shelf = find("#toasts");
  const note = h("p", {}, words);
  const others = [...shelf.children].filter((other) => other.textContent !== note.textContent);
  shelf.replaceChildren(...others.slice(1 - maxToasts), note);
  setTimeout(() => note.remove(), toastMs);
}

/** @param {unknown} error */
export const complain = (error) => toast(messageOf(error));
