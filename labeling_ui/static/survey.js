// Adds the noise to a respondent's answers. The answers belong to no form and are stored nowhere.
// Noise is drawn once: the reports are kept in this browser, and shown in place of the questions.
"use strict";
(() => {
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const slot = `leeway-survey-${one("[data-slot]").dataset.slot}`;

  // A row of whole numbers that add up to 2^32, so 32 random bits follow it exactly.
  function draw(row) {
    let ticket = crypto.getRandomValues(new Uint32Array(1))[0];
    return row.findIndex((weight) => (ticket -= weight) < 0);
  }

  function addNoise() {
    if (!localStorage.getItem(slot)) {
      const questions = all("[data-table]");
      if (!questions.every((question) => question.querySelector("input").reportValidity())) return;
      const reports = questions.map((question) => {
        const row = JSON.parse(question.dataset.table)[question.querySelector(":checked").value];
        return draw(row);
      });
      localStorage.setItem(slot, JSON.stringify(reports));
    }
    showReports();
  }

  function showReports() {
    const reports = JSON.parse(localStorage.getItem(slot));
    if (!reports || !one("#questions")) return;
    one("#questions").remove();
    all("[data-words]").forEach((line, place) => {
      line.querySelector("strong").textContent = JSON.parse(line.dataset.words)[reports[place]];
      line.querySelector("input").value = reports[place];
    });
    one("#reports").hidden = false;
    one("#reports button").disabled = false;
    one("#reports h2").focus();
  }

  // Another browser would draw again, and two reports of one answer tell more than one. So each
  // draw has a random name, and its reports leave only if the server has heard of no other.
  async function send(again) {
    const form = one("#reports");
    localStorage[`${slot}-draw`] ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
    const asking = { csrf_token: form.csrf_token.value, draw: localStorage[`${slot}-draw`] };
    if (again) asking.again = "yes";
    one("#offline").hidden = true;
    let reply = await post(form.dataset.ask, asking);
    if (reply?.status === 204) reply = await post(form.action, new FormData(form));
    if (reply?.status === 409) one("#elsewhere").hidden = false;
    else if (!reply || reply.status >= 500) one("#offline").hidden = false;
    else location.reload(); // The server says what comes next, and renews a stale form.
  }

  // Gives null if the server cannot be reached.
  function post(address, fields) {
    const options = { method: "POST", body: new URLSearchParams(fields), redirect: "manual" };
    return fetch(address, options).catch(() => null);
  }

  if (one("[data-done]")) return [slot, `${slot}-draw`].forEach((name) => localStorage.removeItem(name));
  try {
    localStorage.setItem(`${slot}-trial`, "");
    localStorage.removeItem(`${slot}-trial`);
  } catch {
    return; // A reload would draw again, so the form stays shut.
  }
  one("#shut").hidden = true;
  one("#open").hidden = false;
  one("#add-noise")?.addEventListener("click", addNoise);
  one("#reports")?.addEventListener("submit", (event) => {
    event.preventDefault();
    send(false);
  });
  one("#again")?.addEventListener("click", () => send(true));
  addEventListener("storage", (event) => event.key === slot && location.reload()); // another tab drew
  showReports();
})();
