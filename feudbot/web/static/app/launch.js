// Starts the worker as the document opens, so that Python need not wait for the page's modules and
// labels. `engine.js` takes it over. This is no module, since a page has only one module script.

// On a first visit it must wait for the service worker, or the engine would be downloaded twice.
if (navigator.serviceWorker?.controller) {
  const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);
  const worker = new Worker(new URL("worker.js", src), { type: "module" });
  worker.onerror = () => Object.assign(self, { launchedWorker: null });
  Object.assign(self, { launchedWorker: worker });
}
