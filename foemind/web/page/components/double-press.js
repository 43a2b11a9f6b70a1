// One press does one thing. A press redraws the page, so the second half of a double click, or a second Enter, would
// land on whichever control took the place of the first. A control marked `data-repeats` takes every press.
// A press also does nothing if the entry that it took the focus from is refused.

const DOUBLE_MS = 500;
const CONTROLS = "button, a, summary, input[type=checkbox]";

/** When Enter or Space was last pressed, if nothing has been done since. */
let lastKeyAt = -Infinity;
let isSecondKey = false;
let refusals = 0;
/** The count of refusals when the mouse button went down, until it comes up. @type {number | null} */
let refusalsBefore = null;

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isPress = event.key === "Enter" || event.key === " ";
  isSecondKey = isPress && (event.repeat || event.timeStamp - lastKeyAt < DOUBLE_MS);
  if (!isSecondKey || event.repeat) lastKeyAt = isPress ? event.timeStamp : -Infinity;
}

function forgetKey() {
  [lastKeyAt, isSecondKey] = [-Infinity, false];
}

/** Enter in a form's field also comes here, as a click on the form's button. @param {MouseEvent} event */
function onClick(event) {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  const isSecond = event.detail ? event.detail > 1 : isSecondKey;
  isSecondKey = false;
  if (!isSecond || !control || control.hasAttribute("data-repeats")) return;
  event.preventDefault();
  event.stopPropagation();
}

export function watchPresses() {
  addEventListener("keydown", onKey, true);
  addEventListener("input", forgetKey, true);
  addEventListener("mousedown", () => (forgetKey(), (refusalsBefore = refusals)), true);
  addEventListener("mouseup", () => setTimeout(() => (refusalsBefore = null)), true);
  addEventListener("click", onClick, true);
}

export function noteRefusal() {
  refusals++;
}

/**
 * Gives a test of whether anything was refused since this press began. A field sends its entry as the press leaves it.
 */
export function watchRefusals() {
  const before = refusalsBefore ?? refusals;
  return () => refusals > before;
}

/** False, with the field pointed out, if one in sight holds an entry that it does not take. */
export function entriesAreValid() {
  const isWrong = (/** @type {HTMLInputElement} */ field) =>
    field.willValidate &&
    !field.validity.valid &&
    (field.value !== "" || field.validity.badInput) &&
    field.checkVisibility();
  return [...document.querySelectorAll("input")].find(isWrong)?.reportValidity() ?? true;
}
