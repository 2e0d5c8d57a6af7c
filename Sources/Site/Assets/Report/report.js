// Starts the viewer in the offline report, and keeps the change on show and the theme in the address.

/** @typedef {{ title: string, result: ReviewResult, images: Record<string, ReviewImages> }} ReportData */

/** The path of the change that the address names. */
function pathInAddress() {
  const fragment = location.hash.slice(1);
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

/** @param {(address: URL) => void} edit */
function editAddress(edit) {
  const address = new URL(location.href);
  edit(address);
  try {
    history.replaceState(null, "", address);
  } catch {
    // Safari refuses when a held key makes it too frequent, and so does a sandboxed frame.
  }
}

/** @param {ReviewChange} change */
function putInAddress(change) {
  editAddress((address) => {
    address.hash = change.path.split("/").map(encodeURIComponent).join("/");
  });
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const theme = isDark ? "light" : "dark";
  dataset.theme = theme;
  editAddress((address) => address.searchParams.set("theme", theme));
}

function startReport() {
  const { title, result, images } = /** @type {{ reportData: ReportData }} */ (/** @type {unknown} */ (window))
    .reportData;
  document.title = title;
  document.documentElement.dataset.theme = new URLSearchParams(location.search).get("theme") ?? "";
  const viewer = startReview(document.body, {
    title,
    result,
    selected: pathInAddress(),
    loadImages: async (change) => images[change.path],
    onSelect: putInAddress,
  });
  addEventListener("hashchange", () => viewer.select(pathInAddress()));
  const themeButton = makeButton("◐", switchTheme, { label: "Switch between light and dark" });
  document.querySelector(".brand > span")?.after(themeButton);
}

startReport();
