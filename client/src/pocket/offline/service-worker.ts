// Answers from the stored builds. The oldest cache comes first, so a newer build is not served
// until the page deletes the one before it: see builds.ts.

/** The Content-Security-Policy. The build supplies it. */
declare const POLICY: string;

interface Scope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(name: string, listener: (event: WorkerEvent) => void): void;
}

interface WorkerEvent {
  request: Request;
  respondWith(answer: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}

const scope = self as unknown as Scope;

async function answer(request: Request) {
  const root = scope.registration.scope;
  const isPage = [root, `${root}index.html`].includes(request.url.replace(/[?#].*/, ""));
  const stored = await caches.match(isPage ? `${root}index.html` : request.url);
  if (!stored) return fetch(request);
  if (!isPage && request.destination !== "worker") return stored;
  // A worker takes no policy from its page, and no page can forbid framing without a header.
  const headers = new Headers(stored.headers);
  headers.set("content-security-policy", `${POLICY}; frame-ancestors 'none'`);
  return new Response(stored.body, { headers });
}

scope.addEventListener("install", () => scope.skipWaiting());
// A page that was opened without this worker asks to be served by it.
scope.addEventListener("message", (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("fetch", (event) => {
  // A download names its build, and is best left to the browser.
  if (!event.request.url.includes("?build=")) event.respondWith(answer(event.request));
});
