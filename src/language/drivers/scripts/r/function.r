# Calls an R function entry once a request; `protocol.rs` describes the protocol.
#
# Golfers redefine operators in the global environment, so ours is one that does not see it.
local(envir = new.env(parent = baseenv()), {
  sys.source("values.r", environment())

  requests <- file("/dev/fd/3", "rb", raw = TRUE)
  output <- file("/dev/stdout", "ab", raw = TRUE)
  errors <- file("/dev/stderr", "ab", raw = TRUE)

  receive <- function() {
    length <- as.integer(readBin(requests, "raw", 4))
    if (length(length) < 4) quit(runLast = FALSE)
    # The top bit is a flag.
    readBin(requests, "raw", sum(length %% c(256, 256, 256, 128) * 256^(0:3)))
  }

  text_of <- function(bytes) `Encoding<-`(rawToChar(bytes), "UTF-8")

  send <- function(marker, reply) {
    bytes <- charToRaw(enc2utf8(reply))
    flush(stdout())
    writeBin(marker, errors)
    flush(errors)
    writeBin(c(marker, writeBin(length(bytes), raw(), 4, "little"), bytes), output)
    flush(output)
  }

  # Runs the source, and gives the function with this name or else the value of the statement at `place`.
  load <- function(name, place) {
    values <- lapply(parse("entry.r", keep.source = FALSE, encoding = "UTF-8"), eval, globalenv())
    found <- if (nzchar(name)) get0(name, globalenv()) else if (nzchar(place)) values[[as.integer(place)]]
    if (is.function(found)) return(found)
    absence <- if (nzchar(name)) sprintf("no function `%s` is defined", name) else "the source defines no function"
    stop(absence, call. = FALSE)
  }

  # The call has the function's name and not its body, so that an error message stays short.
  call_with <- function(link, arguments) {
    if (!is.function(link)) stop("the function is not curried", call. = FALSE)
    withVisible(eval(as.call(c(quote(f), arguments)), list(f = link), globalenv()))
  }

  answer <- function(entry, calls, setup) {
    if (setup[["answer"]] == "terms") {
      terms <- call_with(entry, list())$value
      return(tagged(terms[seq_len(min(calls[[1]][[1]], length(terms)))]))
    }
    result <- Reduce(function(last, arguments) call_with(last$value, arguments), calls, list(value = entry))
    if (setup[["answer"]] == "argument") return(tagged(do.call(c, calls)[[as.integer(setup[["argument"]]) + 1]]))
    # A loop and `cat` give an invisible NULL. A visible one is `c()`, the empty vector.
    if (is.null(result$value) && !result$visible) return("null")
    tagged(if (setup[["truth"]] == "true") truth(result$value) else result$value, as.numeric(setup[["limit"]]))
  }

  serve <- function() {
    first <- receive()
    is_end <- first == as.raw(255)
    fields <- split(first[!is_end], cumsum(is_end)[!is_end])
    settings <- vapply(fields[-1], text_of, "")
    setup <- `names<-`(sub("^[^=]*=", "", settings), sub("=.*", "", settings))
    options(warn = -1, showErrorCalls = FALSE)
    entry <- load(setup[["function"]], setup[["place"]])
    literals <- list2env(list(setNames = stats::setNames), parent = baseenv())
    repeat {
      calls <- eval(str2lang(text_of(receive())), literals)
      send(fields[[1]], answer(entry, calls, setup))
    }
  }

  serve()
})
