package kindling.app;

import kindling.core.StartupException;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line. */
@Command(
    name = "kindling",
    description = "A self-hostable backend for swipe dating apps.",
    subcommands = {ServeCommand.class, ReindexCommand.class},
    scope = CommandLine.ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.class)
public final class Main implements CommandLine.IVersionProvider {
  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Main()).setExecutionExceptionHandler(Main::explain).execute(arguments));
  }

  @Override
  public String[] getVersion() {
    return new String[] {"Kindling " + Main.class.getPackage().getImplementationVersion()};
  }

  private static int explain(Exception failure, CommandLine command, CommandLine.ParseResult parsed)
      throws Exception {
    if (!(failure instanceof StartupException)) {
      throw failure;
    }
    command.getErr().println("kindling: " + failure.getMessage());
    return 1;
  }
}
