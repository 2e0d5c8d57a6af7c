import Platform

System.quit(run(Array(CommandLine.arguments.dropFirst()), console: .standard))
