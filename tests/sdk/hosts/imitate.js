// Runs the example bot with only the globals of a WeChat mini-game or of a native Cocos Creator build.
// Usage: node imitate.js wechat|cocos ADDRESS...
import assert from "node:assert";
import { webcrypto } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { createContext, runInContext } from "node:vm";

const [host, ...addresses] = process.argv.slice(2);
const storage = new Map();

async function post(url, headers, body) {
  const response = await fetch(url, { method: "POST", headers, body });
  return { status: response.status, text: await response.text() };
}

let frames = 0;
const wx = {
  connectSocket({ url }) {
    const socket = new WebSocket(url);
    const listen = (name, listener) => socket.addEventListener(name, listener);
    let closed;
    return {
      onOpen: (listener) => listen("open", () => listener({})),
      onError: (listener) => listen("error", () => listener({ errMsg: "connectSocket:fail" })),
      onClose(listener) {
        closed = listener;
        listen("close", ({ code, reason }) => listener({ code, reason }));
      },
      // Once, WeChat closes the socket as it does when the game goes to the background.
      onMessage: (listener) =>
        listen("message", ({ data }) =>
          ++frames === 30 ? closed({ code: 1000, reason: "interrupted" }) : listener({ data }),
        ),
      send: ({ data }) => socket.send(data),
      close: () => socket.readyState === WebSocket.OPEN && socket.close(),
    };
  },
  request({ url, header, data, dataType = "json", success, fail }) {
    post(url, header, data).then(
      ({ status, text }) => success({ statusCode: status, data: dataType === "json" ? JSON.parse(text) : text }),
      () => fail({ errMsg: "request:fail" }),
    );
  },
  getStorageSync: (key) => storage.get(key) ?? "",
  setStorageSync: (key, value) => storage.set(key, value),
  getUserCryptoManager: () => ({
    getRandomValues: ({ length, success }) =>
      success({ randomValues: webcrypto.getRandomValues(new Uint8Array(length)).buffer }),
  }),
  onShow() {},
  offShow() {},
};

class XMLHttpRequest {
  #url;
  #headers = {};

  open(_, url) {
    this.#url = url;
  }

  setRequestHeader(name, value) {
    this.#headers[name] = value;
  }

  send(body) {
    post(this.#url, this.#headers, body).then(
      ({ status, text }) => Object.assign(this, { status, responseText: text }).onload(),
      () => this.onerror(),
    );
  }
}

const localStorage = { getItem: (key) => storage.get(key) ?? null, setItem: (key, value) => storage.set(key, value) };
const globals = { wechat: { wx }, cocos: { WebSocket, XMLHttpRequest, localStorage } }[host];
const context = createContext({ ...globals, console, setTimeout, clearTimeout, setInterval, clearInterval });

const modules = new Map();
function load(path) {
  if (!modules.has(path)) {
    modules.set(path, {});
    const define = runInContext(`(exports, require) => {${readFileSync(path, "utf8")}\n}`, context, path);
    define(modules.get(path), (name) => load(resolve(dirname(path), name)));
  }
  return modules.get(path);
}

const { Client } = load(resolve(import.meta.dirname, "node_modules/ddz-sdk/dist/cjs/index.js"));
class SavingClient extends Client {
  constructor(address) {
    super(address, { storageKey: "token" });
  }
}
const bot = readFileSync(resolve(import.meta.dirname, "bot.ts"), "utf8").replace(/^(import|declare) .*/gm, "");
await runInContext(`async (Client, process) => {${bot}}`, context)(SavingClient, { argv: ["", "", ...addresses] });

assert.equal((await new SavingClient(addresses).signInAsGuest("somebody else")).name, "typescript");
