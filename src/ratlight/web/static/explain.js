// A game's term, or an action that is not open, explains itself where it stands.
import { $, $$, make, on } from "./dom.js";

const bubble = $("#explainer");
const terms = $$("[data-term]", $("#glossary").content);

function explain(source, content) {
  // Inside an open dialog, everything else on the page is inert.
  (source.closest("dialog") ?? $("main")).append(bubble);
  bubble.replaceChildren(content);
  bubble.showPopover({ source });
  const at = source.getBoundingClientRect();
  const fitsBelow = at.bottom + bubble.offsetHeight + 8 < innerHeight;
  bubble.style.left = `${Math.max(8, Math.min(at.left, innerWidth - bubble.offsetWidth - 8))}px`;
  bubble.style.top = `${Math.max(8, fitsBelow ? at.bottom + 4 : at.top - bubble.offsetHeight - 4)}px`;
  $("#announcer").textContent = bubble.textContent;
}

on("click", "button[data-term]", (button) => {
  const named = (name) => terms.find((term) => term.dataset.term === name);
  const term = named(button.dataset.term) ?? named(button.dataset.term.slice(0, -1));
  if (term) explain(button, term.cloneNode(true));
});
on("click", "[data-why]", (button) => explain(button, make("p", {}, button.dataset.why)));
