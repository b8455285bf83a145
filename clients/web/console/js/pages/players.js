import { h } from "../../../assets/js/ui/dom.js";
import { admin } from "../key.js";
import { t } from "../text/index.js";
import { accountTags, heading, identifier, listing, note, person, searchBox, time } from "../ui/parts.js";

const MOST = 100;

/**
 * A name may hold a colon too, so such a query is tried both ways.
 * @param {string} query
 */
async function find(query) {
  const [, provider, subject] = query.match(/^([\w.-]{1,64}):(.+)$/) ?? [];
  const { accounts: vouchedFor } = provider ? await admin("FindPlayers", { provider, subject }) : {};
  return vouchedFor ?? (await admin("FindPlayers", { query, pageSize: MOST })).accounts ?? [];
}

/** @param {string} query */
export function playersPage(query) {
  const cutShort = h("p", { class: "muted small", hidden: true }, t.firstOnly(MOST));
  const load = async () => {
    const accounts = await find(query);
    cutShort.hidden = accounts.length < MOST;
    /** @param {V1.Account} account */
    const row = (account) => [
      person(account.player),
      accountTags(account),
      time(account.createdAt),
      identifier(account.player?.id),
    ];
    return { rows: accounts.map(row) };
  };
  const found = query ? listing([t.name, t.account, t.created, t.id], t.noPlayers, load) : note(t.findNote);
  return [
    heading(t.pages.players, searchBox("players", t.nameOrId, query)),
    h("section", { class: "panel" }, found, cutShort),
  ];
}
