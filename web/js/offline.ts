// Has the service worker cache the site, and says when a newer release is ready.

let registration: ServiceWorkerRegistration | undefined;

export async function keepOffline(released: () => void): Promise<void> {
  if (!("offline" in document.body.dataset)) return;
  try {
    registration = await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // Service workers are blocked, or the site is not secure. The page works online all the same.
  }
  const check = () => registration?.waiting && registration.active && released();
  const watch = () => registration?.installing?.addEventListener("statechange", check);
  registration?.addEventListener("updatefound", watch);
  watch();
  check();
}

export function loadRelease(): void {
  // Another tab may have let the new release take over already.
  if (!registration?.waiting) location.reload();
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  registration?.waiting?.postMessage("take over");
}
