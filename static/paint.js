// Paints the display lists that package viz encodes. Its picture.go has the format.
"use strict";
window.motionlabPaint = (() => {
  const [LINE, POLYGON, ELLIPSE, RECT, TEXT, VIEW] = [0, 1, 2, 3, 4, 5];
  const INKS = ["paper", "panel", "rule", "text", "muted", "forward", "sidestep", "turn", "launch", "bad", "ghost", "observer", "server"];
  const ALIGN = ["left", "center", "right"];
  const states = new Map(); // of each canvas's context: setting it is slow, so only changes are passed on
  const fonts = {};
  let colours, family;

  // A new theme or screen density needs a fresh painting, even of a page at rest.
  function refresh() {
    colours = null;
    dispatchEvent(new Event("motionlab-repaint"));
  }
  function watchDensity() {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => { refresh(); watchDensity(); }, { once: true });
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refresh);
  watchDensity();

  return (canvas, width, height, bytes, length, joinedTexts) => {
    if (!colours) {
      const style = getComputedStyle(document.body);
      colours = INKS.map((ink) => style.getPropertyValue("--" + ink).trim());
      family = style.fontFamily;
    }
    const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (canvas.width !== across || canvas.height !== down) {
      [canvas.width, canvas.height] = [across, down];
      states.delete(canvas); // resizing resets the context
    }
    if (!states.has(canvas)) states.set(canvas, {});
    const c = canvas.getContext("2d", { alpha: false }); // each list starts by filling its canvas
    c.setTransform(across / width, 0, 0, down / height, 0, 0);

    // Each property is set by its own name, since c[name] is several times slower.
    let state = states.get(canvas), isInView = false;
    const leaveView = () => {
      if (!isInView) return;
      c.restore();
      states.set(canvas, (state = {}));
    };
    c.lineJoin = "round";
    c.textBaseline = "middle";
    const n = new Float32Array(bytes.buffer, 0, length / 4), texts = joinedTexts.split("\n");
    for (let at = 0, text = 0; at < n.length; at += 6 + n[at + 5]) {
      const op = n[at], lineWidth = n[at + 3], dash = n[at + 4], i = at + 6, end = i + n[at + 5];
      if (op === VIEW) {
        leaveView();
        isInView = true;
        c.save();
        c.translate(n[i], n[i + 1]);
        c.beginPath();
        c.rect(0, 0, n[i + 2], n[i + 3]);
        c.clip();
        continue;
      }
      const colour = colours[n[at + 1]], alpha = n[at + 2];
      if (state.alpha !== alpha) c.globalAlpha = state.alpha = alpha;
      if (lineWidth && state.stroke !== colour) c.strokeStyle = state.stroke = colour;
      if (!lineWidth && state.fill !== colour) c.fillStyle = state.fill = colour;
      if (op === TEXT) {
        const align = ALIGN[n[i + 2]], size = n[i + 3], isBold = n[i + 4];
        const font = (fonts[isBold ? -size : size] ??= `${isBold ? 600 : 400} ${size}px ${family}`);
        if (state.align !== align) c.textAlign = state.align = align;
        if (state.font !== font) c.font = state.font = font;
        c.fillText(texts[text++], n[i], n[i + 1]);
        continue;
      }
      if (op === RECT && !lineWidth && !n[i + 4]) {
        c.fillRect(n[i], n[i + 1], n[i + 2], n[i + 3]);
        continue;
      }
      c.beginPath();
      if (op === LINE || op === POLYGON) for (let p = i; p < end; p += 2) c.lineTo(n[p], n[p + 1]);
      if (op === ELLIPSE) c.ellipse(n[i], n[i + 1], n[i + 2], n[i + 3], n[i + 4], 0, 2 * Math.PI);
      if (op === RECT) c.roundRect(n[i], n[i + 1], n[i + 2], n[i + 3], n[i + 4]);
      if (!lineWidth) {
        c.fill();
        continue;
      }
      if (state.dash !== dash) c.setLineDash((state.dash = dash) ? [dash, dash] : []);
      if (state.lineWidth !== lineWidth) c.lineWidth = state.lineWidth = lineWidth;
      c.stroke();
    }
    leaveView();
  };
})();
