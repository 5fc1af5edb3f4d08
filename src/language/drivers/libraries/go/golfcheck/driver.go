// Package golfcheck calls a Go function entry once a request, as protocol.rs describes.
package golfcheck

import (
	"bufio"
	"encoding/binary"
	"io"
	"os"
	"reflect"
	"strconv"
	"strings"
)

// The top bit of a request's length is a flag.
const lengthMask = 1<<31 - 1

// Serve answers requests until there are no more.
func Serve(function interface{}) {
	requests := bufio.NewReader(os.NewFile(3, "requests"))
	stdout, stderr := os.Stdout, os.Stderr
	fields := strings.Split(receive(requests), "\xff")
	marker, setup := fields[0], map[string]string{}
	for _, field := range fields[1:] {
		name, value, _ := strings.Cut(field, "=")
		setup[name] = value
	}
	limit, _ := strconv.Atoi(setup["limit"])
	for {
		request, _ := parse(receive(requests))
		reply := encoder{limit: limit, terms: -1}
		if setup["answer"] == "terms" {
			reply.terms, _ = strconv.Atoi(request.items[0].text)
		}
		results, arguments := call(reflect.ValueOf(function), request.items[1].items)
		if setup["answer"] == "argument" {
			changed, _ := strconv.Atoi(setup["argument"])
			results = arguments[changed : changed+1]
		}
		reply.results(results)
		length := make([]byte, 4)
		binary.LittleEndian.PutUint32(length, uint32(reply.Len()))
		stderr.WriteString(marker)
		stdout.WriteString(marker + string(length) + reply.String())
	}
}

func receive(requests io.Reader) string {
	length := make([]byte, 4)
	if _, err := io.ReadFull(requests, length); err != nil {
		os.Exit(0)
	}
	request := make([]byte, binary.LittleEndian.Uint32(length)&lengthMask)
	if _, err := io.ReadFull(requests, request); err != nil {
		quit("a request was cut short")
	}
	return string(request)
}

// call makes each call of a chain, and returns the last one's results and all the arguments.
func call(function reflect.Value, calls []node) (results, all []reflect.Value) {
	for index, values := range calls {
		if index > 0 && len(results) == 1 {
			function = results[0]
		}
		if function.Kind() != reflect.Func || function.Type().NumIn() != len(values.items) {
			quit("the function does not take these arguments")
		}
		var arguments []reflect.Value
		for index, value := range values.items {
			arguments = append(arguments, reflect.New(function.Type().In(index)).Elem())
			value.decode(arguments[index])
		}
		all = append(all, arguments...)
		if function.Type().IsVariadic() {
			results = function.CallSlice(arguments)
		} else {
			results = function.Call(arguments)
		}
	}
	return results, all
}

func quit(message string) {
	os.Stderr.WriteString(message + "\n")
	os.Exit(1)
}
