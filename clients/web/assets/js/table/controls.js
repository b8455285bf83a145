import { parseCards } from "../game/cards.js";
import { isMyTurn, isRunning, mayOpenWithLead, occupantOf } from "../game/table.js";
import { call } from "../net/rpc.js";
import { describeCall, t } from "../text/index.js";
import { fill, h, patch } from "../ui/dom.js";
import { attempt, button } from "../ui/widgets.js";
import { clock } from "./clock.js";
import { readingPicker, readingsOf } from "./readings.js";

const PASS = { play: "pass" };

/**
 * What the player may say in the auction or when doubling, declining first.
 * @param {import("../game/table.js").Table} table
 * @returns {Api.Action[]}
 */
function calls({ phase, options }) {
  if (phase === "PHASE_DOUBLING") return [1, 2, 4].map((doubling) => ({ doubling }));
  if (options.bidding === "BIDDING_ROB") return [{ rob: false }, { rob: true }];
  return [0, 1, 2, 3].map((bid) => ({ bid }));
}

/** The buttons of the player's turn, and the line that answers them. */
export class Controls {
  #buttons = h("div", { class: "turn-buttons" });
  #notice = h("p", { class: "notice", role: "alert" });
  #readings = h("div", { class: "readings-holder" });
  element = h("div", { class: "controls" }, this.#notice, this.#readings, this.#buttons);
  #session;
  #hand;
  /** @type {{seq?: number, hints?: Promise<Api.Action[]>, hintsShown: number, hinted?: string, sending?: boolean}} */
  #turn = { hintsShown: 0 };

  /**
   * @param {import("../net/session.js").Session} session
   * @param {import("./hand.js").Hand} hand
   */
  constructor(session, hand) {
    this.#session = session;
    this.#hand = hand;
  }

  draw() {
    const { table } = this.#session;
    const turn = table.turns.get(table.seat);
    const trustee = isRunning(table) && Boolean(occupantOf(table, table.seat)?.trustee);
    patch(this.#buttons, [!trustee && turn], () => turn && !trustee && this.#turnButtons(turn.deadline));
    if (turn?.seq !== this.#turn.seq) {
      this.#turn = { seq: turn?.seq, hintsShown: 0 };
      fill(this.#notice);
      fill(this.#readings);
      if (turn && !trustee) this.#prompt();
    }
    for (const play of this.#buttons.querySelectorAll(".plays")) {
      play.toggleAttribute("disabled", this.#hand.selection.length === 0);
    }
  }

  /** A refusal, or a choice of readings, was about the cards selected before. */
  selectionChanged() {
    fill(this.#readings);
    this.#notice.querySelector(".refusal")?.remove();
    this.draw();
  }

  /**
   * Presses the button that has this shortcut, and says whether there is one.
   * @param {string} key
   */
  press(key) {
    const target = this.#find(key);
    target?.click();
    return Boolean(target);
  }

  /** @param {string} key */
  #find(key) {
    return [...this.element.querySelectorAll("button")].find((it) => it.getAttribute("aria-keyshortcuts") === key);
  }

  /** @param {number} deadline */
  #turnButtons(deadline) {
    const { table } = this.#session;
    const hint = button(t.hint, () => this.#hint(), { class: "button hint", "aria-keyshortcuts": "H" });
    if (table.phase === "PHASE_PLAYING") {
      const openLabel = table.openHands.size > 0 ? t.playOpen : `${t.playOpen} ×2`;
      return [
        table.toBeat &&
          button(t.pass, () => this.#act(PASS), { "aria-keyshortcuts": "P", "data-action": JSON.stringify(PASS) }),
        clock(deadline),
        hint,
        mayOpenWithLead(table) &&
          button(openLabel, () => this.#play(true), { class: "button plays", "aria-keyshortcuts": "O" }),
        button(t.play, () => this.#play(), { class: "button primary plays", "aria-keyshortcuts": "Enter" }),
      ];
    }
    const [decline, ...raises] = calls(table).map((action, place) =>
      button(describeCall(action, table.highestBid > 0), () => this.#act(action), {
        class: place === 0 ? "button" : "button primary",
        disabled: place === 0 ? table.mustCall : Boolean(action.bid && action.bid <= table.highestBid),
        "aria-keyshortcuts": place === 0 ? "P" : String(action.doubling ?? place),
        "data-action": JSON.stringify(action),
      }),
    );
    return [decline, clock(deadline), raises, hint];
  }

  /** Says what the turn asks for, where the buttons alone do not. */
  #prompt() {
    const { phase, toBeat, mustCall, highestBid } = this.#session.table;
    if (mustCall) this.#tell(t.mustCall);
    else if (phase === "PHASE_BIDDING" && !highestBid) this.#tell(t.wantLandlord);
    else if (toBeat) this.#warnIfStuck();
  }

  /**
   * Plays the selection, or asks what it means.
   * @param {boolean} [open] whether to show the hand too
   */
  async #play(open) {
    const turn = this.#turn;
    const { table } = this.#session;
    const cards = this.#hand.selection;
    const action = { play: cards.join(" "), open };
    const readings = await readingsOf(table, cards);
    if (turn !== this.#turn || this.#hand.selection.join(" ") !== action.play) return;
    if (readings.length < 2) return this.#act(action);
    fill(this.#notice);
    fill(
      this.#readings,
      readingPicker(action, readings, table.wilds, (meant) => this.#act(meant)),
    );
    const choices = [...this.#readings.querySelectorAll("button")];
    const hinted = choices.find((choice) => choice.dataset.standsFor === turn.hinted);
    hinted?.classList.add("suggested");
    (hinted ?? choices[0]).focus();
  }

  /** @param {Api.Action} action */
  async #act(action) {
    const turn = this.#turn;
    if (turn.sending || !isMyTurn(this.#session.table)) return;
    turn.sending = true;
    await attempt(
      () => this.#session.act(action),
      (message) => {
        turn.sending = false;
        fill(this.#readings);
        this.#tell(message, "refusal");
      },
    );
  }

  async #hint() {
    const turn = this.#turn;
    turn.hints ??= this.#session.hints();
    const hints = await turn.hints.catch((error) => {
      turn.hints = undefined;
      throw error;
    });
    if (turn !== this.#turn || hints.length === 0) return;
    const action = hints[turn.hintsShown++ % hints.length];
    const cards = parseCards(action.play);
    if (action.play) this.#hand.select(cards);
    turn.hinted = action.standsFor;
    this.#suggest(action);
    if (cards.length > 0) fill(this.#notice);
    else if (hints.length === 1 && action.play) this.#tell(t.cannotBeat);
    else this.#tell(t.hintIs(describeCall(action, this.#session.table.highestBid > 0)));
  }

  /** The page never passes for the player, since the speed would tell the others. */
  async #warnIfStuck() {
    const turn = this.#turn;
    const { hand, toBeat, toBeatStandsFor, options, wilds } = this.#session.table;
    const position = { hand: hand.join(" "), toBeat, toBeatStandsFor, options, wilds };
    const reply = await call("RulesService/ListPlays", position).catch(() => undefined);
    if (!reply || reply.plays?.length || turn !== this.#turn) return;
    this.#suggest(PASS);
    this.#tell(t.cannotBeat);
  }

  /** @param {Api.Action} action */
  #suggest(action) {
    for (const choice of this.#buttons.querySelectorAll("button")) {
      choice.classList.toggle("suggested", choice.dataset.action === JSON.stringify(action));
    }
  }

  /**
   * @param {string} message
   * @param {string} [style]
   */
  #tell(message, style) {
    fill(this.#notice, h("span", { class: style }, message));
  }
}
