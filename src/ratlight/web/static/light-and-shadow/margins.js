// The buttons beside things on the sheet and in the notes. Those are drawn once for every viewer,
// so each learns here whether its action is on offer to this seat, and under which id.
import { $, $$, on } from "../dom.js";
import { restoreDraft } from "../fields.js";

const page = document.body.dataset;
let opener = null;

function wire() {
  const ids = JSON.parse($("[data-offers]")?.dataset.offers ?? "{}");
  for (const control of $$("[data-offer]")) {
    const offer = ids[control.dataset.offer];
    control.toggleAttribute("data-open", Boolean(offer));
    if (!offer) continue;
    if ("once" in control.dataset) control.dataset.api = `POST /tables/${page.table}/moves`;
    else control.dataset.panel = `forms/${offer}`;
    if (control.matches("form")) control.elements.offer.value = JSON.stringify(offer);
    else control.dataset.body = JSON.stringify({ offer, args: JSON.parse(control.dataset.args) });
  }
}

/** One form edits any entry of a list. It starts from the entry that was tapped, with its own draft. */
function aim(form) {
  const args = Object.entries(JSON.parse(opener.dataset.args));
  if (!args.length) return;
  form.dataset.key += opener.dataset.args;
  for (const [name, value] of args) {
    const field = form.elements[`args.${name}`];
    field.defaultValue = field.type === "hidden" ? JSON.stringify(value) : value;
  }
  form.reset();
  restoreDraft(form);
  $("[type=text]", form).select();
}

document.addEventListener("dressed", wire);
on("click", "[data-panel]", (button) => (opener = button));
on("ready", "dialog form.offer", (form) => opener?.dataset.args && aim(form));
