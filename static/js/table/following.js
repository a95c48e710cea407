// Keeps the page up to date while it is in view.

import { keepingFocus } from "../focus.js";
import { settings } from "../server.js";
import { morph, send } from "./connection.js";

const EVERY = 1500;
const FAILURES_BEFORE_SAYING = 2;

const trouble = document.getElementById("trouble");
const live = () => document.getElementById("live");
let timer;
let asking = false;
let askAgain = false;
let failures = 0;

const redraw = (content) => keepingFocus(() => morph(live(), content));

export async function catchUp() {
  clearTimeout(timer);
  if (document.hidden) return;
  if (asking) return void (askAgain = true);
  asking = true;
  const values = () => ({ cursor: live().dataset.cursor });
  const status = await send("GET", settings.page, values, redraw, { background: true });
  asking = false;
  const lost = status === 403 || status === 404;
  failures = status === 200 || status === 204 ? 0 : failures + 1;
  trouble.dataset.cause = lost ? "access" : "network";
  trouble.hidden = !lost && failures < FAILURES_BEFORE_SAYING;
  timer = setTimeout(catchUp, askAgain ? 0 : EVERY);
  askAgain = false;
}

document.addEventListener("visibilitychange", catchUp);
addEventListener("online", catchUp);
addEventListener("pageshow", catchUp);
