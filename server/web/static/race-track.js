// The race at a glance: a lane a racer, along which their largest tile travels.

import { h, setVars } from "./dom.js";
import { tile } from "./parts.js";
import { number } from "./words.js";

/** In a larger race the leaders get a lane, and so does the player. */
const maxLanes = 6;

class Lane {
  #name = h("bdi");
  #runner = h("span", { class: "runner" });
  #score = h("b");
  element = h("li", {}, this.#name, h("span", { class: "lane" }, this.#runner), this.#score);

  /** @param {string} name @param {Wire.Racer | undefined} racer @param {number} distance */
  update(name, racer, distance) {
    const largest = Math.max(0, ...(racer?.board ?? []));
    this.#name.textContent = name;
    this.#score.textContent = number(racer?.score ?? 0);
    this.#runner.replaceChildren(tile(largest || 2, largest ? undefined : ""));
    setVars(this.element, { distance });
  }
}

export class RaceTrack {
  element = h("ol", { class: "track", "aria-label": "Progress" });
  /** By seat. @type {Map<number, Lane>} */
  #lanes = new Map();

  clear() {
    this.#lanes.clear();
    this.element.replaceChildren();
  }

  /** @param {import("./race-model.js").RaceModel} model @returns {number} of leaders' lanes */
  update({ race, racers, field, distance }) {
    /** @param {{ seat: number }} entrant */
    const score = ({ seat }) => racers.get(seat)?.score ?? 0;
    const leaders = [...field].sort((a, b) => score(b) - score(a)).slice(0, maxLanes);
    this.element.dataset.mode = race.mode;
    for (const lane of this.#lanes.values()) lane.element.hidden = true;

    for (const entrant of field) {
      const { seat, name } = entrant;
      const racer = racers.get(seat);
      const lane = this.#lanes.get(seat) ?? this.#addLane(seat);
      lane.update(name, racer, racer ? distance(racer) : 0);
      lane.element.classList.toggle("you", seat === race.you);
      lane.element.hidden = !leaders.includes(entrant) && seat !== race.you;
    }
    return leaders.length;
  }

  /** @param {number} seat */
  #addLane(seat) {
    const lane = new Lane();
    this.#lanes.set(seat, lane);
    this.element.append(lane.element);
    return lane;
  }
}
