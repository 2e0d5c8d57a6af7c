import StoryDaemon

// The process ends without freeing the index, which the system does faster.
System.quit(run(Array(CommandLine.arguments.dropFirst()), console: .standard))
