package golfcheck

import (
	"encoding"
	"reflect"
	"strconv"
	"strings"
)

const deepest = 256

// An encoder writes the tagged value that returned.rs describes.
type encoder struct {
	strings.Builder
	// An endless value stops once it has more than so many bytes.
	limit int
	// How many items of the outermost sequence are wanted, or -1 for all.
	terms int
}

// results writes what a call returned. Several results are a list.
func (out *encoder) results(results []reflect.Value) {
	switch len(results) {
	case 0:
		out.WriteString("null")
	case 1:
		out.value(results[0], 0)
	default:
		out.indexed("", len(results), 0, func(index int) reflect.Value { return results[index] })
	}
}

func (out *encoder) value(value reflect.Value, depth int) {
	switch kind := value.Kind(); {
	case !value.IsValid():
		out.WriteString("null")
	case depth > deepest:
		out.WriteString(`#object ["a list that holds itself, or is nested too deeply"]`)
	case kind == reflect.Pointer || kind == reflect.Interface:
		out.value(value.Elem(), depth+1)
	case kind == reflect.Bool:
		out.WriteString(strconv.FormatBool(value.Bool()))
	case kind == reflect.String:
		out.text(value.String())
	case value.CanInt() || value.CanUint():
		out.WriteString(characterTags[kind] + integer(value))
	case value.CanFloat():
		float := strconv.FormatFloat(value.Float(), 'e', -1, value.Type().Bits())
		out.WriteString(strings.Replace(strings.TrimPrefix(float, "+"), "Inf", "Infinity", 1))
	case kind == reflect.Slice || kind == reflect.Array:
		out.indexed(characterTags[value.Type().Elem().Kind()], value.Len(), depth, value.Index)
	case kind == reflect.Map:
		out.pairs(value, depth)
	case kind == reflect.Chan:
		out.list(depth, func(int) (reflect.Value, bool) { return value.Recv() })
	case kind == reflect.Struct && value.Type().PkgPath() == "math/big" && value.CanInterface():
		out.big(value)
	case kind == reflect.Struct:
		out.indexed("", value.NumField(), depth, value.Field)
	default:
		out.WriteString("#object [")
		out.text(value.Type().String())
		out.WriteByte(']')
	}
}

// A byte and a rune are as often characters as numbers.
var characterTags = map[reflect.Kind]string{reflect.Uint8: "#u8 ", reflect.Int32: "#char "}

func integer(value reflect.Value) string {
	if value.CanInt() {
		return strconv.FormatInt(value.Int(), 10)
	}
	return strconv.FormatUint(value.Uint(), 10)
}

func (out *encoder) big(value reflect.Value) {
	pointer := reflect.New(value.Type())
	pointer.Elem().Set(value)
	digits, _ := pointer.Interface().(encoding.TextMarshaler).MarshalText()
	out.Write(digits)
}

func (out *encoder) text(text string) {
	out.WriteByte('"')
	for _, unit := range []byte(text) {
		if unit < ' ' || unit == '"' || unit == '\\' {
			out.WriteString(`\u` + strconv.FormatInt(0x10000+int64(unit), 16)[1:])
		} else {
			out.WriteByte(unit)
		}
	}
	out.WriteByte('"')
}

func (out *encoder) pairs(mapping reflect.Value, depth int) {
	// A map to nothing but `true` or empty structs is how Go writes a set.
	tag := "#map "
	if of := mapping.Type().Elem(); of.Kind() == reflect.Bool || of.Size() == 0 {
		tag = "#dict "
	}
	out.WriteString(tag + "[")
	for pairs, separator := mapping.MapRange(), ""; pairs.Next(); separator = ", " {
		out.WriteString(separator)
		pair := [2]reflect.Value{pairs.Key(), pairs.Value()}
		out.indexed("", 2, depth+1, func(index int) reflect.Value { return pair[index] })
	}
	out.WriteByte(']')
}

func (out *encoder) indexed(tag string, length, depth int, item func(int) reflect.Value) {
	out.WriteString(tag)
	out.list(depth, func(index int) (reflect.Value, bool) {
		if index == length {
			return reflect.Value{}, false
		}
		return item(index), true
	})
}

func (out *encoder) list(depth int, next func(int) (reflect.Value, bool)) {
	out.WriteByte('[')
	for index := 0; out.Len() <= out.limit && (depth > 0 || index != out.terms); index++ {
		item, exists := next(index)
		if !exists {
			break
		}
		if index > 0 {
			out.WriteString(", ")
		}
		out.value(item, depth+1)
	}
	out.WriteByte(']')
}
