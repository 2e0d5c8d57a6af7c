// Draws the gallery inside its webview. Text from the workspace is only ever appended as text.

/** @typedef {import("../types/gallery").Action} Action */
/** @typedef {import("../types/gallery").Backdrop} Backdrop */
/** @typedef {import("../types/gallery").Page} Page */
/** @typedef {import("../types/gallery").Picture} Picture */
/** @typedef {import("../types/gallery").View} View */

/** @type {import("../types/gallery").Host} */
const host = acquireVsCodeApi();

/** @type {[Backdrop, string, string][]} */
const BACKDROPS = [
  ["auto", "Auto", "A dark backdrop for dark variants, and a light one for the rest"],
  ["light", "Light", "A light backdrop"],
  ["dark", "Dark", "A dark backdrop"],
];
/** Pictures this many points high are screens, which can be halved to lie side by side. */
const SCREEN_HEIGHT = 400;
const SCREEN_ZOOMS = [0.5, 1];
/** Milliseconds for which a button says "Copied". */
const CONFIRMATION_TIME = 1500;

/** @type {View | undefined} */
let drawn;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/**
 * @param {string} className
 * @param {Action} action
 * @param {Node | string} content
 */
function button(className, action, content) {
  const node = element("button", className, content);
  node.dataset.action = JSON.stringify(action);
  node.addEventListener("click", () => host.postMessage(action));
  return node;
}

/**
 * @param {string} label
 * @param {Action} action
 * @param {boolean} isChosen
 */
function choice(label, action, isChosen) {
  return Object.assign(button("choice", action, label), { ariaPressed: String(isChosen) });
}

/**
 * @param {string} headline
 * @param {string} advice
 */
function placeholder(headline, advice) {
  return element("div", "placeholder", element("strong", "", headline), element("span", "", advice));
}

/** @param {Picture} picture */
function points(picture) {
  if (picture.state !== "ok" || !picture.width || !picture.height) return { width: 0, height: 0 };
  return { width: picture.width / picture.scale, height: picture.height / picture.scale };
}

/** @param {Page} page */
function showsScreens(page) {
  return page.pictures.some((picture) => points(picture).height >= SCREEN_HEIGHT);
}

/**
 * @param {string} ariaLabel
 * @param {HTMLElement[]} choices
 */
function switcher(ariaLabel, choices) {
  return Object.assign(element("div", "switcher", ...choices), { role: "group", ariaLabel });
}

/**
 * @param {Page} page
 * @param {View} view
 */
function header(page, { preferences }) {
  const zooms = SCREEN_ZOOMS.map((screenZoom) =>
    choice(`${screenZoom * 100}%`, { kind: "prefer", change: { screenZoom } }, screenZoom === preferences.screenZoom),
  );
  const backdrops = BACKDROPS.map(([backdrop, label, title]) =>
    Object.assign(choice(label, { kind: "prefer", change: { backdrop } }, backdrop === preferences.backdrop), {
      title,
    }),
  );
  return element(
    "header",
    "",
    element("h1", "", element("span", "muted", `${page.component} / `), page.name),
    element("div", "controls", showsScreens(page) ? switcher("Size", zooms) : "", switcher("Backdrop", backdrops)),
  );
}

/** @param {Page} page */
function siblings(page) {
  const choices = page.siblings.map(({ id, name }) => choice(name, { kind: "choose", id }, id === page.id));
  return Object.assign(element("nav", "", ...choices), { ariaLabel: `Stories of ${page.component}` });
}

/** @param {string} comment */
function documentation(comment) {
  // The split leaves prose at even places, and what stood between backticks at odd ones.
  const parts = comment.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? element("code", "", part) : part));
  return element("p", "documentation", ...parts);
}

/** @param {Picture} picture */
function automaticShade(picture) {
  return picture.dark ? "dark" : "light";
}

/**
 * @param {Picture} picture
 * @param {View} view
 * @param {number} zoom
 */
function figure(picture, { preferences: { backdrop }, variant, changed }, zoom) {
  const caption = element("figcaption", "", element("strong", "", picture.label));
  const isMarked = picture.label === variant || picture.variant === variant;
  const node = element("figure", isMarked ? "marked" : "", caption);
  node.title = picture.path;
  if (picture.state === "ok" && /\.heic$/i.test(picture.path)) {
    // A webview cannot draw HEIC.
    node.append(button("link", { kind: "openOutside", uri: picture.uri }, "Open the HEIC image"));
  } else if (picture.state === "ok") {
    const { width, height } = points(picture);
    const image = Object.assign(element("img", ""), { src: picture.source, alt: picture.label });
    image.style.width = `${width * zoom}px`;
    image.style.aspectRatio = `${width} / ${height}`;
    const shade = backdrop === "auto" ? automaticShade(picture) : backdrop;
    const stage = button(`stage ${shade}`, { kind: "openImage", uri: picture.uri }, image);
    image.addEventListener("error", () => stage.replaceWith(placeholder("Cannot be shown", "The image did not load.")));
    caption.append(element("span", "muted", `${Math.round(width)} × ${Math.round(height)}`));
    node.append(stage);
  } else if (picture.state === "lfs-pointer") {
    node.append(placeholder("Git LFS pointer", "Run git lfs pull to get the image."));
  } else {
    node.append(placeholder("Corrupt image", "Restore it or record it again."));
  }
  if (changed.includes(picture.path)) {
    node.append(button("link compare", { kind: "compare", path: picture.path }, "Compare with HEAD"));
  }
  return node;
}

/**
 * @param {Page} page
 * @param {View} view
 */
function pictures(page, view) {
  if (page.pictures.length > 0) {
    const zoom = showsScreens(page) ? view.preferences.screenZoom : 1;
    const grid = element("div", "pictures", ...page.pictures.map((picture) => figure(picture, view, zoom)));
    grid.style.setProperty(
      "--widest",
      `${Math.max(...page.pictures.map((picture) => points(picture).width)) * zoom}px`,
    );
    return grid;
  }
  const advice = page.isDynamic
    ? "Only run time can name what this story stands for, so its images may not be found."
    : "Record one with the project's snapshot tests, and it appears here.";
  return placeholder("No snapshots", advice);
}

/** @param {Page} page */
function source(page) {
  const copy = button("link copy", { kind: "copySnippet" }, "Copy snippet");
  copy.addEventListener("click", () => {
    copy.textContent = "Copied";
    setTimeout(() => copy.replaceChildren("Copy snippet"), CONFIRMATION_TIME);
  });
  const place = button("link", { kind: "goToSource" }, page.place.replace(/.*\//, ""));
  place.title = page.place;
  return element("section", "source", element("div", "source-bar", place, copy), element("pre", "", page.snippet));
}

/** @param {View} view */
function content(view) {
  const { page } = view;
  if (!page)
    return [placeholder("No story", "Put the cursor in a story or a preview, or pick one in the Stories view.")];
  return [
    header(page, view),
    ...(page.siblings.length > 1 ? [siblings(page)] : []),
    ...(page.documentation ? [documentation(page.documentation)] : []),
    pictures(page, view),
    source(page),
  ];
}

/** @param {View} view */
function draw(view) {
  // Every edit in the workspace sends a view, and most change nothing here.
  if (JSON.stringify(view) === JSON.stringify(drawn)) return;
  const focused = document.hasFocus() ? document.activeElement?.getAttribute("data-action") : undefined;
  document.body.replaceChildren(...content(view));
  [...document.querySelectorAll("button")].find((node) => node.dataset.action === focused)?.focus();
  if (view.page?.id !== drawn?.page?.id || view.variant !== drawn?.variant) {
    window.scrollTo(0, 0);
    document.querySelector(".marked")?.scrollIntoView({ block: "nearest" });
  }
  drawn = view;
  host.setState({ id: view.page?.id });
}

window.addEventListener("message", (event) => draw(event.data));
host.postMessage({ kind: "ready" });
