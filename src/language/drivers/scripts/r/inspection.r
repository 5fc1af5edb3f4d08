# Checks the syntax of an R source, and prints what `inspection.rs` describes. None of it is run.

# The calls that make a function of something else.
makers <- c("pryr::f", "Vectorize", "Negate")

head_of <- function(code) if (is.call(code)) deparse(code[[1]])[1] else ""

is_assignment <- function(code) head_of(code) %in% c("=", "<-", "<<-")

# What a statement gives, without the assignments and brackets round it.
value_of <- function(code) {
  while (is_assignment(code) || head_of(code) == "(") code <- code[[length(code)]]
  code
}

name_of <- function(code) if (is_assignment(code) && !is.call(code[[2]])) as.character(code[[2]]) else ""

defines <- function(code) head_of(value_of(code)) %in% c("function", makers)

# Whether a statement only names one of R's own functions, such as `sum` or `utils::combn`.
is_built_in <- function(code, earlier) {
  is_path <- is.name(code) && !(as.character(code) %in% earlier) || head_of(code) == "::"
  is_path && is.function(tryCatch(eval(code, as.environment(2)), error = function(error) NULL))
}

# The names in some code. `all.names` alone would miss those in the defaults of parameters.
words_of <- function(code) {
  if (is.call(code) || is.pairlist(code)) unlist(lapply(as.list(code), words_of)) else all.names(code)
}

# The number of the declared function; or else of the last with no name, or the last that no other one uses.
choose <- function(statements, declared) {
  names <- vapply(statements, name_of, "")
  found <- which(vapply(statements, defines, NA))
  if (nzchar(declared)) return(tail(found[names[found] == declared], 1))
  last <- length(statements)
  if (last > 0 && is_built_in(statements[[last]], unlist(lapply(statements[-last], words_of)))) return(last)
  is_helper <- function(at) names[at] %in% unlist(lapply(statements[setdiff(found, at)], words_of))
  tail(c(found, Filter(Negate(is_helper), found), found[names[found] == ""]), 1)
}

# Whether a statement after the function does nothing but prepare for it.
only_prepares <- function(code, name) {
  signs <- c(name, "scan", "readLines", "cat", "print")
  defines(code) || is_assignment(code) && !any(signs %in% words_of(code))
}

print_links <- function(code) {
  while (head_of(code) == "function") {
    parameters <- as.list(code[[2]])
    is_rest <- names(parameters) == "..."
    is_needed <- vapply(parameters, function(default) identical(deparse(default), ""), NA) & !is_rest
    cat("link", c(sum(is_needed), if (!any(is_rest)) length(parameters)), fill = TRUE)
    code <- code[[3]]
    while (head_of(code) %in% c("{", "(") && length(code) > 1) code <- code[[length(code)]]
  }
}

inspect <- function(path, declared, sought) {
  statements <- as.list(tryCatch(parse(path, keep.source = FALSE, encoding = "UTF-8"), error = function(error) {
    message(conditionMessage(error))
    quit(status = 1)
  }))
  at <- choose(statements, declared)
  is_function <- length(at) == 1 &&
    (sought == "function" || all(vapply(statements[-seq_len(at)], only_prepares, NA, name_of(statements[[at]]))))
  if (!is_function) return(cat("program\nchecked\n"))
  cat(sprintf("function\nplace %d\n", at))
  print_links(value_of(statements[[at]]))
}

words <- commandArgs(TRUE)
inspect(words[1], sub("function=", "", words[2]), sub("sought=", "", words[3]))
