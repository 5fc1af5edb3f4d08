import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Does what javac does, but lets a public class have any name, and notes which class has `main`. */
final class Build {
  /** Stands for the result of a lambda, since only compiling it tells whether it has one. */
  private static final String OPEN_RESULT = "Object /* or void */";

  private static final Path CLASSES = Path.of("classes");

  private Build() {}

  /** Takes the source's name, and then the compiler's options. */
  public static void main(String[] words) throws IOException {
    var text = new String(Files.readAllBytes(Path.of(words[0])), "UTF-8");
    Files.createDirectories(CLASSES.resolve("golfcheck"));
    var fault = compile(words, text);
    if (fault.filter(Build::isAboutResult).isPresent() && text.contains(OPEN_RESULT)) {
      var first = fault.get();
      fault = compile(words, text.replace(OPEN_RESULT, "void")).map(it -> isAboutResult(it) ? first : it);
    }
    if (fault.isPresent()) {
      System.err.println(words[0] + ":" + fault.get());
      System.exit(1);
    }
    copyDriver();
  }

  private static boolean isAboutResult(String fault) {
    return fault.matches("(?s).*(bad return type|return value|lambda body|void cannot be converted).*");
  }

  /** Returns the first fault, with its line and column. */
  private static Optional<String> compile(String[] words, String text) throws IOException {
    var options = new ArrayList<>(List.of("-proc:none", "-d", CLASSES.toString()));
    options.addAll(List.of(words).subList(1, words.length));
    var faults = new DiagnosticCollector<JavaFileObject>();
    var sources = List.of(source(words[0], text));
    var task = (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, faults, options, null, sources);
    var main =
        ElementFilter.typesIn(task.analyze()).stream()
            .filter(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                .anyMatch(method -> method.getSimpleName().contentEquals("main")))
            .findFirst();
    if (main.isPresent() && firstError(faults).isEmpty()) {
      Files.writeString(Path.of("main"), main.get().getQualifiedName());
      task.generate();
    }
    var absence = Optional.of("1:1: error: no class has a method `main`").filter(it -> main.isEmpty());
    return firstError(faults).or(() -> absence);
  }

  private static Optional<String> firstError(DiagnosticCollector<JavaFileObject> faults) {
    return faults.getDiagnostics().stream()
        .filter(fault -> fault.getKind() == Diagnostic.Kind.ERROR)
        .findFirst()
        .map(it -> it.getLineNumber() + ":" + it.getColumnNumber() + ": error: " + it.getMessage(null))
        .map(fault -> fault.replaceAll("\\s*\n\\s*", "; ").replaceAll(": +", ": "));
  }

  private static JavaFileObject source(String name, String text) {
    return new SimpleJavaFileObject(Path.of(name).toUri(), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean lenient) {
        return text;
      }

      @Override
      public boolean isNameCompatible(String name, Kind kind) {
        return !name.endsWith("-info");
      }
    };
  }

  /** A function runs without the prepared folder, so it needs its own copy of the driver. */
  private static void copyDriver() throws IOException {
    var prepared = Path.of(System.getProperty("java.class.path"), "golfcheck");
    try (var files = Files.newDirectoryStream(prepared)) {
      for (var file : files) {
        Files.write(CLASSES.resolve("golfcheck").resolve(file.getFileName()), Files.readAllBytes(file));
      }
    }
  }
}
