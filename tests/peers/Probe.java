import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.data.SessionInfoStore;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.LoggerRuntime;
import org.jacoco.core.runtime.RuntimeData;

/**
 * Runs one test under JaCoCo, and prints each line of code with whether it was reached.
 *
 * <p>Arguments: the program's classes, the driver's classes, the driver's name, the test's number.
 */
public class Probe {
  public static void main(String[] args) throws Exception {
    Path program = Path.of(args[0]);
    var runtime = new LoggerRuntime();
    var data = new RuntimeData();
    runtime.startup(data);
    var instrumenter = new Instrumenter(runtime);
    var loader =
        new URLClassLoader(new URL[] {Path.of(args[1]).toUri().toURL()}) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
              Path file = program.resolve(name.replace('.', '/') + ".class");
              byte[] code = instrumenter.instrument(Files.readAllBytes(file), name);
              return defineClass(name, code, 0, code.length);
            } catch (java.io.IOException notInProgram) {
              return super.findClass(name);
            }
          }
        };

    PrintStream report = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    loader.loadClass(args[2]).getMethod("test" + args[3]).invoke(null);

    var executed = new ExecutionDataStore();
    data.collect(executed, new SessionInfoStore(), false);
    var coverage = new CoverageBuilder();
    new Analyzer(executed, coverage).analyzeAll(program.toFile());
    for (var file : coverage.getSourceFiles()) {
      for (int line = file.getFirstLine(); line <= file.getLastLine(); line++) {
        int status = file.getLine(line).getStatus();
        if (status != ICounter.EMPTY) {
          report.println(line + " " + (status != ICounter.NOT_COVERED));
        }
      }
    }
  }
}
