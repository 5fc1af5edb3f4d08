package golfcheck;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** Calls a Java function entry once a request, as `protocol.rs` describes. */
public final class Driver {
  private static final FileOutputStream OUTPUT = new FileOutputStream(FileDescriptor.out);
  private static final FileOutputStream ERRORS = new FileOutputStream(FileDescriptor.err);

  /** A method, the object that it is called on, and the type that the source gives that object. */
  private static final class Callee {
    final Object receiver;
    final Method method;
    final Type declared;

    Callee(Object receiver, Method method, Type declared) {
      this.receiver = receiver;
      this.method = method;
      this.declared = declared;
      method.setAccessible(true);
    }

    static Callee ofLambda(Object lambda, Type declared, int count) {
      for (var face : lambda == null ? new Class<?>[0] : lambda.getClass().getInterfaces()) {
        for (var method : face.getMethods()) {
          if (Modifier.isAbstract(method.getModifiers()) && method.getParameterCount() == count) {
            return new Callee(lambda, method, declared);
          }
        }
      }
      throw quit("the function is not curried");
    }

    Type resultType() {
      return resolve(method.getGenericReturnType());
    }

    /** Fills in a type variable of an interface such as `Function<int[], Integer>`. */
    Type resolve(Type type) {
      if (!(type instanceof TypeVariable && declared instanceof ParameterizedType)) {
        return type;
      }
      var generic = (ParameterizedType) declared;
      var variables = List.<Type>of(((Class<?>) generic.getRawType()).getTypeParameters());
      return generic.getActualTypeArguments()[Math.max(variables.indexOf(type), 0)];
    }
  }

  private Driver() {}

  /** Serves the method or the lambda that `entry` has under this name, with so many parameters. */
  public static void serve(Object entry, String name, int count) throws IOException, ReflectiveOperationException {
    var requests = new BufferedInputStream(new FileInputStream("/dev/fd/3"));
    var fields = new String(receive(requests), ISO_8859_1).split("\u00ff");
    var setup = new HashMap<String, String>();
    for (var field : List.of(fields).subList(1, fields.length)) {
      setup.put(field.substring(0, field.indexOf('=')), field.substring(field.indexOf('=') + 1));
    }
    var callee = find(entry, name, count);
    while (true) {
      var request = Argument.parse(ByteBuffer.wrap(receive(requests)));
      var arguments = new ArrayList<Object>();
      var answer = call(callee, request.items.get(1).items, arguments);
      if (setup.get("answer").equals("argument")) {
        answer = arguments.get(Integer.parseInt(setup.get("argument")));
      }
      var terms = setup.get("answer").equals("terms") ? Long.parseLong(request.items.get(0).text) : -1;
      send(fields[0].getBytes(UTF_8), Answer.tagged(answer, Long.parseLong(setup.get("limit")), terms).getBytes(UTF_8));
    }
  }

  private static Callee find(Object entry, String name, int count) throws ReflectiveOperationException {
    for (var method : entry.getClass().getDeclaredMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == count) {
        return new Callee(entry, method, null);
      }
    }
    var field = entry.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return Callee.ofLambda(field.get(entry), field.getGenericType(), count);
  }

  /** Makes each call of a chain, and adds its arguments to `all`. */
  private static Object call(Callee first, List<Argument> calls, List<Object> all) throws ReflectiveOperationException {
    Callee callee = null;
    Object result = null;
    for (var call : calls) {
      var count = call.items.size();
      callee = callee == null ? first : Callee.ofLambda(result, callee.resultType(), count);
      var types = callee.method.getGenericParameterTypes();
      var arguments = new Object[count];
      for (var index = 0; index < count; index++) {
        arguments[index] = call.items.get(index).as(callee.resolve(types[index]));
        all.add(arguments[index]);
      }
      try {
        result = callee.method.invoke(callee.receiver, arguments);
      } catch (InvocationTargetException thrown) {
        throw quit(thrown.getCause().toString());
      }
    }
    return result;
  }

  private static byte[] receive(InputStream requests) throws IOException {
    var length = requests.readNBytes(4);
    if (length.length < 4) {
      System.exit(0);
    }
    // The top bit is a flag.
    return requests.readNBytes(ByteBuffer.wrap(length).order(ByteOrder.LITTLE_ENDIAN).getInt() & Integer.MAX_VALUE);
  }

  private static void send(byte[] marker, byte[] reply) throws IOException {
    System.out.flush();
    System.err.flush();
    ERRORS.write(marker);
    var framed = ByteBuffer.allocate(marker.length + 4 + reply.length).order(ByteOrder.LITTLE_ENDIAN);
    OUTPUT.write(framed.put(marker).putInt(reply.length).put(reply).array());
  }

  /** Ends the process. The result is only there for a caller to throw. */
  static Error quit(String message) {
    System.out.flush();
    System.err.println(message);
    System.exit(1);
    return new AssertionError();
  }
}
