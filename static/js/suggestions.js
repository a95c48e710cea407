// Under a field that is being typed in, the entries of the character's world that match it.

const PAUSE = 120;
let timer;

function suggest({ target }) {
  if (!target.matches?.(".adder input, #vocation textarea")) return;
  const list = target.closest(".adder, #vocation").querySelector("[data-suggests]");
  if (!list) return;
  clearTimeout(timer);
  // Not while the keyboard is in the list: its buttons would be replaced.
  const ask = async () => list.contains(document.activeElement) || htmx.ajax("GET", list.dataset.suggests, { source: list, target: list, values: { value: target.value } });
  timer = setTimeout(() => ask().catch(() => {}), PAUSE);
}

document.addEventListener("focusin", suggest);
document.addEventListener("input", suggest);
// Once the form has been read: the entry that was tapped is one of its buttons.
document.addEventListener("submit", ({ target }) => setTimeout(() => target.querySelector("[data-suggests]")?.replaceChildren()));

document.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const holder = step && event.target.closest?.(".adder, .suggesting");
  const stops = [...(holder?.querySelectorAll("input:not([type]), textarea, .suggestions button") ?? [])];
  if (stops.length < 2 || !stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
});

// Safari gives a button no focus, which would close the list before the click.
document.addEventListener("mousedown", (event) => event.target.closest(".suggestions") && event.preventDefault());
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-fill]");
  if (!button) return;
  const field = document.querySelector("#vocation textarea");
  field.value = button.dataset.fill;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  document.activeElement.blur();
});
