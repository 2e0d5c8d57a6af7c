import Foundation
import PackagePlugin

/// Compiles the styles and scripts in `Sources/Site/Assets` into the binary, so that no list of them is kept by hand.
@main
struct EmbedAssets: BuildToolPlugin {
  func createBuildCommands(context: PluginContext, target: Target) throws -> [Command] {
    let script = context.package.directoryURL.appendingPathComponent("Tools/embed-assets.sh")
    let folder = context.package.directoryURL.appendingPathComponent("Sources/Site/Assets")
    let output = context.pluginWorkDirectoryURL.appendingPathComponent("Assets.swift")
    let assets = try FileManager.default.subpathsOfDirectory(atPath: folder.path).map(folder.appendingPathComponent)
    return [
      .buildCommand(
        displayName: "Embedding styles and scripts", executable: URL(fileURLWithPath: "/bin/sh"),
        arguments: [script.path, folder.path, output.path], inputFiles: assets + [script], outputFiles: [output])
    ]
  }
}
