// Numbers in words.

/** @param {number} count @param {string} noun */
export const counted = (count, noun, nouns = `${noun}s`) => `${count.toLocaleString("en")} ${count === 1 ? noun : nouns}`;

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;
