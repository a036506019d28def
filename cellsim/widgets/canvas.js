// The browser's half of the player: it paints frames, grants credit for more, and reports the
// pointer and the keys. All text from the kernel goes in through textContent.

const REPORT_MS = 200;
const WINDOW_MS = 450; // credit covers this much playing, at the rate just achieved
const RETRY_MS = 3000; // The browser's Python drops waiting messages when a cell fails.
const PATIENCE_MS = 1000;
const SLIDE_PIXELS = 20;
const SETTLING_MS = 250; // for Jupyter to lay out a new output
const RUN_BUTTON = '[data-command="notebook:run-cell-and-select-next"]';
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function add(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// Pixels to each of the figure's. More are worth their cost only at a standstill, or on a projector.
function scalesFor(canvas, width) {
  const shown = (canvas.clientWidth * devicePixelRatio) / width;
  if (document.fullscreenElement?.contains(canvas)) {
    const scale = Math.min(Math.max(shown, 1), 4);
    return { playing: scale, still: scale };
  }
  if (shown > 0.3 && shown < 0.98) return { playing: shown, still: shown }; // Shrinking would blur thin lines.
  return { playing: 1, still: shown > 1.2 ? 2 : 1 };
}

// A view is made before it is put in the page.
function onceInPage(element, signal, action) {
  if (element.isConnected) action();
  else if (!signal.aborted) setTimeout(onceInPage, 50, element, signal, action);
}

function grantCredit(canvas, width, send, signal) {
  let onScreen = false, painted = 0, reported = 0, granted = 0, times = [], awaited = false, heard = 0;
  const visible = () => onScreen && !document.hidden;
  function report() {
    if (!visible()) return;
    times = times.filter((time) => time > performance.now() - WINDOW_MS);
    reported = painted;
    granted = painted + times.length + 1;
    send({ type: "credit", until: granted });
  }
  function announce() {
    if (!visible()) return;
    [awaited, heard] = [true, performance.now()];
    send({ type: "seen", scales: scalesFor(canvas, width) });
  }
  const observer = new IntersectionObserver((entries) => {
    onScreen = entries.at(-1).isIntersecting;
    announce();
  });
  onceInPage(canvas, signal, () => observer.observe(canvas.closest(".cellsim-stage"))); // with its buttons
  document.addEventListener("visibilitychange", announce, { signal });
  const resizes = new ResizeObserver(() => painted && announce());
  resizes.observe(canvas.parentElement);
  const timer = setInterval(() => {
    if (painted > reported) report();
    else if (awaited && performance.now() > heard + RETRY_MS) announce();
  }, REPORT_MS);
  signal.addEventListener("abort", () => (clearInterval(timer), observer.disconnect(), resizes.disconnect()));
  return (frame) => {
    [painted, awaited, heard] = [frame.number, frame.playing, performance.now()];
    times = [...times.slice(-60), heard];
    if (painted >= granted) report();
  };
}

function reportPointer(canvas, send) {
  let path = [];
  function at(event) {
    const box = canvas.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
  }
  function flush() {
    if (path.length) send({ type: "drag", path });
    path = [];
  }
  // A finger may be about to scroll the page, so its press counts only once it lifts or slides sideways.
  let held = null;
  function press() {
    if (held) send({ type: "press", at: held.at });
    held = null;
  }
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    held = { at: at(event), x: event.clientX };
    if (event.pointerType !== "touch" || document.fullscreenElement) press();
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!canvas.hasPointerCapture(event.pointerId) || Math.abs(event.clientX - held?.x) < SLIDE_PIXELS) return;
    press();
    if (path.push(at(event)) === 1) setTimeout(flush, 30);
  });
  canvas.addEventListener("pointerup", () => (press(), flush()));
  canvas.addEventListener("pointercancel", () => (held = null));
}

// After playing, Shift+Enter means "next". Jupyter would run the lab's cell again, and wipe the work.
function goOn(root, event) {
  event.preventDefault();
  event.stopPropagation();
  const next = root.closest(".jp-Cell")?.nextElementSibling;
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

// So does ▶, in the toolbar, if the lab is the last thing that was touched and shows no error.
function spareFromRunButton(el, signal) {
  let wasLastTouched = false;
  function listen(event) {
    const root = el.closest(".cellsim-player");
    if (!event.target.closest?.(RUN_BUTTON)) {
      if (event.type !== "click") wasLastTouched = root?.contains(event.target);
    } else if (wasLastTouched && root?.closest(".jp-Cell.jp-mod-active") && !el.querySelector(".cellsim-error").textContent) {
      event.stopPropagation();
      if (event.type === "click") goOn(root, event);
    }
  }
  for (const type of ["pointerdown", "mousedown", "click", "keydown"]) addEventListener(type, listen, { signal, capture: true });
}

// Shift+Enter has selected the next cell. Jupyter would show that one, and not the lab just run.
function comeIntoView(root) {
  if (root?.closest(".jp-Cell")?.nextElementSibling?.matches(".jp-mod-active")) root.scrollIntoView({ block: "start" });
}

// `on(type, listener)` hears the events within this view's whole player, before JupyterLab does.
function catchKeys(on, canvas, send) {
  // A click on a slider's track focuses nothing, and would leave the keys to the notebook.
  on("pointerup", (event, root) => {
    if (root.contains(document.activeElement)) return;
    root.tabIndex = -1;
    root.focus({ preventScroll: true });
  });
  on("keydown", (event, root) => {
    // R would make the cell a Raw cell. Saving stays with JupyterLab.
    const forJupyter = event.ctrlKey || event.metaKey || event.altKey;
    root.toggleAttribute("data-lm-suppress-shortcuts", !forJupyter);
    if (event.shiftKey && event.key === "Enter") return goOn(root, event);
    if (forJupyter || event.target.isContentEditable || event.target.matches("textarea, input")) return;
    const pointing = event.target === canvas && canvas.classList.contains("cellsim-touchable");
    if (event.key === " " && !event.target.matches("button, select")) {
      if (!event.repeat) root.querySelector(".cellsim-play").click();
    } else if (event.key.toLowerCase() === "r") {
      if (!event.repeat) send({ type: "reset" });
    } else if (pointing && event.key in ARROWS) {
      send({ type: "arrow", by: ARROWS[event.key] });
    } else if (pointing && event.key === "Enter") {
      send({ type: "enter" });
    } else return;
    event.preventDefault();
    event.stopPropagation();
  });
  // Under a finger, selecting text would open the cell's menu, with its "delete the cell".
  const hasMouse = matchMedia("(pointer: fine)").matches;
  on("focusin", ({ target }) => hasMouse && target.matches(".cellsim-slider input") && target.select());
  on("contextmenu", (event) => hasMouse || event.stopPropagation());
  // ipywidgets' own sliders would read "0,5" as 0.
  on("input", ({ target }) => {
    if (!target.matches(".widget-readout") || !target.textContent.includes(",")) return;
    const caret = getSelection().focusOffset;
    target.textContent = target.textContent.replaceAll(",", ".");
    getSelection().collapse(target.firstChild, caret);
  });
}

function catchButtons(on, canvas, send, messages, limit) {
  function fits(size) {
    if (size > limit) messages.say("error", "too large");
    return size <= limit;
  }
  function pickFile() {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.onchange = async () => {
      if (!fits(input.files[0].size)) return;
      messages.expectAnswer();
      send({ type: "upload" }, [await input.files[0].arrayBuffer()]);
    };
    input.click();
  }
  on("click", (event, root) => {
    const button = event.target.closest("button");
    if (button?.matches(".cellsim-full-screen")) {
      document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
      canvas.focus({ preventScroll: true }); // Otherwise Space would press this button again.
    } else if (button?.matches(".cellsim-more")) {
      button.setAttribute("aria-expanded", String(root.toggleAttribute("data-unfolded")));
    } else if (button?.matches(".cellsim-upload")) {
      pickFile();
    } else if (button?.matches(".cellsim-play")) {
      event.stopPropagation();
      messages.expectAnswer();
      send({ type: "play", playing: !button.querySelector(".fa-pause") });
    } else if (button && !button.closest(".cellsim-borrowed")) messages.expectAnswer();
  });
  on("paste", (event) => {
    const text = (event.target.value ?? "") + event.clipboardData.getData("text");
    if (!fits(new Blob([JSON.stringify(text)]).size)) event.preventDefault();
  });
}

// The one message above the picture: the kernel's, or else one of `words`, which need no kernel.
function messageBox(el, words) {
  const box = add(el, "div", "cellsim-message");
  const parts = { notice: add(box, "div", "cellsim-notice"), error: add(box, "div", "cellsim-error") };
  parts.notice.setAttribute("role", "status");
  parts.error.setAttribute("role", "alert");
  let impatience, own = null;
  function show(texts) {
    const before = box.textContent;
    for (const kind in parts) setText(parts[kind], texts[kind] ?? "");
    const inUse = el.closest(".cellsim-player")?.matches(":focus-within");
    if (inUse && texts.news && box.textContent !== before) box.scrollIntoView({ block: "nearest" });
  }
  function say(kind, name) {
    own = kind === "error" ? name : null;
    show({ [kind]: words[name], news: true });
  }
  return {
    say,
    forget: () => (own = own === "stopped" ? own : null),
    expectAnswer() {
      impatience ??= setTimeout(() => own || say("notice", "busy"), PATIENCE_MS);
    },
    showFrame(frame) {
      impatience = clearTimeout(impatience);
      if (!own) show(frame);
    },
  };
}

// The output above a lab is the line that stands in for it in a reopened notebook.
function hideStandIn(el) {
  const above = el.closest(".jp-OutputArea-child")?.previousElementSibling;
  if (above?.querySelector(".cellsim-asleep")) above.style.display = "none";
}

// ipywidgets leaves a slider's handle, and our box beside it, without a name.
function labelSliders(root) {
  for (const slider of root?.querySelectorAll(".widget-slider") ?? []) {
    const label = slider.querySelector(".widget-label").textContent;
    const parts = (slider.closest(".cellsim-slider") ?? slider).querySelectorAll("[role=slider], input");
    for (const part of parts) part.setAttribute("aria-label", label);
  }
}

let lastUsed; // of this lab's views: the one that gets its downloads

function render({ model, el }) {
  const life = new AbortController();
  const view = Math.random();
  const line = model.get("layout"); // See `Canvas.line`.
  const send = (message, buffers) => line.comm_live && line.send({ ...message, view }, undefined, buffers);
  function on(type, listener) {
    window.addEventListener(type, (event) => {
      const root = el.closest(".cellsim-player");
      if (root?.contains(event.target)) listener(event, root);
    }, { signal: life.signal, capture: true });
  }

  const [width, height] = [model.get("width"), model.get("height")];
  el.classList.add("cellsim-view");
  Object.entries({ width, height }).forEach(([name, size]) => el.style.setProperty(`--${name}`, size));
  const messages = messageBox(el, model.get("words"));
  const status = add(el, "div", "cellsim-status");
  const picture = add(el, "div", "cellsim-picture");
  const canvas = add(picture, "canvas", model.get("touchable") ? "cellsim-touchable" : "");
  const cursor = add(picture, "div", "cellsim-cursor");
  const printed = add(el, "div", "cellsim-printed");
  Object.assign(canvas, { width, height, tabIndex: 0 });
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", model.get("words").picture);

  const onPainted = grantCredit(canvas, width, send, life.signal);
  if (model.get("touchable")) reportPointer(canvas, send);
  for (const type of ["click", "pointerdown", "keydown"]) on(type, () => ((lastUsed = view), messages.forget()));
  catchKeys(on, canvas, send);
  spareFromRunButton(el, life.signal);
  catchButtons(on, canvas, send, messages, model.get("max_upload"));

  async function paint(frame, png) {
    if (png.byteLength) {
      const image = await createImageBitmap(new Blob([png], { type: "image/png" }));
      if (canvas.width !== image.width) Object.assign(canvas, { width: image.width, height: image.height });
      canvas.getContext("2d").drawImage(image, 0, 0);
      image.close();
    }
    setText(status, frame.status);
    setText(printed, frame.printed);
    messages.showFrame(frame);
    cursor.hidden = !frame.cursor;
    if (frame.cursor) {
      Object.assign(cursor.style, { left: `${100 * frame.cursor[0]}%`, bottom: `${100 * frame.cursor[1]}%` });
    }
    if (!frame.playing || !canvas.dataset.frame) labelSliders(el.closest(".cellsim-player"));
    el.closest(".cellsim-stage")?.classList.add("cellsim-painted");
    Object.assign(canvas.dataset, { frame: frame.number, time: frame.time, playing: frame.playing });
    onPainted(frame);
  }

  let painting = Promise.resolve();
  function receive(message, buffers) {
    if (message.type === "frame") {
      painting = painting.then(() => paint(message, buffers[0])).catch(console.error);
    } else if (message.type === "download" && lastUsed === view) {
      download(message.name, buffers[0]);
      send({ type: "saved", name: message.name });
    }
  }
  const stopped = () => line.comm_live || messages.say("error", "stopped");
  line.on("msg:custom", receive).on("comm_live_update", stopped);
  send({ type: "hello" });
  onceInPage(el, life.signal, () => hideStandIn(el));
  setTimeout(() => comeIntoView(el.closest(".cellsim-player")), SETTLING_MS);

  return () => {
    life.abort();
    line.off("msg:custom", receive).off("comm_live_update", stopped);
    send({ type: "gone" });
  };
}

export default { render };
