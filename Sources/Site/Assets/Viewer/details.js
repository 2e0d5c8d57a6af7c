// The words around a comparison: its heading, its story, and what the result leaves out.

/** @param {ReviewChange} change @param {ReviewGroup | undefined} group @returns {Child[]} */
function drawChangeHeading(change, group) {
  const component = makeElement("span", "component", `${componentOf(change)} `);
  const label = change.label && makeElement("span", "label", change.label);
  const badge = makeElement("span", `badge ${change.status}`, change.status);
  const isEdited = change.details?.oldSnippet != null;
  const edited = isEdited && makeElement("span", "badge edited", "story edited");
  const unexplained = change.unexplained && makeElement("span", "badge removed", "unexplained");
  return [
    group?.heading && makeElement("p", "facts", group.heading),
    makeElement("h1", "", component, change.name ?? fileNameOf(change.path), label && " ", label),
    makeElement("p", "facts", badge, unexplained, edited, ...withCodeSpans(describeFully(change))),
  ];
}

/** The nearest edit is shown, and the others open on a click. @param {ReviewChange} change @param {ReviewEdit[]} edits */
function drawCauses({ causes, unexplained }, edits) {
  if (unexplained) {
    const text = "Its story reaches no edit. This may be drift, a late recording or an accident.";
    return [makeElement("p", "", text)];
  }
  return causes.map(({ name, path, line }, index) => {
    const words = [makeElement("code", "", name), makeElement("small", "", line ? `${path}:${line}` : path)];
    const edit = edits.find((candidate) => candidate.name === name && candidate.path === path);
    if (!edit) return makeElement("p", "cause", ...words);
    const code = drawSnippet(edit.pieces, edit.oldPieces, { context: 2 });
    const disclosure = makeElement("details", "cause", makeElement("summary", "", ...words), code);
    disclosure.open = index === 0;
    return disclosure;
  });
}

/**
 * @param {ReviewChange} change @param {ReviewEdit[]} edits @param {ReviewOptions["openStory"]} openStory
 * @returns {Child[]}
 */
function drawStoryPanel(change, edits, openStory) {
  const causes = drawCauses(change, edits);
  const { details } = change;
  const views = details?.views.map((view) => makeElement("code", "", view)) ?? [];
  const canOpen = openStory && change.location;
  const open = canOpen && makeButton("Open story", () => openStory(change), { className: "link", key: "o" });
  const place = details ? `${details.path}:${details.line}` : (change.title ?? "No story is known for this image.");
  const remark = details?.oldSnippet == null ? "Code" : "Code, which changed too";
  const oldPieces = details?.oldSnippet == null ? details?.pieces : details.oldPieces;
  return [
    causes.length > 0 && drawStoryPart("Why it changed", ...causes),
    drawStoryPart("Story", makeElement("p", "", place), open),
    views.length > 0 && drawStoryPart("Views", makeElement("p", "views", ...views)),
    details?.snippet && drawStoryPart(remark, drawSnippet(details.pieces, oldPieces ?? [])),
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
