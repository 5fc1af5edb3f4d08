\\ Writes what a PARI/GP function returned as the tagged value that `returned.rs` describes.

golfcheck_text(text) =
{
  my(escaped = code -> if (code < 32 || code == 34 || code == 92, strprintf("\\u%04x", code), strchr(code)));
  Str("\"", strjoin(apply(escaped, Vec(Vecsmall(text)))), "\"");
}

golfcheck_float(number) = if (number, strjoin(strsplit(strprintf("%.20e", number), " ")), "0.0");

\\ How a value shows itself, and its number if it stands for one.
golfcheck_object(value, number) =
{
  Str("#object [", golfcheck_text(Str(value)), if (number != "", ", ", ""), number, "]");
}

\\ A list with more items than `limit` is cut short, since its reply is too long either way.
golfcheck_list(items, limit) =
{
  Str("[", strjoin(vector(min(#items, limit), index, golfcheck_tagged(items[index], limit)), ", "), "]");
}

golfcheck_rows(cells, limit) = golfcheck_list(vector(matsize(cells)[1], index, cells[index, ]), limit);

golfcheck_is_map(value) = iferr(mapisdefined(value, 0); 1, fault, 0) && (#value || Str(value) != Str(List()));

golfcheck_tagged(value, limit) =
{
  my(kind = type(value));
  \\ A polynomial or a complex number may be a plain number that has kept its type.
  if (kind == "t_POL" || kind == "t_COMPLEX" || kind == "t_QUAD" || kind == "t_RFRAC",
    value = simplify(value); kind = type(value));
  if (
    kind == "t_INT", Str(value),
    kind == "t_REAL", golfcheck_float(value),
    kind == "t_STR", golfcheck_text(value),
    kind == "t_INFINITY", if (value > 0, "Infinity", "-Infinity"),
    kind == "t_FRAC", golfcheck_object(value, golfcheck_float(value * 1.)),
    kind == "t_INTMOD", golfcheck_object(value, Str(lift(value))),
    kind == "t_MAT", Str("#matrix ", golfcheck_rows(value, limit)),
    kind == "t_LIST" && golfcheck_is_map(value), Str("#map ", golfcheck_rows(Mat(value), limit)),
    kind == "t_VEC" || kind == "t_COL" || kind == "t_VECSMALL" || kind == "t_LIST", golfcheck_list(value, limit),
    golfcheck_object(value, ""));
}
