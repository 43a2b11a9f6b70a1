/** A request that failed. Its message is for the user, and its status is 0 if the server was not reached. */
export class ApiError extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {string} path @param {RequestInit} options @returns {Promise<any>} */
async function request(path, options) {
  let response, text;
  try {
    response = await fetch(path, options);
    text = await response.text();
  } catch {
    throw new ApiError("Foemind does not answer. Is it still running?", 0);
  }
  const body = text && response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : null;
  if (response.ok) return body;
  throw new ApiError(body?.detail ?? (text || response.statusText), response.status);
}

/** @param {string} path @param {AbortSignal} [signal] */
export function get(path, signal) {
  return request(path, { signal });
}

/** @param {string} path @param {unknown} [body] @param {AbortSignal} [signal] */
export function post(path, body = {}, signal) {
  return request(path, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body), signal });
}

/** @param {string} path */
export function remove(path) {
  return request(path, { method: "DELETE" });
}

/** @param {string} path @param {Blob} body */
export function upload(path, body) {
  return request(path, { method: "POST", headers: { "content-type": "application/octet-stream" }, body });
}
