// Keeps a page in step with the server: sends its live form as it changes, one
// request at a time, and morphs the reply in around whatever is being typed.
// Each request carries the form as it was when the user acted, however late it goes.
(() => {
  "use strict";

  const TYPING_PAUSE = 250;
  const RETRY_AFTER = 2000;
  const POLL_EVERY = 3000;
  const EAGERLY = 500;
  const SAVE = "";
  const REFRESH = null;
  const OFFLINE = "No connection. Keep this page open: your changes are saved when it returns.";
  const OUT_OF_DATE = "No connection. This page may be out of date.";

  const queue = [];
  const unsent = new Map(); // field -> the number of its last edit
  let edits = 0;
  let sending = null;
  let typing = 0;
  let whenSaved = null;
  let jumpTo = "";
  let leaving = false;

  const byId = (id) => document.getElementById(id);
  const liveForm = () => byId("live");
  const keyOf = (field) => `${field.form ? field.form.id : ""}/${field.name}`;
  const isSaving = () => liveForm()?.method === "post";
  const hasUnsent = () => [...unsent.keys()].some((key) => key.startsWith("live/"));
  const pending = () => (sending ? [sending, ...queue] : queue);
  const isBusy = () => isSaving() && ((hasUnsent() && !byId("acts")) || pending().some(({ act }) => act !== REFRESH));

  function warn(text) {
    byId("trouble").textContent = text;
    document.body.classList.toggle("troubled", Boolean(text));
  }

  function showProgress() {
    const waiting = sending || queue.length || (hasUnsent() && !byId("acts"));
    if (waiting) byId("page").setAttribute("aria-busy", "true");
    else byId("page").removeAttribute("aria-busy");
  }

  // FormData also mends half an emoji, which could not be put in a request.
  function valuesNow() {
    const values = {};
    for (const [name, value] of liveForm() ? new FormData(liveForm()) : []) (values[name] ??= []).push(value);
    return values;
  }

  const newToken = () => crypto.getRandomValues(new Uint32Array(3)).reduce((text, n) => text + n.toString(16), "");

  function enqueue(act, values = valuesNow()) {
    clearTimeout(typing);
    if (queue.length && !queue.at(-1).act) queue.pop(); // This one says all that it did.
    const edited = [...unsent.keys()].map((key) => key.slice("live/".length));
    queue.push({ act, values, edited, at: edits, token: newToken() });
    sendNext();
  }

  // Signing in on another tab renews the token, and the cookie has the new one.
  const csrfToken = () => document.cookie.match(/(?:^|; )muster_csrf=(\w+)/)?.[1];

  function parametersOf({ act, values, edited, token }) {
    const parameters = { ...values };
    if (act) parameters.act = act;
    if (values.csrfmiddlewaretoken) parameters.csrfmiddlewaretoken = csrfToken() ?? values.csrfmiddlewaretoken;
    if (values.token) {
      // An edit is to what the requests before it have left in the field.
      const [seen, latest] = [values.seen[0], liveForm().elements.seen.value].map((text) => JSON.parse(text));
      for (const name of edited) if (name in seen && name in latest) seen[name] = latest[name];
      Object.assign(parameters, { token, seen: JSON.stringify(seen) });
    }
    return parameters;
  }

  function sendNext() {
    if (sending) return;
    if (!queue.length) {
      const leave = whenSaved;
      whenSaved = null;
      return leave?.();
    }
    sending = queue.shift();
    showProgress();
    // A search form knows nothing of the page number that the address has.
    const form = sending.act === REFRESH && !isSaving() ? null : liveForm();
    sending.parameters = form ? parametersOf(sending) : {};
    const address = form ? location.pathname : location.href;
    const sent = htmx.ajax(form ? form.method : "get", address, { source: form || document.body });
    sent.catch(() => {}); // A failure is dealt with in htmx:afterRequest.
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.parameters = sending.parameters;
  });

  function release() {
    sending = null;
    showProgress();
    sendNext();
  }

  // Anything else is from a proxy, or from a hotel's sign-in page.
  const isFromMuster = (header) => header("X-Muster") !== null;

  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr } = event.detail;
    if (!isFromMuster((name) => xhr.getResponseHeader(name))) return event.preventDefault();
    leaving = Boolean(xhr.getResponseHeader("HX-Redirect"));
    if (leaving) sessionStorage.removeItem(draftKey);
  });

  document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    if (!isFromMuster((name) => xhr.getResponseHeader(name)) && xhr.status !== 413) {
      warn(OFFLINE);
      queue.unshift(sending);
      return setTimeout(release, RETRY_AFTER);
    }
    if (xhr.status >= 400) {
      const cause = new DOMParser().parseFromString(xhr.response, "text/html").getElementById("cause");
      warn(`That was not saved. ${cause?.textContent ?? ""}`);
      whenSaved = null;
    } else {
      warn("");
      if (liveForm()?.method === "get") history.replaceState(null, "", xhr.responseURL);
    }
    // htmx releases the form only after this event.
    setTimeout(release);
  });

  function keepUsersState(shown, fresh) {
    // A result stays up, with its Undo, until the next press.
    if (shown.id === "outcome") return Boolean(sending.act) || fresh.childElementCount > 0 || shown.matches(".refused") && sending.act === SAVE;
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
    byId("announcer").textContent = announced().filter((text) => !before.includes(text)).map((text) => text.replace(/\.?$/, ".")).join(" ");
    byId(jumpTo)?.scrollIntoView({ behavior: "smooth" });
    jumpTo = "";
    document.dispatchEvent(new Event("muster:drawn"));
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
    if (!field.form || field.form !== liveForm()) return;
    keepDraft();
    if (field.matches("[data-lazy]")) return;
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

  // A form that is saved only at the end is kept in the tab until then, and so are the
  // few choices that Play remembers.
  const draftKey = `draft ${location.pathname}${location.search}`;

  function keepDraft() {
    const values = valuesNow();
    if ("draft" in liveForm().dataset) return sessionStorage.setItem(draftKey, JSON.stringify(values));
    const names = [...liveForm().querySelectorAll("[data-kept]")].map((field) => field.name);
    if (names.length) sessionStorage.setItem(draftKey, JSON.stringify(Object.fromEntries(names.map((n) => [n, values[n]]))));
  }

  function restoreDraft() {
    const draft = JSON.parse(sessionStorage.getItem(draftKey));
    if (!draft || !isSaving()) return;
    if ("draft" in liveForm().dataset) {
      if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") enqueue(SAVE, draft);
      return;
    }
    // In the fields too, for a press that comes before the reply.
    for (const field of liveForm().querySelectorAll("[data-kept]")) {
      const [value] = draft[field.name] ?? [];
      if (field.type === "radio") field.checked ||= field.value === value;
      else if (value && (!field.options || [...field].some((option) => option.value === value))) field.value = value;
    }
    enqueue(SAVE, { ...valuesNow(), ...draft });
  }

  function afterSaving(leave) {
    whenSaved = leave;
    if (hasUnsent()) enqueue(SAVE);
    else sendNext();
  }

  document.addEventListener("submit", (event) => {
    const [form, button] = [event.target, event.submitter];
    if (form !== liveForm()) {
      const token = form.elements.csrfmiddlewaretoken;
      if (token) token.value = csrfToken() ?? token.value;
      return;
    }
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
    // Pressing again while waiting, with nothing changed, is impatience.
    const act = button?.value ?? SAVE;
    const waiting = act && pending().some((earlier) => earlier.act === act && earlier.at === edits);
    if (!waiting || "repeats" in button.dataset) enqueue(act);
  });

  let refusedLeave = "";
  function repeatedLeave(address) {
    const again = refusedLeave === address;
    refusedLeave = address;
    return again;
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([href^='#'])");
    if (!link || !isBusy() || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    afterSaving(() => location.assign(link.href));
  });

  addEventListener("beforeunload", (event) => {
    if (leaving || !isBusy() || "draft" in liveForm().dataset) return;
    enqueue(SAVE);
    event.preventDefault();
    event.returnValue = "";
  });

  async function poll() {
    const { pulse, seen, still } = byId("page").dataset;
    // What is typed for a fight's next move waits for that move, and holds nothing up.
    const wouldDisturb = () => pending().length || (hasUnsent() && !byId("acts"));
    if (!pulse || still || document.hidden || wouldDisturb()) return;
    const reply = await fetch(`${pulse}?seen=${encodeURIComponent(seen)}`).catch(() => null);
    if (wouldDisturb()) return;
    if (!reply || !isFromMuster((name) => reply.headers.get(name)) || reply.status >= 500) warn(OUT_OF_DATE);
    else if (reply.status === 404) location.reload(); // It is no longer theirs to see.
    else if (reply.status === 200) enqueue(REFRESH);
    else if (byId("trouble").textContent === OUT_OF_DATE) warn("");
  }

  // One poll at a time, however slow the line.
  const keepPolling = () => setTimeout(() => poll().finally(keepPolling), byId("page").dataset.eager ? EAGERLY : POLL_EVERY);
  keepPolling();
  restoreDraft();
})();
