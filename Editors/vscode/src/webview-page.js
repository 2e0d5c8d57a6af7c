const { randomUUID } = require("node:crypto");

/** @import { Uri, Webview } from "vscode" */

/**
 * An empty page that loads these files in order. Text from the workspace reaches it only in messages, never as HTML.
 * @param {Webview} webview
 * @param {object} page
 * @param {string} page.title
 * @param {Uri[]} page.styles
 * @param {Uri[]} [page.libraries] Scripts that share the global scope.
 * @param {Uri} page.main The script that runs last, in a scope of its own.
 * @param {string} page.imageSource Where images may come from, as a content security policy says it.
 */
function pageHtml(webview, { title, styles, libraries = [], main, imageSource }) {
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    `img-src ${imageSource}`,
    `style-src 'nonce-${nonce}'`,
    `script-src 'nonce-${nonce}'`,
  ];
  const links = styles.map((uri) => `<link rel="stylesheet" nonce="${nonce}" href="${webview.asWebviewUri(uri)}">`);
  const scripts = libraries.map((uri) => `<script nonce="${nonce}" src="${webview.asWebviewUri(uri)}"></script>`);
  scripts.push(`<script type="module" nonce="${nonce}" src="${webview.asWebviewUri(main)}"></script>`);
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}</title>
    ${links.join("")}
  </head>
  <body>${scripts.join("")}</body>
</html>`;
}

module.exports = { pageHtml };
