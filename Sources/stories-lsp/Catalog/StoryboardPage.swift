struct StoryboardPage {
  let name: String
  let path: String
  let page: String
  let body: HTML
}
