import Basics
import Platform
import StoryProtocol

extension Handlers {
  /// Agents' hosts refuse much larger pictures.
  private static let largestThumbnail = 512 << 10

  func thumbnails(_ request: ThumbnailsRequest) throws -> ThumbnailsRequest.Result {
    let originals = try request.images.map { name -> ImageCache.Original? in
      for folder in folders {
        guard let path = folder.path(meantBy: name), folder.kind(ofFile: path) == .image else { continue }
        return path.isHEIC ? nil : ImageCache.Original(path, folder.image(at: path), in: folder)
      }
      throw ResponseError.failed("`\(name)` is not among the workspace's images; pass the `path` of a snapshot.")
    }
    let thumbnails = imageCache.images(of: originals).map { image -> String? in
      if let inlined = image?.inlined { return inlined }
      guard let file = image?.file, let read = try? FileSystem.read(file, limit: Self.largestThumbnail) else {
        return nil
      }
      return dataURI(ofImage: read.bytes)
    }
    return ThumbnailsRequest.Result(thumbnails: thumbnails)
  }
}
