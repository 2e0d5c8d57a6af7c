// Which pictures are shown: the switch at the top chooses for all stories, and each story has a choice of its own.

const everyVariant = "*";
/** How many more pictures a gallery shows at a click. */
const galleryStep = 96;

/** `dark` for `small-dark` and for `portraitDark`. @param {string} variant @returns {string[]} */
function variantWords(variant) {
  return folded(variant.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")).split(/[^\p{L}\p{N}]+/u);
}

/**
 * The figures of a variant, or else those that share the most words with it, which may be all.
 * @param {HTMLElement[]} figures @param {string} variant @returns {HTMLElement[]}
 */
function nearest(figures, variant) {
  if (variant === everyVariant) return figures;
  const exact = figures.filter((figure) => figure.dataset.variant === variant);
  if (exact.length > 0) return exact;
  const wanted = variantWords(variant);
  const scores = figures.map(
    (figure) => variantWords(figure.dataset.variant ?? "").filter((word) => wanted.includes(word)).length,
  );
  const best = scores.reduce((one, other) => Math.max(one, other), 0);
  return figures.filter((_, index) => scores[index] === best);
}

/** The reader's choice if this page offers it, and else the first button's. @returns {string} */
function currentVariant() {
  const offered = all(".switcher button").map((button) => button.dataset.variant);
  return offered.find((variant) => variant === choices.get("variant")) ?? offered[0] ?? everyVariant;
}

/** @param {HTMLElement[]} figures @param {HTMLElement[]} shown */
function showOnly(figures, shown) {
  const wanted = new Set(shown);
  for (const figure of figures) figure.hidden = !wanted.has(figure);
}

/** A story with a menu of its pictures. @param {HTMLSelectElement} menu @returns {(variant: string) => void} */
function startMenu(menu) {
  const figures = all("figure", menu.closest(".story") ?? document);
  const several = Object.assign(new Option(), { hidden: true, disabled: true });
  menu.append(several);
  menu.addEventListener("change", () => {
    showOnly(figures, menu.selectedIndex > 0 ? [figures[menu.selectedIndex - 1]] : figures);
  });
  return (variant) => {
    const shown = nearest(figures, variant);
    showOnly(figures, shown);
    several.text = `${shown.length} of ${figures.length}`;
    const selection = shown.length === 1 ? figures.indexOf(shown[0]) + 1 : several.index;
    menu.selectedIndex = shown.length === figures.length ? 0 : selection;
  };
}

/** A story with too many pictures to show at once. @param {HTMLElement} story @returns {(variant: string) => void} */
function startGallery(story) {
  const stage = all(".stage", story)[0];
  const filter = /** @type {HTMLInputElement} */ (all(".filter", story)[0]);
  const more = makeElement("button", "more");
  const figures = all("figure", stage);
  let ofVariant = figures;
  let limit = Number(stage.dataset.limit);
  const draw = () => {
    const words = searchWords(filter.value);
    const isMatch = (/** @type {HTMLElement} */ figure) =>
      words.every((word) => folded(figure.dataset.label ?? "").includes(word));
    const matches = words.length > 0 ? figures.filter(isMatch) : ofVariant;
    showOnly(figures, matches.slice(0, limit));
    more.disabled = matches.length <= limit;
    more.textContent = more.disabled
      ? `${matches.length} of ${figures.length}`
      : `Show more (${matches.length - limit} left)`;
  };
  stage.after(more);
  filter.addEventListener("input", draw);
  more.addEventListener("click", () => {
    limit += galleryStep;
    draw();
  });
  return (variant) => {
    ofVariant = nearest(figures, variant);
    draw();
  };
}

/** @param {HTMLElement} card @returns {(variant: string) => void} */
function startCard(card) {
  const figures = all("figure", card);
  return (variant) => showOnly(figures, nearest(figures, variant).slice(0, 1));
}

function startVariants() {
  const menus = /** @type {HTMLSelectElement[]} */ (all(".story select"));
  const followers = [...menus.map(startMenu), ...all(".gallery").map(startGallery), ...all(".card").map(startCard)];
  const buttons = all(".switcher button");
  const show = () => {
    const variant = currentVariant();
    for (const button of buttons) button.ariaPressed = String(button.dataset.variant === variant);
    for (const follow of followers) follow(variant);
  };
  for (const button of buttons) {
    button.addEventListener("click", () => {
      chooseAndRecord("variant", button.dataset.variant ?? everyVariant);
      show();
    });
  }
  show();
  // Hiding pictures has moved the story that the address names.
  all(":target")[0]?.scrollIntoView();
}

/** @param {HTMLElement} button */
async function copySnippet(button) {
  const code = all("pre code", button.closest(".code") ?? document)[0];
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    // Pages served over plain HTTP have no clipboard.
    getSelection()?.selectAllChildren(code);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => button.replaceChildren("Copy"), 1500);
}

document.addEventListener("DOMContentLoaded", () => {
  startVariants();
  for (const button of all(".copy")) button.addEventListener("click", () => copySnippet(button));
});
