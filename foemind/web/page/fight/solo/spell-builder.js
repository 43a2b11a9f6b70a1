// The spell builder: any legal Cast, priced as it is put together.

import { get, post } from "../../api.js";
import { button, checkbox, dropdown, field, row, verbatim } from "../../components/controls.js";
import { fill, h } from "../../components/dom.js";
import { state } from "../../store.js";

/** @param {string} unit @param {(cast: string) => unknown} onDone @param {() => unknown} onClose */
export async function spellBuilder(unit, onDone, onClose) {
  const params = { id: state.view.id, unit };
  const book = await get("/api/fights/{id}/solo/spells", { params });
  const fields = h("div", { class: "parts" });
  const price = h("p", { role: "status" });
  const done = button("Choose a target", () => onDone(name), { class: "primary", disabled: true });
  /** @type {Record<string, string | number | boolean>} */
  let cast = {};
  let [name, asked] = ["", 0];

  async function quote() {
    const ticket = ++asked;
    done.disabled = true;
    const answer = await post("/api/fights/{id}/solo/spells", { params, body: cast }).catch((error) => ({
      name: "",
      mana: 0,
      refusal: error.message,
    }));
    if (ticket !== asked) return;
    name = answer.name;
    done.disabled = Boolean(answer.refusal);
    fill(
      price,
      answer.refusal ? `Not legal: ${answer.refusal}.` : [h("b", null, name), !answer.mana && " costs no Mana."],
    );
  }

  /** @param {string} label @param {string} part @param {string[]} names @param {(name: string) => unknown} change */
  function list(label, part, names, change) {
    return field(label, dropdown(verbatim(names), String(cast[part]), change, { "data-key": part }));
  }

  /** @param {string} label @param {string} part */
  function count(label, part) {
    function oninput() {
      cast[part] = Number(input.value);
      quote();
    }
    const input = h("input", { type: "number", min: 0, max: 100, value: cast[part] ?? 0, "data-key": part, oninput });
    return field(label, input);
  }

  /** @param {string} spell */
  const partsOf = (spell) => book.spells.find((one) => one.name === spell)?.parts ?? [];

  /** @param {string} spell */
  function start(spell) {
    const hasDice = partsOf(spell).includes("dice");
    change({ spell, delivery: "Remote", dice: Number(hasDice), effect: !hasDice });
  }

  /** @param {typeof cast} next */
  function change(next) {
    cast = next;
    const [parts, step] = [partsOf(String(cast.spell)), book.deliveries[String(cast.delivery)]];
    const onchange = () => change({ ...cast, effect: !cast.effect, levels: 0, power: 0 });
    fill(
      fields,
      list(
        "Spell",
        "spell",
        book.spells.map((one) => one.name),
        start,
      ),
      list("Delivery", "delivery", Object.keys(book.deliveries), (delivery) =>
        change({ ...cast, delivery, enlarged: 0, widened: 0 }),
      ),
      parts.includes("dice") && count("Dice (d6)", "dice"),
      step && count(step.endsWith("ft") ? `Larger (× ${step})` : `Extra ${step}s`, "enlarged"),
      cast.delivery === "Line" && count("Wider (× 5 ft)", "widened"),
      cast.effect && parts.includes("levels") && count("Extra Hit Dice", "levels"),
      cast.effect && parts.includes("power") && count("Extra power", "power"),
      parts.includes("effect") && checkbox("With its effect", Boolean(cast.effect), onchange),
    );
    quote();
  }

  if (book.spells.length) start(book.spells[0].name);
  else fill(price, "None of these Spells can be played in a fight.");
  return h(
    "section",
    { class: "card stack", "aria-label": "Spell builder" },
    row(h("h3", null, "Build a spell"), h("small", null, `${book.mana} Mana left, at most ${book.cap} a Cast`)),
    fields,
    price,
    row(done, button("Close", onClose, { class: "quiet" })),
  );
}
