import { h } from "../../../assets/js/ui/dom.js";
import { isId } from "../ids.js";
import { admin } from "../key.js";
import { t } from "../text/index.js";
import { heading, identifier, listing, searchBox, time, typed } from "../ui/parts.js";

/**
 * The request's fields, a line each.
 * @param {string} json
 */
function details(json) {
  const lines = Object.entries(JSON.parse(json)).map(([name, value]) => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    const page = /^player_?id$/i.test(name) ? "player" : "audit";
    const shown = isId(text) ? h("a", { href: `#/${page}/${text}` }, identifier(text)) : typed(text);
    return [h("dt", {}, name), h("dd", {}, shown)];
  });
  return h("dl", { class: "facts small" }, ...lines);
}

/** @param {V1.AuditEntry} entry */
const entryRow = ({ at, keyName, role, call, request = "{}", unconfirmed }) => [
  time(at),
  h(
    "span",
    { class: "who" },
    h("bdi", { class: "name", title: keyName }, keyName),
    h("span", { class: "tag" }, role && t.roles[role]),
  ),
  [call, " ", unconfirmed && h("span", { class: "tag costly", title: t.unconfirmedNote }, t.unconfirmed)],
  details(request),
];

/** @param {string} query a key's name, the id of a player, table or game, or nothing for every entry */
export function auditPage(query) {
  const filter = isId(query) ? { about: query } : { keyName: query };
  const entries = listing([t.when, t.key, t.call, t.request], t.noEntries, async (pageToken) => {
    const { entries = [], nextPageToken } = await admin("ListAuditLog", { ...filter, pageToken });
    return { rows: entries.map(entryRow), nextPageToken };
  });
  return [heading(t.pages.audit, searchBox("audit", t.keyOrId, query)), h("section", { class: "panel" }, entries)];
}
