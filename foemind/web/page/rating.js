// How hard the builder's draft is. An answer is shown as current only while the draft is the one that was asked about.
import { post } from "./api.js";
import { fill, h, titled } from "./dom.js";
import { button, cause, field, menu, recall, remember } from "./lobby.js";
import { counted } from "./words.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {Record<string, string[]>} Unmodelled */
/**
 * @typedef {{verdict: string, sentence: string, heroes: string, foes: string, unmodelled: Unmodelled,
 *   results: {fights: number, is_settled: boolean}[]}} Rating
 */

const PAUSE_MS = 150;
const QUICK_SECONDS = 0.7;
const LONG_SECONDS = 6;
const MOST_PROBLEMS = 4;
const PLAYERS = {
  heroes: [["book", "Careless"], ["veteran", "Skilled"]],
  foes: [["book", "By the book"], ["veteran", "Veteran"]],
};

/** @type {{heroes: string, foes: string}} */
export const pairing = { heroes: "veteran", foes: "veteran", ...recall("pairing") };

/** @param {{heroes: string, foes: string}} played */
export function pairingWords({ heroes, foes }) {
  return `${heroes === "book" ? "careless" : "skilled"} heroes against ${foes} foes`;
}

/** @param {Unmodelled} unmodelled */
export function notPlayed(unmodelled) {
  const rules = Object.entries(unmodelled).flatMap(([name, lines]) => lines.map((line) => h("li", {}, h("b", {}, `${name}: `), line)));
  const summary = `Not played, and could change this: ${counted(rules.length, "rule")} of ${Object.keys(unmodelled).join(", ")}`;
  return rules.length > 0 && h("details", { class: "su-hint su-unplayed" }, h("summary", {}, summary), h("ul", {}, rules));
}

/** @param {() => unknown} tune */
export function createRating(tune) {
  const [answer, book] = [h("div", { class: "su-answer", role: "status" }), h("p", { class: "su-hint" })];
  const tuner = button("Tune to…", tune, { disabled: true });
  /** @type {Draft} */
  let draft;
  let asked = "";
  let asking = new AbortController();

  function refresh(seconds = QUICK_SECONDS) {
    const signal = drop();
    fill(answer, h("p", { class: "su-lead su-hint" }, h("span", { class: "su-grade" }, "Rating…"), "Playing the fight."));
    answer.setAttribute("aria-busy", "true");
    book.textContent = "";
    setTimeout(() => rate(seconds, signal).catch((error) => signal.aborted || fail(error)), PAUSE_MS);
  }

  /** Hanging up tells the server to drop the work. */
  function drop() {
    asking.abort();
    asking = new AbortController();
    return asking.signal;
  }

  /** @param {number} seconds @param {AbortSignal} signal */
  async function rate(seconds, signal) {
    const { problems, budget, text } = await post("/api/draft", draft, signal);
    signal.throwIfAborted();
    tuner.disabled = problems.length > 0;
    if (problems.length) return unrated(problems);
    book.textContent = budget;
    /** @type {Rating} */
    const rating = await post("/api/rate", { encounter: text, ...pairing, seconds, seed: 0 }, signal);
    signal.throwIfAborted();
    const { fights, is_settled } = rating.results[0];
    const more = !is_settled && seconds < LONG_SECONDS && button("Play more", () => refresh(LONG_SECONDS), { class: "su-link" });
    tell(
      h("p", { class: "su-lead" }, h("span", { class: "su-grade", "data-verdict": rating.verdict }, titled(rating.verdict)), rating.sentence),
      h("p", { class: "su-hint" }, `${counted(fights, "fight")}, ${pairingWords(rating)}. `, more),
      notPlayed(rating.unmodelled),
    );
  }

  /** @param {import("./dom.js").Child[]} parts */
  function tell(...parts) {
    fill(answer, parts);
    answer.setAttribute("aria-busy", "false");
  }

  /** @param {string[]} problems @param {HTMLElement} [remedy] */
  function unrated(problems, remedy) {
    const lines = problems.slice(0, MOST_PROBLEMS).map((line) => h("p", { class: "su-fault" }, line));
    tell(h("div", { class: "su-lead" }, h("span", { class: "su-grade" }, "Not rated"), h("div", {}, lines), remedy));
  }

  /** @param {unknown} error */
  function fail(error) {
    unrated([cause(error)], button("Try again", () => refresh()));
  }

  const players = /** @type {const} */ (["heroes", "foes"]).map((side) =>
    field(`Rate ${side} as`, menu(PLAYERS[side], pairing[side], (policy) => (remember("pairing", Object.assign(pairing, { [side]: policy })), refresh()))),
  );
  const element = h("section", { class: "su-rating", "aria-label": "Rating" }, answer, h("div", { class: "su-row su-tools" }, book, players, tuner));
  addEventListener("hashchange", drop, { once: true });
  return {
    element,
    /** @param {Draft} next @param {boolean} [isNews] something outside it has changed, such as a creature in the library */
    show(next, isNews = false) {
      const question = JSON.stringify({ ...next, name: "" });
      draft = next;
      if (isNews || question !== asked) refresh();
      asked = question;
    },
  };
}
