import { browserHost } from "./web.js";

/** @import { Host } from "./host.js" */

/**
 * @typedef {object} FileSystem
 * @property {(path: string) => boolean} existsSync
 * @property {(path: string, encoding: string) => string} readFileSync
 * @property {(path: string, text: string, options: object) => void} writeFileSync
 * @property {(from: string, to: string) => void} renameSync
 */

/**
 * For Node, where a storage key is the path of a file.
 * @returns {Host}
 */
export function nodeHost() {
  if (typeof WebSocket !== "function") throw new Error("ddz-sdk needs the WebSocket of Node 22.4 or later");
  // An import of node:fs would stop the bundlers of the other hosts.
  /** @type {{getBuiltinModule: (name: "fs") => FileSystem, pid: number}} */
  const process = Reflect.get(globalThis, "process");
  const fs = process.getBuiltinModule("fs");
  return {
    ...browserHost(),
    load: (path) => (fs.existsSync(path) ? fs.readFileSync(path, "utf8") : ""),
    save(path, value) {
      // A guest has no other key, so a crash must not leave half a file.
      const draft = `${path}.${process.pid}`;
      fs.writeFileSync(draft, value, { mode: 0o600 });
      fs.renameSync(draft, path);
    },
  };
}
