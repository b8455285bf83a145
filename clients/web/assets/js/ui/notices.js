import { onAccountChange, ownBan } from "../net/account.js";
import { dateTime, t } from "../text/index.js";
import { h, patch } from "./dom.js";

/**
 * What keeps the player from playing: a ban, or maintenance.
 * @param {AbortSignal} signal
 */
export function notices(signal) {
  const ban = h("p", { class: "operator-notice ban", role: "status" });
  const draw = () => patch(ban, ownBan(), () => ownBan() && [h("b", {}, t.bannedTitle), h("bdi", {}, ownBan())]);
  onAccountChange(draw, signal);
  draw();
  return [ban, h("p", { class: "operator-notice", "data-while-off": "new_games" }, t.maintenance)];
}

/** @param {Api.Sanction} mute the operator's */
export function muteNotice({ endsAt, reason }) {
  return [endsAt ? t.mutedUntil(dateTime(endsAt)) : t.mutedForGood, " ", h("bdi", {}, reason)];
}
