/// A queue that gives its least element first.
struct Heap<Element: Comparable> {
  /// None is less than its parent, which is at half its position.
  private var elements: [Element] = []

  var least: Element? { elements.first }

  mutating func insert(_ element: Element) {
    var position = elements.count
    elements.append(element)
    while position > 0 {
      let parent = (position - 1) / 2
      guard elements[position] < elements[parent] else { return }
      elements.swapAt(position, parent)
      position = parent
    }
  }

  mutating func removeLeast() {
    guard let last = elements.popLast(), !elements.isEmpty else { return }
    elements[0] = last
    var position = 0
    while let child = lesserChild(of: position), elements[child] < elements[position] {
      elements.swapAt(position, child)
      position = child
    }
  }

  private func lesserChild(of position: Int) -> Int? {
    let left = 2 * position + 1
    let right = left + 1
    guard left < elements.count else { return nil }
    return right < elements.count && elements[right] < elements[left] ? right : left
  }
}
