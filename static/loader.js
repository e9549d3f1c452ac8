// Loads the program, shows how that goes, and defines window.motionlab. It also starts the program's workers.
// It runs before the rest of the page has been read, so that the download starts early.
"use strict";
(() => {
  const files = document.currentScript.dataset;
  const size = Number(files.size);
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

  // Gives the frame the layout that the program will choose, from the address and from what earlier visits stored.
  async function shapeFrame() {
    await parsed;
    const frame = document.getElementById("page");
    const isEmbedded = /[?&]embed|#embed$/.test(location.href);
    frame.classList.toggle("embedded", isEmbedded);
    frame.classList.toggle("presenting", !isEmbedded && location.hash.includes("&present"));
    const isLesson = location.hash.startsWith("#lesson=");
    frame.classList.toggle("narrowed", isLesson);
    frame.querySelector(".dock").hidden = isEmbedded || isLesson;
    try {
      const isWelcomed = !isEmbedded && !location.hash && !localStorage.getItem("motionlab.invited");
      frame.querySelector(".cards").hidden = !isWelcomed && !isLesson;
      for (const border of ["column-width", "timeline-height"]) {
        const pixels = Number(localStorage.getItem("motionlab." + border));
        if (pixels > 0) frame.style.setProperty("--dragged-" + border, pixels + "px");
      }
    } catch {
      // Storage is switched off, so nothing has been kept.
    }
  }

  function showProgress() {
    const bar = document.getElementById("loading");
    if (bar) bar.value = Math.min(received / size, 1) || 0;
  }

  async function download(name, onChunk) {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
    const counted = response.body.pipeThrough(new TransformStream({
      transform(chunk, out) {
        onChunk?.(chunk);
        out.enqueue(chunk);
      },
    }));
    // Naming the type here lets it compile as it arrives, whatever the host calls the file.
    return new Response(counted, { headers: { "Content-Type": "application/wasm" } });
  }

  async function start() {
    if (!window.WebAssembly) throw new Error("this browser has WebAssembly switched off");
    const timer = setInterval(showProgress, progressInterval);
    const count = (chunk) => (received += chunk.length);
    const program = await WebAssembly.compileStreaming(download(files.program, count)).finally(() => clearInterval(timer));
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

  let workerProgram; // a promise of the compiled module, from when it is first needed

  function compileWorker() {
    workerProgram ??= WebAssembly.compileStreaming(download(files.workerProgram)).catch((error) => {
      workerProgram = null; // the next worker tries again
      throw error;
    });
    return workerProgram;
  }

  const absolute = (name) => new URL(name, location.href).href;

  let ownScript; // one URL serves all workers

  // A sandboxed page has no origin, and so may start only a script of its own making.
  function workerScript() {
    if (window.origin != "null") return files.worker;
    const source = `importScripts(${JSON.stringify(absolute(files.worker))})`;
    return ownScript ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  }

  // Starts a worker for web/worker_js.go, and queues its messages until they are taken.
  window.motionlabWorker = () => {
    let queue = [];
    let unanswered = 0; // requests; only the last one's updates are wanted
    let worker, wake;
    let isClosed = false;

    function add(message) {
      queue.push(message);
      wake?.();
    }
    const notLoaded = (cause) => add({ fault: `the page's worker could not be loaded (${cause}); your run is safe, so try again or reload the page` });
    const stopped = (cause) => add({ fault: `the page's worker stopped (${cause}), perhaps for lack of memory; your run is safe` });

    const started = compileWorker().then((program) => {
      if (isClosed) return;
      worker = new Worker(workerScript());
      worker.onmessage = ({ data }) => {
        if (!data.update) stopped(data.fault);
        else if (unanswered == 1) add(data);
        if (data.output) unanswered--;
      };
      worker.onerror = (event) => {
        event.preventDefault();
        if (event.message) stopped(event.message);
        else notLoaded(files.worker);
      };
      worker.postMessage({ program, support: absolute(files.support) });
    }).catch((error) => notLoaded(error.message));

    return {
      send(message) {
        unanswered++;
        queue = queue.filter((queued) => !queued.update);
        started.then(() => worker?.postMessage(message, [message.request.buffer]));
      },
      take: () => queue.shift(),
      wait: (milliseconds) => new Promise((resolve) => {
        wake = resolve;
        setTimeout(resolve, milliseconds);
      }),
      close() {
        isClosed = true;
        worker?.terminate();
      },
    };
  };

  // A sandbox takes the page's origin away, and with it the right to fetch its own files.
  function advice() {
    const isSandboxed = window.origin == "null" && location.protocol != "file:";
    return isSandboxed ? "If it is in a sandboxed iframe, add allow-same-origin to the sandbox." : "Try reloading the page.";
  }

  shapeFrame();
  window.motionlab = { ready: start() };
  window.motionlab.ready.catch((error) => fail(`motionlab could not start: ${error.message}. ${advice()}`));
})();
