// The service worker. It answers only when the network cannot, from what offline.js has kept.
"use strict";

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

const kept = (address) => caches.match(address, { ignoreVary: true });

async function standIn(request) {
  const character = new URL(request.url).pathname.match(/^\/\w+\/[0-9a-f]{24}\//);
  return (character && await kept(`${character[0]}offline/`)) || await kept("/offline/") || Response.error();
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(fetch(request).catch(() => standIn(request)));
  else if (new URL(request.url).pathname.startsWith("/static/")) {
    event.respondWith(fetch(request).catch(async () => await kept(request.url) || Response.error()));
  }
});
