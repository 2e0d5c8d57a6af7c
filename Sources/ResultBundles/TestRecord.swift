import Basics

/// What one test reported.
package struct TestRecord {
  package struct Attachment: Sendable {
    package let name: String
    /// The title of the activity that it is in.
    package let activity: String
    package let id: String
    /// In ISO 8601, so that the order of texts is that of times.
    package let time: String?
    /// The index of the failure that holds it. Most are held by none.
    var failure: Int?
  }

  package struct Failure {
    let message: String
    let time: String?
  }

  package private(set) var attachments: [Attachment] = []
  package private(set) var failures: [Failure] = []

  package init(_ summary: BundleObject?) {
    guard let summary else { return }
    for activity in summary["activitySummaries"].elements { add(activity) }
    for failure in summary["failureSummaries"].elements {
      addAttachments(of: failure, activity: "", failure: failures.count)
      failures.append(Failure(message: failure["message"].text ?? "", time: failure["timestamp"].text))
    }
  }

  private mutating func add(_ activity: BundleObject) {
    addAttachments(of: activity, activity: activity["title"].text ?? "", failure: nil)
    for inner in activity["subactivities"].elements { add(inner) }
  }

  private mutating func addAttachments(of holder: BundleObject, activity: String, failure: Int?) {
    for attachment in holder["attachments"].elements {
      guard let id = attachment["payloadRef"]["id"].text else { continue }
      attachments.append(
        Attachment(
          name: attachment["name"].text ?? "", activity: activity, id: id, time: attachment["timestamp"].text,
          failure: failure))
    }
  }
}
