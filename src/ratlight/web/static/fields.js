// A form's fields as JSON, and the drafts of them that the device keeps.
import { $, $$, on, remembered } from "./dom.js";

const isText = (field) => field.matches("textarea, input[type=text]");
const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
const named = (form) => [...form.elements].filter((field) => field.name && field.matches(":not(button, [type=file])"));

/** A field named "a.b" goes to {a: {b}}, and one named "a[]" joins the list {a}. */
export function read(form, { ideas = true } = {}) {
  const body = {};
  for (const field of named(form)) {
    const many = field.name.endsWith("[]");
    if (field.disabled || (isTick(field) && !field.checked && (many || field.type === "radio"))) continue;
    if ("changedOnly" in form.dataset && field.type === "number" && field.value === field.defaultValue) continue;
    const [, outer, name] = field.name.match(/^(?:([^.]+)\.)?(.+?)(?:\[\])?$/);
    const holder = outer ? (body[outer] ??= {}) : body;
    if (many) (holder[name] ??= []).push(valueOf(field, ideas, many));
    else holder[name] = valueOf(field, ideas, many);
  }
  return body;
}

function valueOf(field, ideas, many) {
  if (field.type === "number") return field.value === "" ? null : Number(field.value);
  if (field.type === "checkbox" && !many) return field.checked;
  if (!isText(field)) return JSON.parse(field.value);
  const blank = field.closest(".field")?.querySelector("[data-blank]:checked");
  return field.value || (ideas && !blank && field.dataset.idea) || "";
}

/** Sets fields from a script as if a person had. `values` maps names, less any "[]", to values. */
export function fill(form, values, prefix = "args.") {
  for (const field of named(form)) {
    const name = field.name.replace(prefix, "").replace("[]", "");
    if (!field.name.startsWith(prefix) || !(name in values)) continue;
    const value = values[name];
    if (field.name.endsWith("[]")) field.checked = value.includes(JSON.parse(field.value));
    else if (field.type === "radio") field.checked = field.value === JSON.stringify(value);
    else if (field.type === "checkbox") field.checked = value;
    else if (isText(field) || field.type === "number") field.value = value ?? "";
    else if (!named(form).some((other) => other.name === `${field.name}[]`)) field.value = JSON.stringify(value);
  }
  form.dispatchEvent(new Event("input", { bubbles: true }));
}

const draftKey = (form) => `draft ${document.body.dataset.table ?? ""} ${form.dataset.key}`;
const slotOf = (field, index) => (isTick(field) ? `${field.name}=${field.value}` : field.name.endsWith("[]") ? index : field.name);

function isChanged(field) {
  if (isTick(field)) return field.checked !== field.defaultChecked;
  if (field.matches("select")) return !field.selectedOptions[0]?.defaultSelected;
  return field.value !== field.defaultValue;
}

export const unsentText = (form) =>
  named(form).filter((field) => isText(field) && isChanged(field)).map((field) => field.value).join("\n\n").trim();

function saveDraft(form) {
  const changed = named(form).flatMap((field, index) =>
    isChanged(field) ? [[slotOf(field, index), isTick(field) ? field.checked : field.value]] : []);
  remembered.set(draftKey(form), changed.length ? { topic: form.dataset.topic, fields: Object.fromEntries(changed) } : null);
}

/** Words come back whenever their form does. Choices come back only to the same question. */
export function restoreDraft(form) {
  const draft = form.dataset.key && remembered.get(draftKey(form));
  if (!draft) return;
  named(form).forEach((field, index) => {
    const value = draft.fields[slotOf(field, index)];
    if (value === undefined || !(isText(field) || draft.topic === form.dataset.topic)) return;
    if (isTick(field)) field.checked = value;
    else if (field.value !== value) field.value = value;
    if (isText(field) && field.closest("details")) field.closest("details").open = true;
  });
  form.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: "restored" }));
}

/** Gives a function that puts the draft back, for when its move is undone. */
export function dropDraft(form) {
  const [key, draft] = [draftKey(form), remembered.get(draftKey(form))];
  remembered.set(key, null);
  return () => draft && remembered.set(key, draft);
}

function write(field, text) {
  field.value = text;
  field.focus();
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

const textBeside = (aid) => $("textarea, input[type=text]", aid.closest(".field"));

on("input", "form[data-key]", (form, event) => event.detail !== "restored" && saveDraft(form));
on("click", "button[data-fill]", (button) => write(textBeside(button), textBeside(button).dataset.idea));
on("change", "select[data-fill]", (select) => {
  if (select.value) write(textBeside(select), select.value);
  select.value = "";
});
// Real dice are typed in one after another, with no key between them.
on("input", "[data-face]", (face) => {
  const faces = $$("[data-face]", face.form);
  if (face.value && Number(face.value) * 10 > Number(face.max)) faces[faces.indexOf(face) + 1]?.select();
});
on("keydown", "textarea", (field, event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) field.form?.requestSubmit();
});
