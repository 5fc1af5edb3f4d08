package golfcheck

import (
	"encoding"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"
)

// A node is a value of a request, as wire.rs describes.
type node struct {
	kind  byte
	text  string
	items []node
}

// parse takes one value off the front of a request.
func parse(request string) (node, string) {
	digits, rest, _ := strings.Cut(request[1:], ":")
	size, _ := strconv.Atoi(digits)
	if request[0] != 'l' {
		return node{kind: request[0], text: rest[:size]}, rest[size:]
	}
	items := make([]node, size)
	for index := range items {
		items[index], rest = parse(rest)
	}
	return node{kind: 'l', items: items}, rest
}

// The types that a value has where the parameter is an interface.
var usualValues = map[byte]interface{}{
	'i': 0, 'f': 0.0, 'b': false, 't': "", 'c': 'c', 'l': []interface{}{},
}

// decode stores the value in target, whatever type that has.
func (value node) decode(target reflect.Value) {
	kind := target.Kind()
	number, isBig := target.Addr().Interface().(encoding.TextUnmarshaler)
	switch {
	case value.kind == 'z' || value.kind == 'n' && (kind == reflect.Pointer || kind == reflect.Interface):
	case isBig:
		value.require(number.UnmarshalText([]byte(value.text)) == nil, target)
	case kind == reflect.Interface:
		usual := reflect.New(reflect.TypeOf(usualValues[value.kind])).Elem()
		value.decode(usual)
		target.Set(usual)
	case kind == reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		value.decode(target.Elem())
	case kind == reflect.Bool:
		value.require(value.kind == 'b', target)
		target.SetBool(value.text == "1")
	case kind == reflect.String:
		target.SetString(value.joined(target))
	case target.CanFloat():
		float, err := strconv.ParseFloat(value.text, 64)
		value.require(err == nil && (value.kind == 'f' || value.kind == 'i'), target)
		target.SetFloat(float)
	case target.CanInt() || target.CanUint():
		value.decodeInteger(target)
	default:
		value.decodeSequence(target)
	}
}

// joined is a text, or a list of characters as one.
func (value node) joined(target reflect.Value) string {
	value.require(strings.IndexByte("tcl", value.kind) >= 0, target)
	var text strings.Builder
	for _, item := range value.items {
		item.require(item.kind == 'c', target)
		text.WriteString(item.text)
	}
	return value.text + text.String()
}

func (value node) decodeInteger(target reflect.Value) {
	value.require(strings.IndexByte("ibc", value.kind) >= 0, target)
	digits := value.text
	if value.kind == 'c' {
		code, _ := utf8.DecodeRuneInString(value.text)
		digits = strconv.Itoa(int(code))
	}
	if signed, err := strconv.ParseInt(digits, 10, target.Type().Bits()); err == nil && target.CanInt() {
		target.SetInt(signed)
	} else if unsigned, err := strconv.ParseUint(digits, 10, target.Type().Bits()); err == nil && target.CanUint() {
		target.SetUint(unsigned)
	} else {
		quit(digits + " is too large for " + target.Type().String())
	}
}

func (value node) decodeSequence(target reflect.Value) {
	of, items := target.Type(), value.items
	switch isText := value.kind == 't' || value.kind == 'c'; {
	case isText && of.Kind() == reflect.Slice && of.Elem().Kind() == reflect.Uint8:
		target.SetBytes([]byte(value.text))
		return
	case isText:
		for _, character := range value.text {
			items = append(items, node{kind: 'c', text: string(character)})
		}
	default:
		value.require(value.kind == 'l', target)
	}
	switch of.Kind() {
	case reflect.Map:
		target.Set(reflect.MakeMap(of))
		for _, pair := range items {
			pair.require(len(pair.items) == 2, target)
			key, mapped := reflect.New(of.Key()).Elem(), reflect.New(of.Elem()).Elem()
			pair.items[0].decode(key)
			pair.items[1].decode(mapped)
			target.SetMapIndex(key, mapped)
		}
	case reflect.Struct:
		value.require(len(items) == of.NumField(), target)
		for index, item := range items {
			// Golfers' fields are seldom exported, so reflection would refuse to set them.
			field := target.Field(index)
			item.decode(reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem())
		}
	case reflect.Slice, reflect.Array:
		if of.Kind() == reflect.Slice {
			target.Set(reflect.MakeSlice(of, len(items), len(items)))
		}
		value.require(len(items) == target.Len(), target)
		for index, item := range items {
			item.decode(target.Index(index))
		}
	default:
		value.require(false, target)
	}
}

func (value node) require(fits bool, target reflect.Value) {
	if !fits {
		quit("an argument cannot be read as " + target.Type().String())
	}
}
