// Trades the token in a link's fragment for a cookie, or for an invitation's choice of seats.
import { enter, request } from "./api.js";
import { $, on } from "./dom.js";
import { read } from "./fields.js";
import { attempt } from "./sending.js";

const table = $("#door").dataset.door;
// Kept in the history entry, out of the address bar, so that a reload still has it.
const token = location.hash.slice(1) || history.state?.token || "";
history.replaceState({ token }, "", location.pathname);
addEventListener("hashchange", () => location.reload());

function goIn(seat) {
  history.replaceState(null, "");
  location.replace(`/tables/${table}${seat ? `?seat=${seat}` : ""}`);
}

async function knock() {
  const welcome = await enter(table, token);
  if (welcome.role !== "invitation") return goIn(welcome.seat);
  $("#game").textContent = `You are invited to play ${welcome.game}`;
  $("#heading").textContent = welcome.title;
  $("#seated").hidden = !welcome.seat;
  $("#join").hidden = false;
  $("#seats").replaceChildren(...Object.entries(welcome.seats).map(seatOption));
  const free = $("#seats :enabled");
  if (free) free.checked = true;
  else $("#trouble").textContent = "Every seat is taken. Ask the host to open one, or for a link to watch.";
}

function seatOption([seat, { title, name, bot, free }]) {
  const option = $("#seat").content.cloneNode(true);
  Object.assign($("input", option), { value: JSON.stringify(seat), disabled: !free });
  $("span", option).textContent = free ? name : `${title}: ${bot ? "a bot" : name === title ? "taken" : name}`;
  return option;
}

on("submit", "#join", (form, event) => {
  event.preventDefault();
  attempt(form, async () => {
    try {
      const joined = await request("POST", `/api/tables/${table}/join`, read(form), token);
      await enter(table, joined.token);
      goIn(joined.seat);
    } catch (problem) {
      if (problem.status === 409) await knock();
      throw problem;
    }
  });
});

knock().catch((problem) => {
  $("#heading").textContent = "This link does not open";
  $("#trouble").textContent = problem.message;
});
