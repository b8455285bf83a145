import { isMyTurn } from "../game/table.js";
import { identity } from "../net/identity.js";
import { currentSession, onSessionChange } from "../net/session.js";
import { tableRoute } from "../table/enter.js";
import { language, switchLanguage, t } from "../text/index.js";
import { openAccount } from "../ui/account.js";
import { h, patch } from "../ui/dom.js";
import { openHelp } from "../ui/help.js";
import { icon } from "../ui/icons.js";
import { notices } from "../ui/notices.js";
import { playerName } from "../ui/people.js";
import { button } from "../ui/widgets.js";

/**
 * The way back for a player who has wandered off from their seat.
 * @param {AbortSignal} signal
 */
function seatBanner(signal) {
  const banner = h("div", { class: "seat-banner" });
  const draw = () => {
    const session = currentSession();
    const words = session?.table.seat && (isMyTurn(session.table) ? t.yourTurn : t.seatedAt(session.table.code));
    patch(
      banner,
      words,
      () =>
        session &&
        typeof words === "string" && [
          words,
          h("a", { class: "button primary", href: tableRoute(session) }, t.backToTable),
        ],
    );
  };
  onSessionChange(draw, signal);
  draw();
  return banner;
}

/**
 * What surrounds every page but the table.
 * @param {AbortSignal} signal
 * @param {import("../ui/dom.js").Child[]} content
 */
export function frame(signal, ...content) {
  const player = identity()?.player;
  const otherLanguage = language === "zh" ? { lang: "en", label: "English" } : { lang: "zh", label: "中文" };
  const navigation = h(
    "nav",
    {},
    h(
      "a",
      { class: "chip", href: "#/leaderboard", "aria-label": t.leaderboard },
      icon("trophy"),
      h("span", {}, t.leaderboard),
    ),
    button([icon("help"), h("span", {}, t.howToPlay)], openHelp, { class: "chip", "aria-label": t.howToPlay }),
    button([icon("person"), player ? playerName(player) : h("b", {}, t.signIn)], openAccount, {
      class: "chip account",
      title: t.account,
    }),
    button(otherLanguage.label, switchLanguage, { class: "chip", lang: otherLanguage.lang }),
  );
  const brand = h(
    "a",
    { class: "brand", href: "#/", "aria-label": t.lobby },
    h("span", { class: "avatar landlord" }),
    h("span", {}, t.title),
  );
  return h(
    "div",
    { class: "frame" },
    h("header", {}, brand, navigation),
    notices(signal),
    seatBanner(signal),
    h("main", {}, ...content),
  );
}
