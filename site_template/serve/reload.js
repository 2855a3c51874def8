// Added to each page by `bayes-site serve`: reloads it after a save, and shows mistakes over it.

const POLL_MS = 150;
const SCROLL_KEY = `preview-scroll:${location.pathname}`;
let version = new URL(import.meta.url).search.slice(1);
let reloading = false;

const overlay = document.createElement("pre");
overlay.id = "preview:error";
overlay.role = "alert";
overlay.tabIndex = 0;
overlay.style.cssText = `position: fixed; inset: 0; z-index: 2147483647; margin: 0; padding: 2rem;
  border: 0; border-radius: 0; overflow: auto; white-space: pre-wrap; color: #fff;
  background: rgb(40 12 8 / 94%); font: 1rem/1.5 ui-monospace, monospace`;

/** @param {string} error */
function show(error) {
  if (overlay.textContent === error) return;
  overlay.textContent = error;
  if (error) document.documentElement.append(overlay);
  else overlay.remove();
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // A sandboxed frame has none, and falls back on the browser's own memory of the position.
  }
}

function reload() {
  withStorage((storage) => storage.setItem(SCROLL_KEY, String(scrollY)));
  reloading = true;
  location.reload();
}

async function poll() {
  if (!document.hidden) {
    try {
      const status = await (await fetch(new URL("status", import.meta.url))).json();
      show(status.error);
      if (!status.error && status.version !== version) {
        version = status.version;
        reload();
      }
    } catch {
      // The server has stopped. When it is back, its version is new.
    }
  }
  setTimeout(poll, POLL_MS);
}

// Answers outlast a reload, so the page need not ask about leaving them.
addEventListener("beforeunload", (event) => reloading && event.stopImmediatePropagation());

// The page's own script may scroll to the section in the address; the author's place wins.
withStorage((storage) => {
  const top = storage.getItem(SCROLL_KEY);
  if (top === null) return;
  storage.removeItem(SCROLL_KEY);
  const restore = () => scrollTo({ top: Number(top), behavior: "instant" });
  restore();
  addEventListener("load", () => requestAnimationFrame(restore));
});
poll();
