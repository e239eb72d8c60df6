/** Calls a server's HTTP routes, which are beside its WebSocket. */

import { Refusal } from "./refusal.js";

const SERVER_FAULTS = new Set(["UNAVAILABLE", "INTERNAL"]);

/**
 * @param {string} url
 * @param {string | null} [language]
 */
export function withLanguage(url, language) {
  if (!language || /[?&]lang=/.test(url)) return url;
  return `${url}${url.includes("?") ? "&" : "?"}lang=${encodeURIComponent(language)}`;
}

/**
 * @param {string} socketUrl If it asks for a language, so does the call.
 * @param {{ method: string, route: string, body?: object, token?: string }} call
 * @param {number} timeoutMs
 * @param {{ signal?: AbortSignal, isText?: boolean }} [how]
 * @returns {Promise<any>}
 */
export async function callApi(socketUrl, { method, route, body, token }, timeoutMs, how = {}) {
  const url = new URL(socketUrl, globalThis.location?.href);
  const site = `${url.protocol.replace("ws", "http")}//${url.host}`;
  const timeout = AbortSignal.timeout(timeoutMs);
  let answer;
  try {
    const address = `${site}${url.pathname.replace(/\/ws$/, "")}/api/${route}`;
    const response = await fetch(withLanguage(address, url.searchParams.get("lang")), {
      method,
      // Not Authorization, which the browser needs if a proxy asks for a password.
      headers: {
        ...(token && { "Antehall-Token": token }),
        ...(body && { "Content-Type": "application/json" }),
      },
      body: body && JSON.stringify(body),
      signal: how.signal ? AbortSignal.any([how.signal, timeout]) : timeout,
    });
    if (response.status === 204) return {};
    if (how.isText && response.ok) {
      // Unlike text(), this keeps the mark by which a spreadsheet knows UTF-8.
      return new TextDecoder("utf-8", { ignoreBOM: true }).decode(await response.arrayBuffer());
    }
    const isJson = response.headers.get("content-type")?.startsWith("application/json");
    answer = isJson && (await response.json());
    if (!answer || SERVER_FAULTS.has(answer.code)) throw new Error(`status ${response.status}`);
    if (response.ok) return answer;
  } catch (error) {
    how.signal?.throwIfAborted();
    const { cause = error } = /** @type {Error} */ (error);
    const message = `Cannot ${method.toLowerCase()} /api/${route} from ${url.host} (${cause}).`;
    throw new Refusal("UNREACHABLE", message);
  }
  throw new Refusal(answer.code, answer.message);
}
