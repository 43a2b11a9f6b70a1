// Names, numbers and errors as the user reads them.

/** @param {number} count @param {string} noun */
export const counted = (count, noun, nouns = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : nouns}`;

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {string} name such as "deep-ash" */
export function titled(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll(/[-_]/g, " ");
}

/** @param {unknown} error an Error, or text */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** The message, begun with a capital letter. @param {unknown} error an Error, or text */
export function sentence(error) {
  const text = messageOf(error);
  return text.charAt(0).toUpperCase() + text.slice(1);
}
