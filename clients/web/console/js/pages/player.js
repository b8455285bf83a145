import { t as clientText, dateTime } from "../../../assets/js/text/index.js";
import { fill, h } from "../../../assets/js/ui/dom.js";
import { avatar, playerName } from "../../../assets/js/ui/people.js";
import { attempt, score } from "../../../assets/js/ui/widgets.js";
import { admin, may } from "../key.js";
import { t } from "../text/index.js";
import { jobButton } from "../ui/job.js";
import { accountTags, heading, identifier, listing, panel, person, time, typed } from "../ui/parts.js";
import { playerJobs, reasonField, voidGames } from "../ui/player-jobs.js";

/** @param {V1.Sanction} sanction */
const sanctionText = ({ reason, endsAt }) =>
  h("p", {}, endsAt ? t.until(dateTime(endsAt)) : t.forGood, " · ", typed(reason));

/**
 * @param {V1.Account} account
 * @param {string | undefined} tableId
 */
function facts({ player, createdAt, formerNames, provider, subject, ban, mute }, tableId) {
  /** @type {[string, Child][]} */
  const rows = [
    [t.id, identifier(player?.id)],
    [t.created, time(createdAt)],
    [t.formerNames, formerNames && h("span", { class: "row" }, formerNames.map(typed))],
    [t.provider, provider && typed(`${provider}:${subject}`)],
    [t.banned, ban && sanctionText(ban)],
    [t.muted, mute && sanctionText(mute)],
    [t.seat, tableId && h("a", { href: `#/tables/${player?.id}` }, t.showTable)],
  ];
  const known = rows.filter(([, value]) => value);
  return h("dl", { class: "facts" }, ...known.map(([label, value]) => [h("dt", {}, label), h("dd", {}, value)]));
}

/**
 * @param {V1.Account} account
 * @param {() => void} reload
 */
function jobs({ player = {}, ban, mute }, reload) {
  const job = playerJobs(player, reload);
  /** @type {[string, Child[]][]} */
  const groups = [
    [t.conduct, [job.ban, job.mute, (ban || mute) && job.pardon, job.rename]],
    [t.pages.boards, [job.unlist, job.relist, job.voidAll]],
    [t.account, [player.registered && job.resetPassword, job.revoke, job.export, job.delete]],
  ];
  const rows = groups
    .filter(([, buttons]) => buttons.some(Boolean))
    .map(([label, buttons]) => [h("dt", {}, label), h("dd", { class: "row" }, ...buttons)]);
  return rows.length > 0 && panel(t.actions, h("dl", { class: "facts" }, ...rows));
}

/**
 * @param {V1.Settled} game
 * @param {string} playerId
 * @param {() => void} reload
 */
function gameRow({ gameId = "", settledAt, scores = [], landlord, ranked, variant }, playerId, reload) {
  const seats = scores.map(({ seat, player, delta }) =>
    h(
      "span",
      { class: "who" },
      person(player),
      seat === landlord && h("span", { class: "tag" }, t.landlord),
      score(delta),
    ),
  );
  const voidIt = jobButton("voidGame", "VoidGames", {
    about: identifier(gameId),
    fields: reasonField,
    run: ({ reason }) => voidGames({ gameIds: [gameId], reason }),
    after: reload,
    grave: true,
  });
  const tags = [
    variant && h("span", { class: "tag" }, clientText.variants[/** @type {Api.Variant} */ (variant)]),
    ranked && h("span", { class: "tag gold" }, t.ranked),
  ];
  return [
    [h("div", { class: "row" }, time(settledAt), tags), identifier(gameId)],
    score(scores.find((seat) => seat.playerId === playerId)?.delta),
    h("div", { class: "row seats" }, seats),
    voidIt,
  ];
}

/** @param {string} playerId */
export function playerPage(playerId) {
  const page = h("div", { class: "stack" }, h("p", { class: "empty" }, t.loading));
  const load = async () => {
    const first = await admin("GetPlayer", { playerId });
    const { account = {}, tableId } = first;
    const { id = playerId, name = "" } = account.player ?? {};
    const whenEmpty = first.gamesUnavailable ? t.gamesUnavailable : t.noGames;
    const games = listing([t.game, t.score, t.seats, ""], whenEmpty, async (pageToken) => {
      const { games = [], nextPageToken } = pageToken ? await admin("GetPlayer", { playerId, pageToken }) : first;
      return { rows: games.map((game) => gameRow(game, id, reload)), nextPageToken };
    });
    const links = [
      may("ListReports") && h("a", { class: "chip", href: `#/reports/${id}` }, t.pages.reports),
      may("ListOddPairs") && h("a", { class: "chip", href: `#/boards/${id}` }, t.oddPairs),
      may("ListAuditLog") && h("a", { class: "chip", href: `#/audit/${id}` }, t.pages.audit),
    ];
    const title = h("span", { class: "who" }, avatar({ name }), playerName({ name }));
    const about = panel(t.account, accountTags(account), facts(account, tableId));
    fill(page, heading(title, links), h("div", { class: "pair" }, about, jobs(account, reload)), panel(t.games, games));
  };
  /** @type {() => Promise<void>} */
  const reload = () => attempt(load, (message) => fill(page, h("p", { class: "empty" }, message)));
  reload();
  return page;
}
