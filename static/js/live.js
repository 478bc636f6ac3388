// Keeps a page in step with the server: sends its live form as it changes, one
// request at a time, and morphs the reply in around whatever is being typed.
(() => {
  "use strict";
  const TYPING_PAUSE = 250;
  const DOUBLE_TAP = 500;
  const RETRY_AFTER = 2000;
  const POLL_EVERY = 3000;
  const SAVE = "";
  const REFRESH = null;

  const queue = []; // SAVE, REFRESH, or the value of a pressed button
  const unsent = new Map(); // field -> the number of its last edit
  let edits = 0;
  let sending = null;
  let typing = 0;
  let lastTap = {};
  let whenSaved = null;
  let jumpTo = "";

  const byId = (id) => document.getElementById(id);
  const liveForm = () => byId("live");
  const keyOf = (field) => `${field.form ? field.form.id : ""}/${field.name}`;
  const isSaving = () => liveForm()?.method === "post";
  const hasUnsent = () => [...unsent.keys()].some((key) => key.startsWith("live/"));
  const pending = () => (sending ? [sending.act, ...queue] : queue);
  const isBusy = () => isSaving() && (hasUnsent() || pending().some((act) => act !== REFRESH));

  function warn(text) {
    byId("trouble").textContent = text;
  }

  function showProgress() {
    const waiting = sending || queue.length || hasUnsent();
    if (waiting) byId("page").setAttribute("aria-busy", "true");
    else byId("page").removeAttribute("aria-busy");
  }

  function enqueue(act) {
    clearTimeout(typing);
    if (!queue.includes(act)) queue.push(act);
    sendNext();
  }

  function sendNext() {
    if (sending) return;
    if (!queue.length) {
      const leave = whenSaved;
      whenSaved = null;
      return leave?.();
    }
    const act = queue.shift();
    // A search form knows nothing of the page number that the address has.
    const form = act === REFRESH && !isSaving() ? null : liveForm();
    sending = { act, at: edits };
    showProgress();
    const address = form ? location.pathname : location.href;
    const values = act ? { act } : {};
    const sent = htmx.ajax(form ? form.method : "get", address, { source: form || document.body, values });
    sent.catch(() => {}); // A failure is dealt with in htmx:afterRequest.
  }

  function release() {
    sending = null;
    showProgress();
    sendNext();
  }

  let redirected = false;
  document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    redirected = Boolean(xhr.getResponseHeader("HX-Redirect"));
  });

  document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    if ([0, 502, 503, 504].includes(xhr.status)) {
      warn("No connection. Keep this page open: your changes are saved when it returns.");
      queue.unshift(sending.act);
      return setTimeout(release, RETRY_AFTER);
    }
    const reply = new DOMParser().parseFromString(xhr.status < 400 ? "" : xhr.response, "text/html");
    const cause = reply.getElementById("cause")?.textContent ?? "";
    warn(xhr.status < 400 ? "" : `That was not saved. ${cause}`);
    if (xhr.status >= 400) whenSaved = null;
    else if (liveForm()?.method === "get") history.replaceState(null, "", xhr.responseURL);
    // htmx releases the form only after this event.
    setTimeout(release);
  });

  function keepUsersState(shown, fresh) {
    if (shown.id === "outcome" && sending.act === REFRESH) return false;
    if (shown.id === "sheet-open") return false;
    if (shown.tagName === "DETAILS") fresh.open = shown.open;
    if (shown.form !== undefined && shown.tagName !== "BUTTON" && unsent.has(keyOf(shown))) {
      if (shown.id === fresh.id && "value" in shown) return false;
    }
    return true;
  }

  const announced = () => [...document.querySelectorAll("[data-announce]")].map((e) => e.textContent.trim());

  function morph(page, fresh) {
    for (const [key, at] of unsent) {
      if (key.startsWith("live/") && at <= sending.at) unsent.delete(key);
    }
    const [focused, before] = [document.activeElement, announced()];
    const section = focused.closest("section")?.id;
    fresh.setAttribute("aria-busy", "true");
    morphdom(page, fresh, { onBeforeElUpdated: keepUsersState });
    if (document.activeElement !== focused) {
      (byId(focused.id) || byId(section) || byId("page")).focus({ preventScroll: true });
    }
    byId("announcer").textContent = announced().filter((text) => !before.includes(text)).join(". ");
    byId(jumpTo)?.scrollIntoView({ behavior: "smooth" });
    jumpTo = "";
  }

  htmx.defineExtension("morph", {
    handleSwap(style, page, fragment) {
      morph(page, fragment.querySelector("#page"));
      return [];
    },
  });

  const isTyped = (field) => field.matches("textarea, [type=text], [type=search]");
  let byPointer = false;
  document.addEventListener("pointerdown", () => { byPointer = true; });
  document.addEventListener("keydown", () => { byPointer = false; });

  document.addEventListener("input", ({ target: field }) => {
    unsent.set(keyOf(field), ++edits);
    if (!field.form || field.form !== liveForm() || field.matches("[data-lazy]")) return;
    // Arrow keys walk through the cards, and must not scroll away from them.
    if (byPointer) jumpTo = field.closest("[data-jump]")?.dataset.jump ?? "";
    clearTimeout(typing);
    showProgress();
    if (isTyped(field)) typing = setTimeout(() => enqueue(SAVE), TYPING_PAUSE);
    else enqueue(SAVE);
  });

  document.addEventListener("change", ({ target: field }) => {
    if (field.form && field.form === liveForm() && isTyped(field) && unsent.has(keyOf(field))) {
      enqueue(SAVE);
    }
  });

  function afterSaving(leave) {
    whenSaved = leave;
    if (hasUnsent()) enqueue(SAVE);
    else sendNext();
  }

  document.addEventListener("submit", (event) => {
    const [form, button] = [event.target, event.submitter];
    const tap = { form, act: button?.value ?? SAVE, at: performance.now() };
    const repeated = tap.form === lastTap.form && tap.act === lastTap.act && tap.at - lastTap.at < DOUBLE_TAP;
    lastTap = tap;
    if (form !== liveForm()) return repeated && event.preventDefault();
    event.preventDefault();
    if (button?.dataset.href) {
      const address = button.dataset.href;
      return afterSaving(() => {
        // A value that could not be saved must be seen once before it is left behind.
        const unsaved = document.querySelector("[data-unsaved]");
        if (unsaved && !repeatedLeave(address)) unsaved.focus();
        else location.assign(address);
      });
    }
    if (!repeated && !(tap.act && pending().includes(tap.act))) enqueue(tap.act);
  });

  let refusedLeave = "";
  function repeatedLeave(address) {
    const again = refusedLeave === address;
    refusedLeave = address;
    return again;
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || !isBusy() || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    afterSaving(() => location.assign(link.href));
  });

  addEventListener("beforeunload", (event) => {
    if (redirected || !isBusy()) return;
    enqueue(SAVE);
    event.preventDefault();
    event.returnValue = "";
  });

  async function poll() {
    const { pulse, seen } = byId("page").dataset;
    const wouldDisturb = () => pending().length || hasUnsent();
    if (!pulse || document.hidden || wouldDisturb()) return;
    const reply = await fetch(`${pulse}?seen=${encodeURIComponent(seen)}`).catch(() => null);
    if (wouldDisturb()) return;
    if (!reply) warn("No connection. This page may be out of date.");
    else if (reply.status === 200) enqueue(REFRESH);
    else if (reply.status === 204 && byId("trouble").textContent.startsWith("No connection")) warn("");
  }
  setInterval(poll, byId("page").dataset.eager ? POLL_EVERY / 5 : POLL_EVERY);
})();
