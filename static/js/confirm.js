/** Ask the question in the element's data-confirm, if it has one. */
export async function confirmed(element, button = element, detail = "") {
  if (!element.dataset.confirm) return true;
  const dialog = document.getElementById("confirm");
  document.getElementById("confirm-question").textContent = element.dataset.confirm;
  document.getElementById("confirm-detail").textContent = detail;
  document.getElementById("confirm-yes").textContent = button.textContent || button.getAttribute("aria-label");
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue === "yes";
}
