import StoryDaemon

System.quit(run(Array(CommandLine.arguments.dropFirst()), console: .standard))
