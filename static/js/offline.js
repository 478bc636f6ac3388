// Keeps a copy of the user's own sheets for worker.js. Browsers allow it only over HTTPS, or on localhost.
(() => {
  "use strict";
  if (!navigator.serviceWorker) return;
  const PAUSE = 2000;
  const MARK = "X-Kept-As";

  async function keepUp() {
    const reply = await fetch("/offline/wanted.json");
    if (!reply.ok || !reply.headers.has("X-Muster")) return;
    const [wanted, cache] = [await reply.json(), await caches.open("muster")];
    for (const request of await cache.keys()) {
      if (!(new URL(request.url).pathname in wanted)) await cache.delete(request);
    }
    if (Object.keys(wanted).length) await navigator.serviceWorker.register("/worker.js");
    for (const [address, mark] of Object.entries(wanted)) {
      if ((await cache.match(address))?.headers.get(MARK) === mark) continue;
      const fresh = await fetch(address);
      const headers = { "Content-Type": fresh.headers.get("Content-Type"), [MARK]: mark };
      const policy = fresh.headers.get("Content-Security-Policy");
      if (policy) headers["Content-Security-Policy"] = policy;
      if (fresh.ok) await cache.put(address, new Response(await fresh.blob(), { headers }));
    }
  }

  let waiting = 0;
  function soon() {
    clearTimeout(waiting);
    waiting = setTimeout(() => keepUp().catch(() => {}), PAUSE);
  }

  if ("anonymous" in document.body.dataset) return caches.delete("muster");
  soon();
  document.addEventListener("muster:drawn", () => document.querySelector("[data-character], .fighter.own") && soon());
})();
