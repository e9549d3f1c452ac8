// Added to the page by the dev server: reloads after a rebuild, shows a failed
// one over the last good page, and hands the live feed to the program.
"use strict";
(() => {
  const build = document.currentScript.dataset.build;
  const banner = Object.assign(document.createElement("pre"), { id: "build-error", role: "alert", tabIndex: 0 });
  const tell = (name, detail) => window.dispatchEvent(new CustomEvent(name, { detail }));

  async function receive({ data }) {
    const message = JSON.parse(data);
    if (message.feed) {
      await window.motionlab.ready;
      tell("motionlab-feed", message.feed);
    } else if (message.build.error) {
      banner.textContent = "The build failed, so this is the last good page.\n\n" + message.build.error;
      document.body.append(banner);
    } else if (message.build.id !== build) {
      tell("motionlab-reload");
      location.reload();
    } else {
      banner.remove();
    }
  }

  function connect(wait) {
    const socket = new WebSocket(new URL("events", location.href).href.replace(/^http/, "ws"));
    socket.onopen = () => (wait = 250);
    socket.onmessage = receive;
    socket.onclose = () => setTimeout(connect, wait, Math.min(2 * wait, 4000));
  }
  connect(250);
})();
