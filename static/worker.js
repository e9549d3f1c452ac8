// Runs cmd/worker. The first message brings the compiled program, and each later one a request.
// The page gets {update, output} for each of the program's updates, and {fault} if the program stops.
"use strict";
(() => {
  let output = []; // the chunks of the file that is being exported
  let listen;
  const listening = new Promise((resolve) => (listen = resolve));

  // What the program calls.
  self.host = {
    listen,
    read(blob, offset, length) {
      try {
        return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(offset, offset + length)));
      } catch (error) {
        const isGone = ["NotReadableError", "NotFoundError"].includes(error.name);
        return isGone ? "the file has been changed or moved since it was chosen; open it again" : String(error);
      }
    },
    write(chunk) {
      output.push(new Blob([chunk]));
    },
    send(update, isLast) {
      postMessage({ update, output: isLast ? new Blob(output) : null }, [update.buffer]);
      if (isLast) output = [];
    },
  };

  async function run({ program, support }) {
    importScripts(support);
    const go = new Go();
    await go.run(await WebAssembly.instantiate(program, go.importObject));
    throw new Error("its program ended");
  }

  const fail = (error) => postMessage({ fault: error.message });

  onmessage = (first) => {
    onmessage = ({ data }) => listening.then((serve) => serve(data)).catch(fail);
    run(first.data).catch(fail);
  };
})();
