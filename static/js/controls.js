// Small comforts for single controls. Every page works without them.
(() => {
  "use strict";

  function step(field, direction) {
    const { low, high, stride } = field.dataset;
    const next = (parseInt(field.value, 10) || 0) + direction * stride;
    field.value = Math.min(Math.max(next, low ?? -Infinity), high ?? Infinity);
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }

  document.addEventListener("click", (event) => {
    const { target } = event;
    if (target.closest("[data-dismiss]")) document.getElementById("outcome").replaceChildren();
    if (target.closest("[data-to-fault]")) {
      event.preventDefault();
      document.querySelector("#live .fault, #live .notice.error")?.scrollIntoView({ block: "center" });
    }
    const part = target.closest("[data-press]");
    if (part) [...part.closest(".aim").querySelectorAll("button")].find((b) => b.textContent.trim() === part.dataset.press).click();
    if (target.closest("button[name=act]")) for (const fold of document.querySelectorAll("[data-shuts]")) fold.open = false;
    const stepper = target.closest("[data-step]");
    if (stepper) step(stepper.parentNode.querySelector("input"), Number(stepper.dataset.step));

    for (const tile of document.querySelectorAll(".tile[open]")) {
      if (!tile.contains(target)) tile.open = false;
    }

    const copier = target.closest("[data-copy]");
    if (copier) {
      document.getElementById(copier.dataset.copy).select();
      // The clipboard API is missing over plain HTTP, as on a table's own network.
      if (document.execCommand("copy")) copier.textContent = "Copied";
    }
  });

  document.addEventListener("keydown", (event) => {
    const field = event.target;
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (direction && field.dataset.stride) {
      event.preventDefault();
      step(field, direction);
    }
    if (event.key === "Enter" && field.matches("#live [type=text]:not([data-saves])")) goOnFrom(field, event);
  });

  // A fight's keys: a number or letter for its button, and T for the next target.
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("select, textarea, input:not([type=radio])");
    if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    [...document.querySelectorAll("[data-key]")].find((button) => button.dataset.key === key)?.click();
    if (key !== "t") return;
    const targets = [...document.querySelectorAll(".fighter:not(.down) input, .fighter input:checked")];
    targets[(targets.findIndex((input) => input.checked) + 1) % targets.length]?.click();
  });

  // Enter goes to the group's next empty field, and from the last presses its button.
  function goOnFrom(field, event) {
    const group = field.closest(".group");
    const fields = [...(group?.querySelectorAll("[type=text]") ?? [])];
    const buttons = field.name === "dice"
      ? document.querySelectorAll(".dock .main")
      : group?.querySelectorAll("button[name=act]") ?? [];
    if (buttons.length !== 1) return;
    event.preventDefault();
    const next = fields.slice(fields.indexOf(field) + 1).find((other) => !other.value);
    if (next) next.focus();
    else buttons[0].click();
  }

  // Browsing the shop takes over from a search.
  document.addEventListener("input", ({ target }) => {
    const search = target.matches("#live[method=post] select") && target.closest(".group")?.querySelector("[type=search]");
    if (search) search.value = "";
  }, true);

  document.addEventListener("change", ({ target }) => {
    if (target.type !== "file") return;
    const most = document.querySelector("meta[name=most-upload-bytes]").content;
    const bytes = [...target.files].reduce((sum, file) => sum + file.size, 0);
    target.setCustomValidity(bytes > most ? `Muster takes up to ${most / 1e6} MB at once.` : "");
    target.reportValidity();
  });

  function sift() {
    for (const search of document.querySelectorAll(".sift")) {
      const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
      const list = search.parentNode.querySelector(".sifted");
      list.classList.toggle("searched", words.length > 0);
      for (const entry of list.querySelectorAll(".line, .group-fold, .choices > label")) {
        entry.hidden = !words.every((word) => entry.textContent.toLowerCase().includes(word));
      }
    }
  }
  document.addEventListener("input", ({ target }) => target.matches(".sift") && sift());
  document.addEventListener("muster:drawn", sift);

  document.querySelector(".is-invalid")?.focus();

  // A long text that is saved only at the end is not left by a slip.
  const guarded = document.querySelector("[data-guarded]");
  const guard = (event) => { event.preventDefault(); event.returnValue = ""; };
  guarded?.addEventListener("input", () => addEventListener("beforeunload", guard));
  guarded?.addEventListener("submit", () => removeEventListener("beforeunload", guard));

  // A new skill or spell must not inherit the subject of the last.
  document.addEventListener("input", ({ target }) => {
    const subject = target.matches(".pick select") && target.parentNode.querySelector("input");
    if (subject) subject.value = "";
  }, true);

  for (const tabs of document.querySelectorAll(".tabs")) {
    const current = tabs.querySelector("[aria-current]");
    if (current) tabs.scrollLeft = current.offsetLeft - (tabs.clientWidth - current.clientWidth) / 2;
  }

  for (const time of document.querySelectorAll("time[datetime]")) {
    time.title = new Date(time.dateTime).toLocaleString();
  }
})();
