// Edits wait here and go to the server one at a time, in order, until each is answered.
// They are plain data, kept in sessionStorage: a lost connection, an expired login or a
// reload loses none. Each has a key, so that the server applies it once however often it is sent.

import * as fields from "./fields.js";
import { announce, showSaveState, showTrouble } from "./notices.js";
import { request, settings } from "./server.js";

const TYPING_PAUSE = 500;
const LONGEST_PAUSE = 3000;
const LONGEST_RETRY = 8000;
const STORAGE_KEY = `outbox:${settings.page}`;

const queue = [];
// Typed text that the server refused, by control. It stays until it is mended.
const refused = new Map();
let version = settings.version;
let stale = false;
let busy = false;
let failures = 0;
let timer;
let quietUntil = 0;
const whenDrained = [];

const newKey = () => crypto.getRandomValues(new BigUint64Array(2)).reduce((key, n) => key + n.toString(36), "");

/** Whether a control holds something that the server does not have yet. */
export const isPending = (control) => {
  const handle = fields.handleOf(control);
  return refused.has(handle) || queue.some((item) => item.handle === handle && item.edit.op === "set");
};

export const isSending = () => queue.length > 0;
export const hasUnsaved = () => queue.length > 0 || refused.size > 0;

/** Resolves once everything has been sent, or could not be. */
export function drained() {
  return new Promise((resolve) => {
    whenDrained.push(resolve);
    schedule(0);
  });
}

export function send(edit, control = null, { typing = false } = {}) {
  const handle = control && fields.handleOf(control);
  const last = queue.at(-1);
  refused.delete(handle);
  if (typing && edit.op === "set" && last?.handle === handle && !last.sent) {
    last.edit.value = edit.value;
  } else {
    queue.push({ handle, typing, at: Date.now(), edit: { key: newKey(), language: document.documentElement.lang, ...edit } });
  }
  remember();
  // Someone who never pauses is still saved every few seconds.
  const pause = typing ? Math.min(TYPING_PAUSE, queue.at(-1).at + LONGEST_PAUSE - Date.now()) : 0;
  if (!failures) schedule(pause);
}

export function sendValue(control, options) {
  const edit = { op: "set", ...fields.addressOf(control), field: control.dataset.field };
  send({ ...edit, value: fields.valueOf(control), seen: fields.savedValueOf(control) }, control, options);
}

export function sendPortrait(values) {
  queue.push({ url: settings.portrait, edit: values });
  remember();
  schedule(0);
}

export function dropRefused(control) {
  refused.delete(fields.handleOf(control));
  fields.clearError(control);
  remember();
}

export function discardAll() {
  queue.length = 0;
  refused.clear();
  remember();
}

export function refresh() {
  stale = true;
  schedule(0);
}

/** Catch up if the sheet has changed elsewhere. Trouble can wait until there is something to save. */
export async function lookForChanges() {
  if (busy || queue.length) return;
  const reply = await fetch(`${settings.page}version/`, { headers: { "HX-Request": "true" } }).catch(() => null);
  if (reply?.ok && Number(await reply.text()) > Number(version) && !busy) refresh();
}

export const flush = () => schedule(0);

/** Take up what an earlier page in this tab could not save. */
export function resume() {
  for (const item of recall()) {
    const control = fields.controlOf(item.handle);
    if (control && item.edit.op === "set") fields.show(control, item.edit.value);
    queue.push(item);
  }
  if (queue.length) refresh();
}

function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY)) ?? [];
  } catch {
    return [];
  }
}

function remember() {
  showSaveState(failures && queue.length ? "unsaved" : queue.length ? "saving" : refused.size ? "unsaved" : "saved");
  // A picture cannot be stored; nor can anything, in some private windows.
  const items = [...refused.values(), ...queue].filter((item) => !item.url);
  try {
    if (items.length) sessionStorage.setItem(STORAGE_KEY, JSON.stringify(items));
    else sessionStorage.removeItem(STORAGE_KEY);
  } catch {
    // The page still holds them, and warns before it is closed.
  }
}

function schedule(delay) {
  clearTimeout(timer);
  quietUntil = Date.now() + delay - 20;
  // A timer would wait for the click to be painted first.
  if (delay) timer = setTimeout(pump, delay);
  else queueMicrotask(pump);
}

async function pump() {
  if (busy) return;
  busy = true;
  let trouble = null;
  try {
    while (!trouble && (queue.length || stale)) {
      // An undo is aimed at what the page shows, so the page must be up to date first.
      const refreshFirst = stale && (!queue.length || queue[0].edit.op === "undo");
      if (!refreshFirst && queue.length === 1 && Date.now() < quietUntil) break;
      trouble = await (refreshFirst ? fetchPage() : deliver(queue[0]));
    }
  } finally {
    busy = false;
  }
  failures = trouble ? failures + 1 : 0;
  if (trouble) schedule(Math.min(500 * 2 ** failures, LONGEST_RETRY));
  else if (queue.length) schedule(quietUntil - Date.now());
  showTrouble(queue.length ? trouble : null);
  remember();
  whenDrained.splice(0).forEach((resolve) => resolve());
}

function troubleWith({ status }) {
  if (status === 403 || status === 404) return "access";
  return status === 0 || status === 408 || status === 429 || status >= 500 ? "network" : null;
}

async function fetchPage() {
  const xhr = await request("GET", settings.page);
  if (xhr.status === 200) version = xhr.getResponseHeader("Sheet-Version");
  stale = Boolean(troubleWith(xhr));
  return troubleWith(xhr);
}

async function deliver(item) {
  if (item.edit.op === "undo") item.edit.entry ??= document.getElementById("undo").dataset.entry;
  if (item.edit.op === "undo" && !item.edit.entry) return void queue.shift();
  item.sent = true;
  remember();
  const xhr = await request("POST", item.url ?? settings.edit, { ...item.edit, version }, (reply) => {
    if (troubleWith(reply)) return;
    queue.shift();
    if (reply.status === 200) accepted(item, reply);
    else rejected(item, reply);
  });
  return troubleWith(xhr);
}

const laterEditsOf = (item) => queue.filter((other) => item.handle && other.handle === item.handle);

function accepted(item, reply) {
  version = reply.getResponseHeader("Sheet-Version") ?? version;
  stale ||= Boolean(reply.getResponseHeader("Sheet-Stale"));
  announce("");
  const control = fields.controlOf(item.handle);
  if (!control) return;
  fields.clearError(control);
  if (item.edit.op !== "set") return;
  fields.markSaved(control, item.edit.value);
  laterEditsOf(item).forEach((later) => (later.edit.seen = item.edit.value));
}

function rejected(item, reply) {
  const kind = reply.getResponseHeader("Sheet-Refusal");
  const message = kind ? reply.responseText : plainMessage(reply);
  const control = fields.controlOf(item.handle);
  const setting = item.edit.op === "set";
  stale ||= kind === "conflict";
  if (control && setting && laterEditsOf(item).length) {
    // What came after has the last word.
    if (!item.typing) announce(message, "wrong");
  } else if (control && fields.isTyped(control) && (item.typing || !setting)) {
    if (setting) refused.set(item.handle, { ...item, sent: false });
    else control.value ||= item.edit.value;
    fields.showError(control, message);
  } else {
    if (control && setting) {
      fields.show(control, fields.savedValueOf(control));
      fields.clearError(control);
    }
    announce(message, "wrong");
  }
}

/** An answer that is not the application's own wording may be a proxy's whole page. */
function plainMessage(reply) {
  const paragraph = document.createElement("p");
  const readable = reply.getResponseHeader("Content-Type")?.startsWith("text/plain");
  paragraph.textContent = readable ? reply.responseText : `${settings.refused} (${reply.status})`;
  return paragraph.outerHTML;
}

/** Forget refusals whose field has left the page. */
export function prune() {
  for (const handle of refused.keys()) if (!fields.controlOf(handle)) refused.delete(handle);
}
