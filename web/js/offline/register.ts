// offline.js: once the page is usable, it has the service worker keep the site.

const POLL_MS = 500;

/** Whether the page, or its lab's editor, still needs the network. */
const isLoading = (): boolean =>
  !!document.querySelector(".standby:not(.welcome *)") ||
  (!!document.querySelector(".editor") && !document.querySelector(".cm-content, .code textarea"));

async function keep(): Promise<void> {
  while (isLoading()) await new Promise((resume) => setTimeout(resume, POLL_MS));
  const registration = await navigator.serviceWorker.register("service-worker.js");
  // Offline, there is no update to find.
  if (!registration.installing) await registration.update().catch(() => {});
  const used = performance.getEntriesByType("resource").map((entry) => entry.name);
  (registration.installing ?? registration.waiting ?? registration.active)?.postMessage(used);
}

// Plain HTTP, a sandbox and some private windows refuse service workers. The site then works as any other does.
const tryToKeep = (): Promise<void> => keep().catch(() => {});
tryToKeep();
addEventListener("online", tryToKeep);
