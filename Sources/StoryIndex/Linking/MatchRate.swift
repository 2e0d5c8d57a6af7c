/// How much of a folder a rule explains. It decides whether the rest may be called dead.
struct MatchRate {
  let matched: Int
  let total: Int

  /// Half of a folder does not match by accident.
  var isConvincing: Bool { matched > 0 && matched * 2 >= total }

  /// Where the folder's name alone shows the tool, one image in ten is enough, and a few need no match at all.
  var isPlausible: Bool {
    let imagesPerMatch = 10
    return (matched + 1) * imagesPerMatch >= total
  }
}
