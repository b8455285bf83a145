import { becomeGuest, forgetIdentity, identity, register, signIn } from "../net/identity.js";
import { Refused } from "../net/rpc.js";
import { t } from "../text/index.js";
import { fill, h } from "./dom.js";
import { avatar, playerName } from "./people.js";
import { ask, button, field, form, openDialog, segmented } from "./widgets.js";

/** A name to start from, so that a newcomer need not type before playing. */
const SUGGESTED_NAME = t.guestName(100 + Math.floor(Math.random() * 900));

/** @param {string} [value] */
export function nameInput(value = SUGGESTED_NAME) {
  const input = h("input", { value, required: true, maxlength: 48, autocomplete: "username", spellcheck: "false" });
  input.addEventListener("focus", () => input.value === SUGGESTED_NAME && input.select());
  return input;
}

/** Makes a guest of a newcomer who came by a link. */
export function askForName() {
  return new Promise((resolve, reject) => {
    const name = nameInput();
    const submit = async () => {
      await becomeGuest(name.value);
      dialog.close();
    };
    const member = button(t.haveAccount, openAccount, { class: "link" });
    const dialog = openDialog(t.welcome, form(field(t.yourName, name), t.goOn, submit), member);
    dialog.addEventListener("close", () => (identity() ? resolve(undefined) : reject(Refused.cancelled())));
  });
}

/** @param {"signIn" | "register"} mode */
function credentialsForm(mode) {
  const registering = mode === "register";
  const guest = identity()?.player;
  const name = nameInput(registering ? (guest?.name ?? "") : "");
  const autocomplete = registering ? "new-password" : "current-password";
  const password = h("input", { type: "password", required: true, minlength: registering && 8, autocomplete });
  const note = registering ? t.registerNote : guest && t.signInNote;
  const fields = [note && h("p", { class: "muted" }, note), field(t.name, name), field(t.password, password)];
  return form(fields, t[mode], async () => {
    await (registering ? register : signIn)(name.value, password.value);
    // Every part of the page, its connection included, starts again as the new player.
    location.reload();
  });
}

/** @param {Api.Player} player */
async function signOut(player) {
  const answers = { stay: t.cancel, go: t.signOut };
  if (!player.registered && (await ask(t.signOut, t.guestSignOut, answers)) !== "go") return;
  forgetIdentity();
  location.replace("#/");
  location.reload();
}

export function openAccount() {
  const player = identity()?.player;
  const body = h("div", {});
  /** @param {"signIn" | "register"} mode */
  const show = (mode) => fill(body, credentialsForm(mode));
  const first = player ? "register" : "signIn";
  show(first);
  const dialog = openDialog(
    t.account,
    player && [
      h(
        "p",
        { class: "who" },
        avatar(player),
        playerName(player),
        !player.registered && h("span", { class: "tag" }, t.guest),
      ),
      h(
        "div",
        { class: "actions" },
        h("a", { class: "button", href: `#/player/${player.id}`, onclick: () => dialog.close() }, t.myGames),
        button(t.signOut, () => signOut(player)),
      ),
    ],
    !player?.registered && [segmented(t.account, { signIn: t.signIn, register: t.register }, first, show), body],
  );
}
