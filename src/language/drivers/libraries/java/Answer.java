package golfcheck;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.BaseStream;
import java.util.stream.IntStream;

/** Writes what a function returned as the tagged value that `returned.rs` describes. */
final class Answer {
  private static final int DEEPEST = 256;

  private final StringBuilder out = new StringBuilder();
  private final long limit;
  private final long terms;

  private Answer(long limit, long terms) {
    this.limit = limit;
    this.terms = terms;
  }

  /** An endless value stops once it has more than `limit` characters, or so many `terms` unless that is -1. */
  static String tagged(Object value, long limit, long terms) {
    var answer = new Answer(limit, terms);
    answer.write(present(value), 0);
    return answer.out.toString();
  }

  private static Object present(Object value) {
    if (value instanceof OptionalInt) {
      value = ((OptionalInt) value).stream().boxed().findFirst();
    } else if (value instanceof OptionalLong) {
      value = ((OptionalLong) value).stream().boxed().findFirst();
    } else if (value instanceof OptionalDouble) {
      value = ((OptionalDouble) value).stream().boxed().findFirst();
    }
    return value instanceof Optional ? ((Optional<?>) value).orElse(null) : value;
  }

  private void write(Object value, int depth) {
    if (value == null || value instanceof Boolean || value instanceof Number) {
      out.append(value);
    } else if (value instanceof Character) {
      out.append("#char ").append((int) (Character) value);
    } else if (value instanceof CharSequence) {
      writeText(value.toString());
    } else if (value instanceof char[]) {
      out.append("#char ").append(Arrays.toString(new String((char[]) value).codePoints().toArray()));
    } else if (value instanceof byte[]) {
      var bytes = (byte[]) value;
      var unsigned = IntStream.range(0, bytes.length).map(index -> bytes[index] & 0xff);
      out.append("#u8 ").append(Arrays.toString(unsigned.toArray()));
    } else if (depth == DEEPEST) {
      out.append("#object [\"a list that holds itself, or is nested too deeply\"]");
    } else {
      writeItems(value, depth);
    }
  }

  private void writeItems(Object value, int depth) {
    var items = items(value);
    if (items == null) {
      out.append("#object [");
      // An address would differ from run to run.
      writeText(value.toString().replaceFirst("(/0x\\w+)?@\\p{XDigit}+$", ""));
    } else {
      out.append(value instanceof Map ? "#map [" : value instanceof Set ? "#set [" : "[");
      for (var count = 0; (depth > 0 || count != terms) && out.length() <= limit && items.hasNext(); count++) {
        out.append(count > 0 ? ", " : "");
        write(present(items.next()), depth + 1);
      }
    }
    out.append(']');
  }

  /** The items of a sequence, or null for any other value. */
  private static Iterator<?> items(Object value) {
    if (value instanceof Iterable) {
      return ((Iterable<?>) value).iterator();
    } else if (value instanceof BaseStream) {
      return ((BaseStream<?, ?>) value).iterator();
    } else if (value instanceof Map) {
      return ((Map<?, ?>) value).entrySet().iterator();
    } else if (value instanceof Map.Entry) {
      var entry = (Map.Entry<?, ?>) value;
      return Arrays.asList(entry.getKey(), entry.getValue()).iterator();
    } else if (value.getClass().isArray()) {
      return IntStream.range(0, Array.getLength(value)).mapToObj(index -> Array.get(value, index)).iterator();
    }
    return value instanceof Iterator ? (Iterator<?>) value : null;
  }

  private void writeText(String text) {
    out.append('"');
    for (var unit : text.toCharArray()) {
      if (unit < ' ' || unit == '"' || unit == '\\') {
        out.append("\\u").append(Integer.toHexString(0x10000 + unit).substring(1));
      } else {
        out.append(unit);
      }
    }
    out.append('"');
  }
}
