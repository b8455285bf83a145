// What a player can do about somebody else at the table.

import { occupantOf } from "../game/table.js";
import { hasMuted, refreshAccount, setMuted } from "../net/account.js";
import { identity } from "../net/identity.js";
import { call, Refused } from "../net/rpc.js";
import { t } from "../text/index.js";
import { h } from "../ui/dom.js";
import { avatar, playerName } from "../ui/people.js";
import { button, field, form, iconButton, openDialog, toast } from "../ui/widgets.js";

/** @typedef {import("../net/session.js").Session} Session */

const REASON_LENGTH = 500;

/** @param {Api.Player | undefined} player */
export const isAnotherPerson = (player) => Boolean(player?.id) && player?.id !== identity()?.player.id;

/**
 * @param {Session} session
 * @param {number} seat
 * @param {Api.Player} player
 * @param {() => void} close
 */
function reportForm({ table }, seat, player, close) {
  const reason = h("input", { required: true, maxlength: REASON_LENGTH, autocomplete: "off" });
  return form([field(t.reportReason, reason), h("p", { class: "muted small" }, t.reportNote)], t.report, async () => {
    // A report names a seat, and must not land on the next person to sit there.
    const holder = occupantOf(table, seat)?.player;
    if (holder?.id && holder.id !== player.id) throw new Refused({ message: t.seatChanged });
    await call("MatchService/Report", { tableId: table.id, code: table.code, seat, reason: reason.value });
    close();
    toast(t.reported);
  });
}

/**
 * @param {Session} session
 * @param {number} seat
 * @param {Api.Player} player
 */
export async function openPersonMenu(session, seat, player) {
  await refreshAccount();
  const muted = hasMuted(player.id);
  const toggle = async () => {
    await setMuted(player.id, !muted);
    dialog.close();
    toast(muted ? t.nowUnmuted : t.nowMuted);
  };
  const dialog = openDialog(
    t.muteOrReport,
    h("p", { class: "who" }, avatar(player), playerName(player)),
    h("p", { class: "muted small" }, t.muteNote),
    button(muted ? t.unmute : t.mute, toggle),
    h("hr"),
    reportForm(session, seat, player, () => dialog.close()),
  );
}

/**
 * The button on a seat. A bot and the player's own seat have none.
 * @param {Session} session
 * @param {number} seat
 * @param {Api.Player} player
 */
export function personButton(session, seat, player) {
  if (!isAnotherPerson(player)) return undefined;
  const opener = iconButton("flag", t.muteOrReportName(player.name), () => openPersonMenu(session, seat, player));
  opener.classList.add("person-button");
  return opener;
}
