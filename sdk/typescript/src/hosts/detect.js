/// <reference path="./globals.d.ts" />
import { nodeHost } from "./node.js";
import { browserHost, cocosHost } from "./web.js";
import { wechatHost } from "./wechat.js";

export function detectHost() {
  // A page inside WeChat's browser has a `wx` too, without sockets.
  if (typeof wx === "object" && typeof wx.connectSocket === "function") return wechatHost(wx);
  if (typeof XMLHttpRequest === "undefined" && typeof process === "object" && process.versions?.node) return nodeHost();
  const canFetch = typeof fetch === "function" && typeof AbortSignal === "function" && "timeout" in AbortSignal;
  return canFetch ? browserHost() : cocosHost();
}
