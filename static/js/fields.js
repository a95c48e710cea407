// A control of the sheet: what it stands for, what it holds, and what the server last had.
// A level's control is any radio of its group.

const radiosOf = (control) => [...document.getElementsByName(control.name)];

export const isTyped = (control) => control.matches("textarea, input:not([type])");

/** Names a control in a way that survives a reload. */
export const handleOf = (control) => (control.type === "radio" ? control.name : control.id);

export const controlOf = (handle) =>
  handle ? (document.getElementsByName(handle)[0] ?? document.getElementById(handle)) : null;

export function addressOf(element) {
  return {
    section: element.closest("[data-section]")?.dataset.section ?? "",
    line: element.closest("[data-line]")?.dataset.line ?? "",
  };
}

export const valueOf = (control) => (control.type === "checkbox" ? String(control.checked) : control.value);

export function show(control, value) {
  if (control.type === "radio") radiosOf(control).forEach((radio) => (radio.checked = radio.value === value));
  else if (control.type === "checkbox") control.checked = value === "true";
  else control.value = value;
}

export function savedValueOf(control) {
  if (control.dataset.saved !== undefined) return control.dataset.saved;
  if (control.type === "radio") return radiosOf(control).find((radio) => radio.defaultChecked).value;
  if (control.type === "checkbox") return String(control.defaultChecked);
  if (control.options) return [...control.options].find((option) => option.defaultSelected)?.value ?? "";
  return control.defaultValue;
}

/** Holds until the server next redraws the control, which drops the attribute. */
export function markSaved(control, value) {
  (control.type === "radio" ? radiosOf(control) : [control]).forEach((each) => (each.dataset.saved = value));
}

export function showError(control, html) {
  clearError(control);
  const note = document.createElement("div");
  note.className = "field-error";
  note.id = `${control.id}-error`;
  note.role = "alert";
  note.innerHTML = html;
  control.closest(".field").append(note);
  control.closest("details")?.setAttribute("open", "");
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", note.id);
}

export function clearError(control) {
  document.getElementById(`${control.id}-error`)?.remove();
  control.removeAttribute("aria-invalid");
  control.removeAttribute("aria-describedby");
}

/** For browsers in which a textarea cannot grow by CSS alone. */
export function fitHeight(textarea) {
  if (CSS.supports("field-sizing", "content")) return;
  const { scrollX, scrollY } = window;
  textarea.style.height = "auto";
  textarea.style.height = `${textarea.scrollHeight + 2}px`;
  window.scrollTo(scrollX, scrollY);
}
