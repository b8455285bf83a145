// What the table does beyond showing its state: the big moments, sounds, and a line for screen readers.

import { parseCards } from "../game/cards.js";
import { occupantOf } from "../game/table.js";
import { describeCombination, t } from "../text/index.js";
import { actionText, wildRanks } from "../ui/cards.js";
import { h } from "../ui/dom.js";
import { nameOf } from "../ui/people.js";
import { hasWon, winners } from "../ui/result.js";
import { playSound } from "./sound.js";

const MOMENT_MS = 1700;
const SPARKS = 16;
const LINES_KEPT = 6;

/** @type {Record<string, string>} */
const MOMENTS = { KIND_BOMB: "bomb", KIND_CHAINED_BOMB: "bomb", KIND_ROCKET: "rocket" };

export class Effects {
  #moments = h("div", { class: "moments", "aria-hidden": "true" });
  #narration = h("div", { class: "visually-hidden", "aria-live": "polite" });
  element = h("div", { class: "effects" }, this.#moments, this.#narration);

  /**
   * @param {import("../game/table.js").Table} table
   * @param {Api.Event} event
   */
  react(table, { dealt, turnStarted, acted, landlordChosen, wildsDrawn, handOpened, settled }) {
    /** @param {number} seat */
    const nameAt = (seat) => nameOf(occupantOf(table, seat)?.player ?? { name: t.seat(seat) });
    if (dealt && dealt.number > 1) this.#show("news", t.redeal);
    if (landlordChosen || wildsDrawn) {
      // The last wild rank follows the landlord at once, so the two share a line.
      const { landlord, seat, wilds, handicap } = table;
      const news = [
        landlord && (landlord === seat ? t.youAreLandlord : t.isLandlord(nameAt(landlord))),
        wildsDrawn && t.wildsAre(wildRanks(wilds)),
        handicap && t.handicapIs(handicap),
      ];
      this.#show("news", news.filter(Boolean).join(" · "));
    }
    if (handOpened) this.#show("news", `${t.opensHand(nameAt(handOpened.seat))} ×${handOpened.factor}`);
    if (turnStarted?.seat === table.seat && !occupantOf(table, table.seat)?.trustee) {
      playSound("turn");
      this.#narrate(t.yourTurn);
    }
    if (acted) {
      const kind = acted.combination?.kind ?? "";
      const shown = table.shown.get(acted.seat) ?? {};
      this.#narrate(`${nameAt(acted.seat)}: ${actionText(shown)}`);
      if (acted.combination && MOMENTS[kind]) {
        const factor = shown.factor === 1 ? "" : ` ×${shown.factor}`;
        this.#show(MOMENTS[kind], describeCombination(acted.combination) + factor);
      }
      if (parseCards(acted.action?.play).length > 0) playSound(MOMENTS[kind] ? "bomb" : "card");
    }
    if (settled) {
      if (settled.spring || settled.antiSpring) this.#show("spring", `${settled.spring ? t.spring : t.antiSpring} ×2`);
      if (table.seat) playSound(hasWon(settled, table.seat) ? "win" : "loss");
      this.#narrate(winners(settled));
    }
  }

  /**
   * @param {string} style
   * @param {string} text
   */
  #show(style, text) {
    const sparks = Array.from({ length: style === "news" ? 0 : SPARKS }, (_, place) =>
      h("i", { "--turn": place / SPARKS, "--reach": 0.6 + Math.random() * 0.6 }),
    );
    const moment = h("div", { class: `moment ${style}` }, sparks, h("strong", {}, text));
    this.#moments.replaceChildren(moment);
    setTimeout(() => moment.remove(), MOMENT_MS);
    this.#narrate(text);
  }

  /** @param {string} text */
  #narrate(text) {
    this.#narration.append(h("p", {}, text));
    if (this.#narration.childElementCount > LINES_KEPT) this.#narration.firstElementChild?.remove();
  }
}
