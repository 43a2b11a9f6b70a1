// Requests to the server. A route is written as in /openapi.json, which gives the types of what is sent and answered.

/** @import { paths } from "openapi" */

/**
 * @template {string} Method
 * @typedef {{[R in keyof paths]: paths[R] extends Record<Method, object> ? R : never}[keyof paths]} Route
 */
/**
 * @template Operation
 * @typedef {Operation extends {responses: {200: {content: {"application/json": infer T}}}} ? T : never} Answer
 */
/** A model as a request sends it. Keys may be left out, and text from a control is for the server to check.
 * @template T
 * @typedef {T extends string ? string : T extends (infer E)[] ? Sent<E>[] : T extends object ? SentKeys<T> : T} Sent */
/** @template T @typedef {{[K in keyof T]?: K extends "type" ? T[K] : Sent<T[K]>}} SentKeys */
/**
 * @template Operation
 * @typedef {Operation extends {requestBody: {content: {"application/json": infer T}}} ? Sent<T> : Blob} Body
 */
/** `params` fill the route's braces, and the rest of them make the query.
 * @typedef {{params?: Record<string, string | number>, signal?: AbortSignal}} RequestOptions */

/** A request that failed. Its message is for the user, and its status is 0 if the server was not reached. */
export class ApiError extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {string} route @param {RequestOptions["params"]} params */
function urlOf(route, params = {}) {
  const path = route.replaceAll(/\{(\w+)\}/g, (_, name) => encodeURIComponent(params[name]));
  const query = Object.entries(params).filter(([name]) => !route.includes(`{${name}}`));
  return query.length ? `${path}?${new URLSearchParams(query.map(([name, value]) => [name, String(value)]))}` : path;
}

/** @param {string} route @param {RequestOptions & RequestInit} options @returns {Promise<any>} */
async function request(route, { params, ...options }) {
  let response, text;
  try {
    response = await fetch(urlOf(route, params), options);
    text = await response.text();
  } catch {
    throw new ApiError("Foemind does not answer. Is it still running?", 0);
  }
  const body = text && response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : null;
  if (response.ok) return body;
  throw new ApiError(body?.detail ?? (text || response.statusText), response.status);
}

/** @template {Route<"get">} R @param {R} route @param {RequestOptions} [options]
 * @returns {Promise<Answer<paths[R]["get"]>>} */
export function get(route, options = {}) {
  return request(route, options);
}

/** @template {Route<"post">} R @param {R} route @param {RequestOptions & {body?: Body<paths[R]["post"]>}} [options]
 * @returns {Promise<Answer<paths[R]["post"]>>} */
export function post(route, { body, ...options } = {}) {
  const [type, sent] =
    body instanceof Blob ? ["application/octet-stream", body] : ["application/json", JSON.stringify(body ?? {})];
  return request(route, { ...options, method: "POST", headers: { "content-type": type }, body: sent });
}

/** @param {Route<"delete">} route @param {RequestOptions} options @returns {Promise<void>} */
export function remove(route, options) {
  return request(route, { ...options, method: "DELETE" });
}

/** A function that runs `work` once calls to it have paused. `work` is told whether a later call has come. */
export function debounced(/** @type {(isLatest: () => boolean) => unknown} */ work, wait = 150) {
  let calls = 0;
  return () => {
    const mine = ++calls;
    setTimeout(() => mine === calls && work(() => mine === calls), wait);
  };
}
