// The dev server adds this to the page. It reloads after a rebuild, shows a failed
// build over the last good page, and hands the live feed to the program.
"use strict";
(() => {
  // How long to wait before connecting again, in milliseconds. It doubles with each failure.
  const shortestWait = 250;
  const longestWait = 4000;

  const buildID = document.currentScript.dataset.build;

  const banner = document.createElement("pre");
  banner.id = "build-error";
  banner.role = "alert";
  banner.tabIndex = 0;

  function dispatch(name, detail) {
    window.dispatchEvent(new CustomEvent(name, { detail }));
  }

  async function receive({ data }) {
    const message = JSON.parse(data);
    if (message.feed) {
      await window.motionlab.ready;
      dispatch("motionlab-feed", message.feed);
    } else if (message.build.error) {
      banner.textContent = "The build failed, so this is the last good page.\n\n" + message.build.error;
      document.body.append(banner);
    } else if (message.build.id !== buildID) {
      dispatch("motionlab-reload");
      location.reload();
    } else {
      banner.remove();
    }
  }

  function connect(wait) {
    const address = new URL("events", location.href).href.replace(/^http/, "ws");
    const socket = new WebSocket(address);
    socket.onmessage = receive;
    socket.onopen = () => {
      wait = shortestWait;
    };
    socket.onclose = () => {
      const nextWait = Math.min(2 * wait, longestWait);
      setTimeout(() => connect(nextWait), wait);
    };
  }
  connect(shortestWait);
})();
