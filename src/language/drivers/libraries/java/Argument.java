package golfcheck;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A value of a request, as `wire.rs` describes, which can be read as whatever type a parameter has. */
final class Argument {
  /** The classes that stand for the interfaces of collections, the most usual first. */
  private static final List<Class<?>> COLLECTIONS = List.of(
      ArrayList.class, LinkedHashSet.class, LinkedList.class, TreeSet.class, LinkedHashMap.class, TreeMap.class);

  final char kind;
  final String text;
  final List<Argument> items = new ArrayList<>();

  private Argument(char kind, String text) {
    this.kind = kind;
    this.text = text;
  }

  /** Takes one value off the front of a request. */
  static Argument parse(ByteBuffer request) {
    var kind = (char) request.get();
    var size = 0;
    for (var digit = request.get(); digit != ':'; digit = request.get()) {
      size = size * 10 + digit - '0';
    }
    var bytes = new byte[kind == 'l' ? 0 : size];
    request.get(bytes);
    var value = new Argument(kind, new String(bytes, UTF_8));
    while (kind == 'l' && value.items.size() < size) {
      value.items.add(parse(request));
    }
    return value;
  }

  Object as(Type type) throws ReflectiveOperationException {
    var raw = raw(type);
    if (raw == Optional.class) {
      return Optional.ofNullable(as(part(type, 0)));
    } else if (kind == 'z' || (kind == 'n' && !raw.isPrimitive())) {
      return Array.get(Array.newInstance(raw, 1), 0);
    } else if (raw == Object.class || raw == Number.class || raw == Comparable.class || raw == CharSequence.class) {
      return as(usualType());
    } else if (raw == String.class) {
      return joined(raw);
    } else if (raw == StringBuilder.class || raw == StringBuffer.class) {
      return raw.getConstructor(String.class).newInstance(joined(raw));
    } else if (kind == 'l' || kind == 't' || raw.isArray()) {
      return sequence(type, raw);
    }
    return scalar(MethodType.methodType(raw).wrap().returnType());
  }

  private Class<?> usualType() {
    var bits = kind == 'i' ? new BigInteger(text).bitLength() : 0;
    var integer = bits < Integer.SIZE ? Integer.class : bits < Long.SIZE ? Long.class : BigInteger.class;
    var types = List.of(integer, Double.class, Boolean.class, Character.class, String.class, List.class);
    return types.get("ifbctl".indexOf(kind));
  }

  /** A text, or a list of characters as one. */
  private String joined(Class<?> raw) {
    require("tcl".indexOf(kind) >= 0, raw);
    var joined = new StringBuilder(text);
    for (var item : items) {
      require(item.kind == 'c', raw);
      joined.append(item.text);
    }
    return joined.toString();
  }

  private Object scalar(Class<?> boxed) {
    if (boxed == Boolean.class) {
      require(kind == 'b', boxed);
      return text.equals("1");
    } else if (boxed == Double.class || boxed == Float.class || boxed == BigDecimal.class) {
      require(kind == 'f' || kind == 'i', boxed);
      if (boxed == BigDecimal.class) {
        return new BigDecimal(text);
      }
      return boxed == Float.class ? (Object) Float.valueOf(text) : (Object) Double.valueOf(text);
    }
    require("ibc".indexOf(kind) >= 0, boxed);
    var number = kind == 'c' ? BigInteger.valueOf(text.codePointAt(0)) : new BigInteger(text);
    var bits = number.bitLength();
    if (boxed == BigInteger.class) {
      return number;
    } else if (boxed == Long.class && bits < Long.SIZE) {
      return number.longValue();
    } else if (boxed == Integer.class && bits < Integer.SIZE) {
      return number.intValue();
    } else if (boxed == Short.class && bits < Short.SIZE) {
      return number.shortValue();
    } else if (boxed == Character.class && bits <= Character.SIZE && number.signum() >= 0) {
      return (char) number.intValue();
    } else if (boxed == Byte.class && bits < Byte.SIZE + Math.max(number.signum(), 0)) {
      // The bytes of a text come without a sign.
      return number.byteValue();
    }
    require(boxed == Character.class || Number.class.isAssignableFrom(boxed), boxed);
    throw Driver.quit(number + " is too large for " + boxed.getSimpleName());
  }

  private Object sequence(Type type, Class<?> raw) throws ReflectiveOperationException {
    if (raw.isArray()) {
      var isGeneric = type instanceof GenericArrayType;
      return array(isGeneric ? ((GenericArrayType) type).getGenericComponentType() : raw.getComponentType());
    } else if (raw == IntStream.class) {
      return IntStream.of((int[]) array(int.class));
    } else if (raw == LongStream.class) {
      return LongStream.of((long[]) array(long.class));
    } else if (raw == DoubleStream.class) {
      return DoubleStream.of((double[]) array(double.class));
    } else if (Map.class.isAssignableFrom(raw)) {
      var map = new LinkedHashMap<Object, Object>();
      for (var pair : items) {
        require(pair.items.size() == 2, raw);
        map.put(pair.items.get(0).as(part(type, 0)), pair.items.get(1).as(part(type, 1)));
      }
      return concrete(raw).getConstructor(Map.class).newInstance(map);
    }
    require(raw == Stream.class || raw == Iterable.class || Collection.class.isAssignableFrom(raw), raw);
    var list = new ArrayList<Object>();
    for (var item : parts(raw(part(type, 0)))) {
      list.add(item.as(part(type, 0)));
    }
    if (raw == Stream.class) {
      return list.stream();
    }
    var collection = concrete(raw).getConstructor().newInstance();
    Collection.class.getMethod("addAll", Collection.class).invoke(collection, list);
    return collection;
  }

  private Object array(Type item) throws ReflectiveOperationException {
    var parts = parts(raw(item));
    var array = Array.newInstance(raw(item), parts.size());
    for (var index = 0; index < parts.size(); index++) {
      // The lists within an `Object[]` are arrays too.
      var isRow = item == Object.class && parts.get(index).kind == 'l';
      Array.set(array, index, parts.get(index).as(isRow ? Object[].class : item));
    }
    return array;
  }

  /** The items of a list, or the bytes or the characters of a text, for a sequence of `item`. */
  private List<Argument> parts(Class<?> item) {
    require("tcl".indexOf(kind) >= 0, item);
    var parts = new ArrayList<>(items);
    if (item == byte.class || item == Byte.class) {
      for (var unit : text.getBytes(UTF_8)) {
        parts.add(new Argument('i', Byte.toString(unit)));
      }
    } else {
      var isUnits = item == char.class || item == Character.class;
      for (var code : (isUnits ? text.chars() : text.codePoints()).toArray()) {
        parts.add(new Argument('c', Character.toString(code)));
      }
    }
    return parts;
  }

  private static Class<?> concrete(Class<?> raw) {
    var isAbstract = Modifier.isAbstract(raw.getModifiers());
    return COLLECTIONS.stream().filter(it -> isAbstract && raw.isAssignableFrom(it)).findFirst().orElse(raw);
  }

  private static Class<?> raw(Type type) {
    if (type instanceof ParameterizedType) {
      return raw(((ParameterizedType) type).getRawType());
    } else if (type instanceof GenericArrayType) {
      return Array.newInstance(raw(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
    }
    return type instanceof Class ? (Class<?>) type : Object.class;
  }

  private static Type part(Type type, int index) {
    var isGeneric = type instanceof ParameterizedType;
    return isGeneric ? ((ParameterizedType) type).getActualTypeArguments()[index] : Object.class;
  }

  private static void require(boolean fits, Class<?> type) {
    if (!fits) {
      throw Driver.quit("an argument cannot be read as " + type.getSimpleName());
    }
  }
}
