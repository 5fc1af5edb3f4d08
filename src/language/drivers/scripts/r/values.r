# Writes what an R function returned as the tagged value that `returned.rs` describes.

deepest <- 256

# What `if` makes of a value, or the value itself if it has no truth.
truth <- function(value) {
  is_single <- is.atomic(value) && length(value) == 1 && !is.na(as.logical(value))
  if (is_single) as.logical(value) else value
}

# A value with more items than `limit` is cut short, since its reply is too long either way.
tagged <- function(value, limit = Inf, depth = 0) {
  if (depth > deepest) return(foreign("a list that is nested too deeply"))
  if (is.data.frame(value)) value <- as.matrix(value)
  if (is.factor(value)) value <- as.character(value)
  if (!is.atomic(value) && !is.list(value) && !is.null(value)) return(foreign(class(value)[1]))
  if (length(value) > limit) value <- value[seq_len(limit)]
  items <- if (is.list(value)) vapply(unclass(value), tagged, "", limit, depth + 1) else scalars(value)
  if (length(dim(value)) > 1) {
    paste(if (length(dim(value)) == 2) "#matrix" else "#vector", slices(array(items, dim(value))))
  } else {
    with_names(paste0(if (is.list(value)) "" else "#vector ", listed(items)), names(value))
  }
}

listed <- function(items) paste0("[", paste(items, collapse = ", "), "]")

foreign <- function(shown) sprintf("#object [%s]", texts(shown))

# The parts of an array along its first dimension.
slices <- function(items) {
  if (length(dim(items)) <= 1) return(listed(items))
  part <- function(index) slices(array(items[slice.index(items, 1) == index], dim(items)[-1]))
  listed(vapply(seq_len(nrow(items)), part, ""))
}

# Names often come along by chance, as from `sapply`, so they count only where a map is wanted.
with_names <- function(plain, keys) {
  if (is.null(keys)) return(plain)
  sprintf("#named [%s, %s]", listed(texts(keys)), plain)
}

scalars <- function(value) {
  if (is.complex(value) && all(Im(value) == 0, na.rm = TRUE)) value <- Re(value)
  items <- switch(typeof(value),
    logical = c("false", "true")[value + 1],
    character = texts(value),
    complex = foreign(as.character(value)),
    numbers(as.numeric(unclass(value)))
  )
  replace(items, is.na(value) & items != "NaN" | is.na(items), "null")
}

numbers <- function(value) {
  is_whole <- is.finite(value) & value == round(value) & abs(value) < 1e21
  digits <- sprintf(c("%.17g", "%.0f")[1 + is_whole], value + 0)
  replace(sub("Inf", "Infinity", digits, fixed = TRUE), is.nan(value), "NaN")
}

texts <- function(value) {
  escaped <- gsub("([\"\\\\])", "\\\\\\1", enc2utf8(value))
  for (code in if (any(grepl("[\001-\037]", escaped))) 1:31) {
    escaped <- gsub(intToUtf8(code), sprintf("\\u%04x", code), escaped, fixed = TRUE)
  }
  sprintf("\"%s\"", escaped)
}
