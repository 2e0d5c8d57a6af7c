import Basics

/// The files of a report that are the same whatever changed.
enum ReviewPage {
  static let path: SitePath = "index.html"
  /// A script, since a page on `file://` may not fetch JSON.
  static let dataPath: SitePath = "assets/changes.js"

  static let stylePath: SitePath = "assets/review.css"
  static let scriptPath: SitePath = "assets/review.js"

  static var files: [SitePath: [UInt8]] {
    [
      path: Array(document.text.utf8),
      stylePath: Array((Assets.sharedCSS + Assets.viewerCSS + Assets.reportCSS).utf8),
      scriptPath: Array((Assets.sharedJS + Assets.viewerJS + Assets.reportJS).utf8),
    ]
  }

  private static var document: HTML {
    """
    <!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Snapshots</title>
    <link rel="icon" href="data:,">
    <link rel="stylesheet" href="\(stylePath.text)">
    <script defer src="\(dataPath.text)"></script>
    <script defer src="\(scriptPath.text)"></script>
    </head>
    <body>
    <p>This report needs JavaScript, and the folders that came with it.</p>
    </body>
    </html>

    """
  }
}
