// Loads the program, shows how that goes, and defines window.motionlab.
"use strict";
(() => {
  const size = Number(document.currentScript.dataset.size);

  function fail(text) {
    document.getElementById("loading")?.remove();
    Object.assign(document.getElementById("failure"), { textContent: text, hidden: false });
  }

  async function download() {
    const response = await fetch("main.wasm");
    if (!response.ok) throw new Error(`main.wasm: HTTP ${response.status}`);
    const bar = document.getElementById("loading");
    let received = 0;
    const counted = response.body.pipeThrough(new TransformStream({
      transform(chunk, out) {
        bar.value = Math.min((received += chunk.length) / size, 1) || 0;
        out.enqueue(chunk);
      },
    }));
    // Naming the type here lets it compile as it arrives, whatever the host calls the file.
    return new Response(counted, { headers: { "Content-Type": "application/wasm" } });
  }

  async function start() {
    if (!window.WebAssembly) throw new Error("this browser has WebAssembly switched off");
    const go = new Go();
    const { instance } = await WebAssembly.instantiateStreaming(download(), go.importObject);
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

  window.motionlab = { ready: start() };
  window.motionlab.ready.catch((error) => fail(`motionlab could not start: ${error.message}. Try reloading the page.`));
})();
