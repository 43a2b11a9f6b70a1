// Files on their way to the library: gathering those that were dropped or pasted, and sending them.
import { ApiError, get, post, upload } from "./api.js";
import { counted } from "./words.js";

/** @typedef {{name: string, ruleset: string, status: string, is_hero: boolean, warnings: string[], understood: string[], unmodelled: string[]}} Newcomer */
/** @typedef {{name: string, columns: number, rows: number, warnings: string[]}} NewMap */
/** @typedef {{creatures: Newcomer[], maps: NewMap[], unread: string[], refused: string[], passed_over: string[]}} Arrivals */
/** @typedef {Arrivals & {encounters: File[]}} Report */
/** @typedef {{file: File, path: string, isInFolder: boolean}} Parcel */
/** @typedef {{limits: Record<string, number>, other: number, bundle: number}} Limits */
/** @typedef {{first: number, parcels: Parcel[], size: number, isLarge: boolean}} Load What one request takes. */

export const PASTED = "Pasted text";
export const MOST_FILES = 20_000;

/** @param {File} file @param {string} [path] within a folder @returns {Parcel} */
export const parcel = (file, path = file.webkitRelativePath) => ({ file, path: path || file.name, isInFolder: path.includes("/") });

/** @param {string} text */
export const pasted = (text) => [parcel(new File([text], `${PASTED}.txt`))];

/** @param {FileSystemEntry} entry @param {Parcel[]} found */
async function gather(entry, found) {
  if (found.length > MOST_FILES) return;
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return void found.push(parcel(file, entry.fullPath.slice(1)));
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await next(); batch.length; batch = await next())
    for (const inner of batch) if (!inner.name.startsWith(".")) await gather(inner, found);
}

/** The browser empties a transfer once its event is over, so all is taken from it before any waiting. @param {DataTransfer} transfer */
export async function unpack(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file").map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const text = transfer.getData("text/plain");
  // A word processor copies a picture of the text beside the text.
  if (text.trim() && items.every(({ file }) => file?.type.startsWith("image/"))) return pasted(text);
  /** @type {Parcel[]} */
  const found = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await gather(entry, found);
    else if (file) found.push(parcel(file));
  }
  return found;
}

/** @param {Blob} file @returns {Promise<string>} */
function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** Small files go many to a request, and a map or an archive alone. What will not be sent is noted in `report`.
 * @param {Parcel[]} parcels @param {Limits} allowed @param {Report} report */
function loadsOf(parcels, { limits, other, bundle }, report) {
  /** @type {Load[]} */
  const loads = [];
  for (const [first, one] of parcels.entries()) {
    const { file, path, isInFolder } = one;
    const known = limits[file.name.toLowerCase().replace(/^.*(?=\.)/, "")];
    const [limit, last] = [known ?? other, loads.at(-1)];
    const isLarge = limit > other;
    if (isInFolder && (!known || /(^|\/)\./.test(path))) report.passed_over.push(`${path}: not a kind of file that holds a creature or a map`);
    else if (file.size > limit) report.refused.push(`${path}: the file is larger than the limit of ${limit >> 20} MB`);
    else if (isLarge || !last || last.isLarge || last.parcels.length === bundle || last.size + file.size > other)
      loads.push({ first, parcels: [one], size: file.size, isLarge });
    else {
      last.parcels.push(one);
      last.size += file.size;
    }
  }
  return loads;
}

/** @param {Parcel} one @param {unknown} error */
function blame({ file, path }, error) {
  const message = error instanceof Error ? error.message : `${error}`;
  return message.includes(file.name) ? message : `${path}: ${message}`;
}

/** @param {Parcel[]} parcels @param {Report} report @returns {Promise<Arrivals>} */
async function sendBundle(parcels, report) {
  const [files, sent] = [/** @type {object[]} */ ([]), /** @type {File[]} */ ([])];
  for (const [at, read] of (await Promise.allSettled(parcels.map(({ file }) => base64(file)))).entries()) {
    const { file, isInFolder } = parcels[at];
    if (read.status === "rejected") report.refused.push(blame(parcels[at], read.reason));
    else {
      files.push({ name: file.name, base64: read.value, in_folder: isInFolder });
      sent.push(file);
    }
  }
  const answer = await post("/api/import/bundle", { files });
  for (const position of answer.encounters) report.encounters.push(sent[position]);
  return answer;
}

/** @param {Parcel[]} parcels @param {(done: number) => boolean} goesOn @returns {Promise<Report>} */
export async function send(parcels, goesOn) {
  /** @type {Report} */
  const report = { creatures: [], maps: [], unread: [], refused: [], passed_over: [], encounters: [] };
  for (const load of loadsOf(parcels, await get("/api/import"), report)) {
    if (!goesOn(load.first)) {
      report.refused.push(`Stopped, with ${counted(parcels.length - load.first, "file")} not read.`);
      break;
    }
    const [one, ...others] = load.parcels;
    try {
      const answer = await (load.isLarge ? upload(`/api/import?${new URLSearchParams({ name: one.file.name })}`, one.file) : sendBundle(load.parcels, report));
      for (const key of /** @type {const} */ (["creatures", "maps", "unread", "refused", "passed_over"])) report[key].push(...answer[key]);
    } catch (error) {
      report.refused.push(blame(others.length ? { ...one, path: `${one.path} and ${counted(others.length, "other file")}` } : one, error));
      if (error instanceof ApiError && !error.status) break;
    }
  }
  return report;
}
