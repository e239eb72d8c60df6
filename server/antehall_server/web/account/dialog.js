/** Signing up and in, moving to another device, and the player's data. Loaded when first opened. */

/** @import { Client } from "../client/index.js" */
/** @import { LinkCode, SignedIn } from "../client/types.js" */
/** @import { Attributes, Content } from "../lib/dom.js" */
/** @typedef {Record<string, string>} Typed */

import { actionButton, button } from "../components/button.js";
import { copyField } from "../components/copy-field.js";
import { modal } from "../components/modal.js";
import { h } from "../lib/dom.js";
import { urlOf } from "../lib/paths.js";
import { account } from "../state/account.js";
import { setDraft } from "../state/chat.js";
import { closeDialog } from "../state/dialog.js";
import { goToFrontPage } from "../state/navigation.js";
import { clearFeedback, showFeedback, showRefusal } from "../state/notices.js";
import { noteGame, savedToken, savedUsername, saveIdentity } from "../state/saved-games.js";
import { inOrder, runAction, session } from "../state/session.js";
import { changeSettings, settings } from "../state/settings.js";
import { text } from "../text/index.js";
import { words } from "./words.js";

const STEPS = { start, signUp, signIn, recover, useLink, link, password, remove };

/** It outlives the dialog, until the player says that they have saved it. */
let recoveryCode = "";
let replacesCode = false;
/** @type {LinkCode | undefined} */
let linkCode;

export function accountDialog() {
  if (recoveryCode) return modal("account", words.recoveryCode, showRecoveryCode());
  const { step } = account;
  return modal(
    "account",
    words.titles[step],
    h("div.account-step", { key: step }, STEPS[step]()),
    step !== "start" && button(words.back, () => show("start"), { look: "bare" }),
  );
}

function start() {
  const username = savedUsername();
  const hasData = Boolean(savedToken());
  return [
    username ? h("p", text.account.signedInAs, " ", h("bdi.name", username)) : h("p", words.guest),
    username ? stepButton("password") : [stepButton("signUp", "gold"), stepButton("signIn")],
    hasData && actionButton(words.titles.link, makeLinkCode),
    !username && stepButton("useLink"),
    hasData && [actionButton(words.download, download), stepButton("remove")],
    username && actionButton(words.signOut, () => leave((client) => client.account.signOut())),
  ];
}

function signUp() {
  return form(
    words.titles.signUp,
    (client, typed) => client.account.signUp(typed.username, typed.password),
    h("p.muted", words.keepsGames),
    usernameField(settings.name),
    newPasswordField("password", words.password),
  );
}

function signIn() {
  return [
    form(
      words.titles.signIn,
      (client, typed) => client.account.signIn(typed.username, typed.password),
      guestWarning(),
      usernameField(),
      passwordField(),
    ),
    stepButton("recover"),
  ];
}

function recover() {
  return form(
    words.setPassword,
    (client, typed) => client.account.recover(typed.username, typed.code, typed.newPassword),
    guestWarning(),
    usernameField(),
    codeField(words.recoveryCode),
    newPasswordField("newPassword", words.newPassword),
  );
}

function password() {
  return form(
    words.setPassword,
    (client, typed) => client.account.changePassword(typed.password, typed.newPassword),
    h("p.muted", words.endsSessions),
    passwordField(),
    newPasswordField("newPassword", words.newPassword),
  );
}

function useLink() {
  return form(
    words.titles.signIn,
    (client, typed) => client.account.useLinkCode(typed.code.replace(/.*#link=/, "")),
    h("p.muted", words.ownCodeOnly),
    guestWarning(),
    codeField(words.linkCode, account.linkCode),
  );
}

function link() {
  if (!linkCode?.qrCode || !linkCode.url) return null;
  const countdown = h("ah-countdown", { until: linkCode.expiresAt, role: "timer" });
  return [
    h("p", words.scan),
    qrCode(linkCode.qrCode),
    h("p.link-code", h("b.code", linkCode.linkCode), " ", countdown),
    copyField(linkCode.url, words.copyLink),
  ];
}

function remove() {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    const typed = read(event);
    leave((client) => client.account.delete(typed.password));
  };
  return h(
    "form.account-step",
    { onsubmit },
    h("p.warning", words.deleteWarning),
    savedUsername() && passwordField(),
    h("button.button.red", { type: "submit" }, words.deleteForGood),
  );
}

function showRecoveryCode() {
  const done = () => {
    recoveryCode = "";
    closeDialog();
  };
  return [
    replacesCode && h("p.warning", words.newRecoveryCode),
    h("p", words.saveRecoveryCode),
    h("p.link-code", h("b.code", recoveryCode)),
    copyField(recoveryCode, words.copyRecoveryCode),
    button(words.saved, done, { look: "gold" }),
  ];
}

/** @param {typeof account.step} step */
function show(step) {
  account.step = step;
  clearFeedback();
}

/**
 * @param {typeof account.step} step
 * @param {string} [look]
 */
function stepButton(step, look) {
  return button(words.titles[step], () => show(step), { look });
}

function guestWarning() {
  return savedToken() && !savedUsername() && h("p.warning", words.replacesGuest);
}

/**
 * @param {string} label
 * @param {(client: Client, typed: Typed) => Promise<SignedIn>} send
 * @param {Content[]} content
 */
function form(label, send, ...content) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    const typed = read(event);
    runAction(() => inOrder(async (client) => become(client, await send(client, typed))));
  };
  const submit = h("button.button.gold", { type: "submit", "aria-disabled": session.isBusy }, label);
  return h("form.account-step", { onsubmit }, ...content, submit);
}

/** @param {SubmitEvent} event */
function read(event) {
  event.preventDefault();
  const fields = new FormData(/** @type {HTMLFormElement} */ (event.target));
  return /** @type {Typed} */ (Object.fromEntries(fields));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Attributes} attributes
 */
function field(name, label, attributes) {
  const plain = { name, required: true, autocapitalize: "none", spellcheck: "false" };
  return h("label.field", h("span", label), h("input", { ...plain, ...attributes }));
}

/** @param {string} [value] */
function usernameField(value) {
  return field("username", words.username, { value, autocomplete: "username" });
}

function passwordField() {
  return field("password", words.password, { type: "password", autocomplete: "current-password" });
}

/**
 * @param {string} name
 * @param {string} label
 */
function newPasswordField(name, label) {
  const placeholder = words.passwordHint;
  return field(name, label, { type: "password", autocomplete: "new-password", placeholder });
}

/**
 * @param {string} label
 * @param {string} [value]
 */
function codeField(label, value) {
  return field("code", label, { value, autocomplete: "off", autocapitalize: "characters" });
}

/** @param {string[]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `0 0 ${rows.length} ${rows.length}`;
  const path = h("path", { d: squares.join("") });
  return h("svg.qr-code", { viewBox, role: "img", "aria-label": words.qrCode }, path);
}

/**
 * @param {Client} client
 * @param {SignedIn} signedIn
 */
async function become(client, signedIn) {
  saveIdentity(signedIn);
  recoveryCode = signedIn.recoveryCode ?? "";
  replacesCode = account.step !== "signUp";
  show("start");
  if (!recoveryCode) closeDialog();
  await client.send("ping");
  const { name, username } = client.identity ?? {};
  if (!username) changeSettings({ name });
  if (!recoveryCode) showFeedback(words.welcome(name ?? ""));
  await noteGamesElsewhere(client).catch(showRefusal);
}

/**
 * Those that the player left unfinished on another device, or before signing out.
 * @param {Client} client
 */
async function noteGamesElsewhere(client) {
  const { rooms } = await client.request("GET", "account");
  for (const room of rooms.reverse()) {
    const info = await client.roomInfo(room).catch(() => null);
    if (info && info.gameStatus !== "finished") noteGame(info);
  }
}

/** @param {(client: Client) => Promise<void>} end */
function leave(end) {
  return runAction(async () => {
    await inOrder(end);
    saveIdentity({ playerId: "", token: "" });
    changeSettings({ name: undefined });
    setDraft("");
    closeDialog();
    goToFrontPage();
  });
}

function makeLinkCode() {
  return runAction(async () => {
    linkCode = await inOrder((client) => client.account.linkCode(urlOf("")));
    show("link");
  });
}

function download() {
  return runAction(async () => {
    const data = await inOrder((client) => client.account.download());
    const file = new Blob([JSON.stringify(data, null, 2)], { type: "application/json" });
    const saving = document.createElement("a");
    Object.assign(saving, { href: URL.createObjectURL(file), download: "antehall-data.json" });
    saving.click();
    URL.revokeObjectURL(saving.href);
  });
}
