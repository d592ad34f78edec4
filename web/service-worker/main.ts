// Serves one whole release from a cache, so that the page works offline and never mixes releases.

declare const self: ServiceWorkerGlobalScope;
/** The build defines these: a hash of the site, and its files. */
declare const RELEASE: string;
declare const FILES: string[];

/** Several sites may share an origin, and so its caches. */
const PREFIX = `tracelight ${self.registration.scope} `;
const CACHE = PREFIX + RELEASE;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});

/** If a file is missing, or the host is between two releases, the release before stays in use. */
async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  try {
    await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
    const page = await (await cache.match("index.html"))?.text();
    if (!page?.includes(RELEASE)) throw new Error("the page is of another release");
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
}

/** The release before is kept, since a tab that still runs it may restart its engine. */
async function activate(): Promise<void> {
  const others = (await caches.keys()).filter((it) => it.startsWith(PREFIX) && it !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const address = request.url.replace(/[?#].*/, "");
  const wanted = address === self.registration.scope ? `${address}index.html` : address;
  const options = { ignoreVary: true };
  const cached =
    (await caches.match(wanted, { ...options, cacheName: CACHE })) ??
    (await caches.match(wanted, options));
  // Some hosts redirect index.html to its folder, and a page may not come from a redirect.
  return cached ? new Response(cached.body, cached) : fetch(request);
}

export {};
