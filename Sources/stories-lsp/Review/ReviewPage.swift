import Basics

/// The files of a report that are the same whatever changed.
enum ReviewPage {
  static let path: SitePath = "index.html"
  /// A script, since a page on `file://` may not fetch JSON.
  static let dataPath: SitePath = "assets/changes.js"
  static let title = "Snapshot changes"

  static let stylePath: SitePath = "assets/review.css"
  static let scriptPath: SitePath = "assets/review.js"

  static var files: [SitePath: [UInt8]] {
    [
      path: Array(document.text.utf8),
      stylePath: Array(styles.joined(separator: [lineFeed])),
      scriptPath: Array(scripts.joined(separator: [lineFeed])),
    ]
  }

  // Each list has the viewer's files in alphabetical order, and then the report's own.
  private static let styles: [[UInt8]] = [
    PackageResources.base_css, PackageResources.main_css, PackageResources.overview_css, PackageResources.sidebar_css,
    PackageResources.stage_css,
    PackageResources.story_css, PackageResources.report_css,
  ]
  private static let scripts: [[UInt8]] = [
    PackageResources.changes_js, PackageResources.details_js, PackageResources.dom_js, PackageResources.keys_js,
    PackageResources.modes_js, PackageResources.overview_js, PackageResources.pictures_js, PackageResources.sidebar_js,
    PackageResources.snippet_js,
    PackageResources.stage_js, PackageResources.verdicts_js, PackageResources.viewer_js, PackageResources.wording_js,
    PackageResources.zoom_js, PackageResources.report_js,
  ]

  private static var document: HTML {
    """
    <!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>\(title)</title>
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
