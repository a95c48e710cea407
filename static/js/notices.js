// What the page says about saving.

const SHOWN_FOR = 9000;
const SHORTEST = 2500;

const notice = document.getElementById("notice");
let shownAt = 0;
let timer;

/** Show the server's HTML in the toast. With none, clear the toast once it has had time to be read. */
export function announce(html, tone = "") {
  clearTimeout(timer);
  if (html) {
    notice.className = `toast ${tone}`;
    notice.innerHTML = html;
    shownAt = Date.now();
  }
  const delay = html ? SHOWN_FOR : Math.max(0, shownAt + SHORTEST - Date.now());
  timer = setTimeout(() => notice.replaceChildren(), delay);
}

export function announceText(text, tone) {
  const paragraph = document.createElement("p");
  paragraph.textContent = text;
  announce(paragraph.outerHTML, tone);
}

export function showSaveState(state) {
  document.getElementById("save-state").dataset.state = state;
}

export function showTrouble(cause) {
  const trouble = document.getElementById("trouble");
  trouble.hidden = !cause;
  if (cause) notice.replaceChildren();
  trouble.dataset.cause = cause ?? "";
}

notice.addEventListener("click", () => notice.replaceChildren());
