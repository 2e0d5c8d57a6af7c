// The words around a comparison: its heading, its story, and what the result leaves out.

/** @param {ReviewChange} change @returns {Child[]} */
function drawChangeHeading(change) {
  const component = makeElement("span", "component", `${componentOf(change)} `);
  const label = change.label && makeElement("span", "label", change.label);
  const badge = makeElement("span", `badge ${change.status}`, change.status);
  const isEdited = change.details?.oldSnippet != null;
  const edited = isEdited && makeElement("span", "badge edited", "story edited");
  return [
    makeElement("h1", "", component, change.name ?? fileNameOf(change.path), label && " ", label),
    makeElement("p", "facts", badge, edited, ...withCodeSpans(describeFully(change))),
  ];
}

/** @param {ReviewChange} change @param {ReviewOptions["openStory"]} openStory @returns {Child[]} */
function drawStoryPanel(change, openStory) {
  const { details } = change;
  const views = details?.views.map((view) => makeElement("code", "", view)) ?? [];
  const canOpen = openStory && change.location;
  const open = canOpen && makeButton("Open story", () => openStory(change), { className: "link", key: "o" });
  const place = details ? `${details.path}:${details.line}` : (change.title ?? "No story is known for this image.");
  const remark = details?.oldSnippet == null ? "Code" : "Code, which changed too";
  return [
    drawStoryPart("Story", makeElement("p", "", place), open),
    views.length > 0 && drawStoryPart("Views", makeElement("p", "views", ...views)),
    details?.snippet && drawStoryPart(remark, drawSnippet(details)),
    drawStoryPart("Image", makeElement("p", "", change.path)),
  ];
}

/** @param {string} heading @param {...Child} content */
function drawStoryPart(heading, ...content) {
  return makeElement("section", "", makeElement("h2", "", heading), ...content);
}

/** @param {ReviewResult} result @returns {Child[]} */
function drawNotices({ notes, unpaired, changes }) {
  const notices = notes.map((note) => makeElement("p", "", ...withCodeSpans(note)));
  if (unpaired.length === 0) return notices;
  const list = makeElement("ul", "");
  setChildren(
    list,
    unpaired.map(({ path, reason }) =>
      makeElement("li", "", makeElement("b", "", path), ": ", ...withCodeSpans(reason)),
    ),
  );
  const text = `${countedNoun(unpaired.length, "failed image")} could not be paired with a snapshot`;
  const disclosure = makeElement("details", "", makeElement("summary", "", text), list);
  disclosure.open = changes.length === 0;
  return [...notices, disclosure];
}
