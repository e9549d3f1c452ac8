// Loads the program, shows how that goes, and defines window.motionlab.
// It runs before the rest of the page has been read, so that the download starts early.
"use strict";
(() => {
  const size = Number(document.currentScript.dataset.size);
  let received = 0; // bytes

  // How often the bar moves, in ms. Painting it for every chunk would hold up a fast download.
  const progressInterval = 200;

  // By then the body is there, and the deferred scripts have run.
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

  async function fail(text) {
    await parsed;
    document.getElementById("loading")?.remove();
    Object.assign(document.getElementById("failure"), { textContent: text, hidden: false });
  }

  // Gives the frame the layout that the program will choose, from the address and from where the borders were left.
  async function shapeFrame() {
    await parsed;
    const frame = document.getElementById("page");
    const isEmbedded = /[?&]embed|#embed$/.test(location.href);
    frame.classList.toggle("embedded", isEmbedded);
    frame.classList.toggle("presenting", !isEmbedded && location.hash.includes("&present"));
    try {
      for (const border of ["column-width", "timeline-height"]) {
        const pixels = Number(localStorage.getItem("motionlab." + border));
        if (pixels > 0) frame.style.setProperty("--dragged-" + border, pixels + "px");
      }
    } catch {
      // Storage is switched off, so no border has been kept.
    }
  }

  function showProgress() {
    const bar = document.getElementById("loading");
    if (bar) bar.value = Math.min(received / size, 1) || 0;
  }

  async function download() {
    const response = await fetch("main.wasm");
    if (!response.ok) throw new Error(`main.wasm: HTTP ${response.status}`);
    const counted = response.body.pipeThrough(new TransformStream({
      transform(chunk, out) {
        received += chunk.length;
        out.enqueue(chunk);
      },
    }));
    // Naming the type here lets it compile as it arrives, whatever the host calls the file.
    return new Response(counted, { headers: { "Content-Type": "application/wasm" } });
  }

  async function start() {
    if (!window.WebAssembly) throw new Error("this browser has WebAssembly switched off");
    const timer = setInterval(showProgress, progressInterval);
    const program = await WebAssembly.compileStreaming(download()).finally(() => clearInterval(timer));
    await parsed;
    const go = new Go();
    const instance = await WebAssembly.instantiate(program, go.importObject);
    const started = new Promise((resolve) => addEventListener("motionlab-started", (e) => resolve(e.detail)));
    const stopped = go.run(instance).catch((error) => error).then((error) => {
      fail("motionlab has stopped because of a fault of its own; the console has the details. Reload the page to get your run back.");
      throw error ?? new Error("the program stopped");
    });
    for (const [name, call] of Object.entries(await Promise.race([started, stopped]))) {
      window.motionlab[name] = (...args) => {
        const result = call(...args);
        if (result instanceof Error) throw result;
        return result;
      };
    }
  }

  // A sandbox takes the page's origin away, and with it the right to fetch its own files.
  function advice() {
    const isSandboxed = window.origin == "null" && location.protocol != "file:";
    return isSandboxed ? "If it is in a sandboxed iframe, add allow-same-origin to the sandbox." : "Try reloading the page.";
  }

  shapeFrame();
  window.motionlab = { ready: start() };
  window.motionlab.ready.catch((error) => fail(`motionlab could not start: ${error.message}. ${advice()}`));
})();
