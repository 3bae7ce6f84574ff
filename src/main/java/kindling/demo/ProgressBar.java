package kindling.demo;

import java.io.PrintStream;

/** One line that redraws itself as work gets done. */
final class ProgressBar {
  private static final int WIDTH = 30;

  private final PrintStream out;
  private final String label;
  private final int total;

  ProgressBar(PrintStream out, String label, int total) {
    this.out = out;
    this.label = label;
    this.total = total;
  }

  void show(int done) {
    int filled = WIDTH * done / total;
    String bar = "#".repeat(filled) + ".".repeat(WIDTH - filled);
    out.print("\r" + label + " [" + bar + "] " + done + "/" + total + (done == total ? "\n" : ""));
    out.flush();
  }
}
