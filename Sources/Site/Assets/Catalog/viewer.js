// Shows a picture whole and untrimmed, over the page. The arrow keys lead to the page's other pictures.

/** @param {string} text @param {string} label @param {() => void} action @returns {HTMLElement} */
function viewerButton(text, label, action) {
  const button = Object.assign(makeElement("button", "", text), { ariaLabel: label });
  button.addEventListener("click", action);
  return button;
}

/** The original at its size in points. @param {HTMLAnchorElement} anchor @returns {HTMLImageElement} */
function wholeImage(anchor) {
  const alt = anchor.querySelector("img")?.alt ?? "";
  return Object.assign(new Image(Number(anchor.dataset.width)), { src: anchor.href, alt });
}

/** @param {HTMLAnchorElement} first */
function openViewer(first) {
  const anchors = /** @type {HTMLAnchorElement[]} */ (all("figure:not([hidden]) > .whole"));
  const dialog = Object.assign(document.createElement("dialog"), { className: "viewer", ariaLabel: "The whole image" });
  const caption = Object.assign(makeElement("p", ""), { ariaLive: "polite" });
  const file = Object.assign(makeElement("a", "file", "Open the file"), { href: "" });
  const frame = Object.assign(makeElement("figure", ""), { tabIndex: 0, autofocus: true });
  let index = anchors.indexOf(first);
  /** @param {number} step */
  const move = (step) => {
    index = (index + step + anchors.length) % anchors.length;
    const image = wholeImage(anchors[index]);
    frame.className = anchors[index].parentElement?.className ?? "";
    frame.replaceChildren(image);
    caption.replaceChildren(`${image.alt} `, makeElement("small", "", `${index + 1} of ${anchors.length}`));
    file.href = image.src;
  };
  const bar = makeElement("div", "bar");
  const previous = viewerButton("←", "Previous picture", () => move(-1));
  const next = viewerButton("→", "Next picture", () => move(1));
  const close = viewerButton("Close", "Close", () => dialog.close());
  bar.append(caption, previous, next, file, close);
  dialog.append(bar, frame);
  dialog.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) move(step);
  });
  frame.addEventListener("click", (event) => {
    if (event.target === frame) dialog.close();
  });
  dialog.addEventListener("close", () => {
    dialog.remove();
    anchors[index].focus();
  });
  move(0);
  document.body.append(dialog);
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  const anchor = event.target instanceof Element ? event.target.closest(".whole") : null;
  const wantsNewTab = event.metaKey || event.ctrlKey || event.shiftKey;
  if (!(anchor instanceof HTMLAnchorElement) || wantsNewTab) return;
  event.preventDefault();
  openViewer(anchor);
});
