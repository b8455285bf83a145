import { inOwnLanguage, t } from "../text/index.js";
import { h, patch } from "../ui/dom.js";
import { attempt, button, iconButton } from "../ui/widgets.js";

const MAX_LENGTH = 200;

/** The chat panel, and the button that opens it. */
export class Chat {
  toggle = iconButton("chat", t.chat, () => this.#setOpen(Boolean(this.element.hidden)));
  element = h("aside", { class: "chat", "aria-label": t.chat, hidden: true });
  #log = h("div", { class: "chat-log", role: "log" });
  #input = h("input", {
    "aria-label": t.message,
    placeholder: t.message,
    maxlength: MAX_LENGTH,
    autocomplete: "off",
    enterkeyhint: "send",
  });
  #session;

  /** @param {import("../net/session.js").Session} session */
  constructor(session) {
    this.#session = session;
    this.toggle.setAttribute("aria-expanded", "false");
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.#setOpen(false));
    const close = iconButton("close", t.close, () => this.#setOpen(false));
    const composer = session.table.seat ? this.#composer() : [h("p", { class: "muted" }, t.spectatorsCannotChat)];
    this.element.append(h("header", {}, h("h2", {}, t.chat), close), this.#log, ...composer);
  }

  /** @param {Api.Event} [event] */
  draw(event) {
    const { chat, seat } = this.#session.table;
    const incoming = event?.announced || (event?.chatted && event.chatted.seat !== seat);
    if (incoming && this.element.hidden) this.toggle.classList.add("unread");
    patch(this.#log, chat.at(-1)?.seq, () => {
      queueMicrotask(() => this.#scrollToEnd());
      return chat.map((line) =>
        line.seat
          ? h(
              "p",
              { class: line.seat === seat && "own" },
              h("bdi", { class: "name" }, line.name),
              h("bdi", {}, inOwnLanguage(line.text)),
            )
          : h("p", {}, h("span", { class: "tag gold" }, t.announcement), " ", h("bdi", {}, line.text)),
      );
    });
  }

  #composer() {
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      const text = this.#input.value.trim();
      if (!text) return;
      this.#input.value = "";
      attempt(() =>
        this.#say(text).catch((error) => {
          this.#input.value ||= text;
          throw error;
        }),
      );
    };
    const phrases = t.phrases.map((phrase) => button(phrase, () => this.#say(phrase), { class: "phrase" }));
    return [
      h("div", { class: "phrases" }, phrases),
      h("form", { onsubmit }, this.#input, h("button", { class: "button" }, t.send)),
    ];
  }

  /** @param {string} text */
  async #say(text) {
    await this.#session.say(text);
    if (this.#coversTable()) this.#setOpen(false);
  }

  /** On a small screen the panel lies over the cards, and a keyboard would hide the rest. */
  #coversTable() {
    return getComputedStyle(this.element).position === "absolute";
  }

  #scrollToEnd() {
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** @param {boolean} open */
  #setOpen(open) {
    this.element.hidden = !open;
    this.toggle.setAttribute("aria-expanded", String(open));
    this.toggle.classList.remove("unread");
    this.#scrollToEnd();
    if (!open) this.toggle.focus();
    else if (!this.#coversTable()) this.#input.focus();
  }
}
