// The score panel.

import { h } from "./dom.js";

/** @param {Record<string, HTMLElement>} readings by label */
export function gauges(readings) {
  const items = Object.entries(readings).map(([label, reading]) =>
    h("div", {}, h("dt", {}, label), h("dd", { "data-gauge": label }, reading)),
  );
  return h("dl", { class: "gauges" }, items);
}
