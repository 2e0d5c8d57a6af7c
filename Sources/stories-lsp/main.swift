import Platform

System.raiseOpenFileLimit()
System.quit(run(Array(CommandLine.arguments.dropFirst()), console: .standard))
