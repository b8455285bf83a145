import { BROKEN } from "./host.js";

/** @import { Host } from "./host.js" */

/** @returns {Host} */
export function browserHost() {
  return {
    connect(url, listener) {
      const socket = new WebSocket(url);
      socket.onopen = () => listener.opened();
      socket.onmessage = ({ data }) => listener.received(data);
      socket.onclose = ({ code, reason }) => listener.closed(code, reason);
      // Node and native Cocos may report a failed connection by an error alone.
      socket.onerror = () => listener.closed(BROKEN, "");
      return socket;
    },
    async post({ url, headers, body, timeout }) {
      const response = await fetch(url, { method: "POST", headers, body, signal: AbortSignal.timeout(timeout) });
      return { status: response.status, body: await response.text() };
    },
    load: (key) => localStorage.getItem(key) ?? "",
    save: (key, value) => localStorage.setItem(key, value),
    randomBytes: async (length) => crypto.getRandomValues(new Uint8Array(length)),
    onWake(listener) {
      const scope = typeof addEventListener === "function" ? globalThis : undefined;
      const page = typeof document === "object" ? document : undefined;
      const shown = () => page?.hidden || listener();
      scope?.addEventListener("online", listener);
      page?.addEventListener("visibilitychange", shown);
      return () => {
        scope?.removeEventListener("online", listener);
        page?.removeEventListener("visibilitychange", shown);
      };
    },
  };
}

/**
 * For Cocos Creator's native builds, which have XMLHttpRequest but may lack `fetch`, `AbortSignal` and `crypto`.
 * @returns {Host}
 */
export function cocosHost() {
  const browser = browserHost();
  return {
    ...browser,
    post: ({ url, headers, body, timeout }) =>
      new Promise((resolve, reject) => {
        const request = new XMLHttpRequest();
        request.open("POST", url, true);
        request.timeout = timeout;
        for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
        request.onload = () => resolve({ status: request.status, body: request.responseText });
        request.onerror = request.ontimeout = () => reject(new Error("no answer came"));
        request.send(body);
      }),
    randomBytes: async (length) =>
      typeof crypto === "object" ? browser.randomBytes(length) : Uint8Array.from({ length }, () => Math.random() * 256),
  };
}
