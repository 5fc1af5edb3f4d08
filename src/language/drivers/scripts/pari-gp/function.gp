\\ Calls a PARI/GP function entry once a request; `protocol.rs` describes the protocol.
\\
\\ GP has one space of names, so each of ours has a prefix. It cannot read or write bytes, so it
\\ borrows the C library's functions for that.

install("fdopen", "lLs", "golfcheck_fdopen");
install("fgetc", "iL", "golfcheck_fgetc");
install("putchar", "iL", "golfcheck_putchar");
install("fflush", "iL", "golfcheck_fflush");
install("write", "lLsL", "golfcheck_write");

read("values.gp");

golfcheck_quit(message) = golfcheck_write(2, Str(message, "\n"), #message + 1); quit(1);

golfcheck_receive(requests) =
{
  my(size = vector(4, index, golfcheck_fgetc(requests)));
  if (size[4] < 0, quit(0));
  \\ The top bit is a flag.
  strchr(vectorsmall(fromdigits(Vecrev(size), 256) % 2^31, index, golfcheck_fgetc(requests)));
}

golfcheck_send(marker, reply) =
{
  golfcheck_write(2, marker, #marker);
  print1(marker);
  for (index = 0, 3, golfcheck_putchar(#reply \ 256^index % 256));
  print1(reply);
  golfcheck_fflush(0);
}

\\ `eval` sees the variables of its caller, so this has none but the one with our prefix.
golfcheck_evaluate(golfcheck_text) = eval(golfcheck_text);

\\ Runs the source, and gives the function with this name or this text.
golfcheck_load(golfcheck_name) =
{
  if (golfcheck_name == "", golfcheck_quit("the source defines no function"));
  read("entry.gp");
  my(golfcheck_found = eval(golfcheck_name));
  if (type(golfcheck_found) != "t_CLOSURE", golfcheck_quit(Str("no function `", golfcheck_name, "` is defined")));
  golfcheck_found;
}

\\ GP's own `call` would want the arguments of a variadic function in another form.
golfcheck_call(entry, arguments) =
{
  eval(Str("entry(", strjoin(vector(#arguments, index, Str("arguments[", index, "]")), ","), ")"));
}

golfcheck_answer(entry, calls, setup) =
{
  my(value = entry, wanted = mapget(setup, "answer"));
  if (wanted == "terms", value = Vec(entry()); return(value[1 .. min(#value, calls[1][1])]));
  for (index = 1, #calls,
    if (type(value) != "t_CLOSURE", golfcheck_quit("the function is not curried"));
    value = golfcheck_call(value, calls[index]));
  if (wanted == "argument", return(concat(calls)[eval(mapget(setup, "argument")) + 1]));
  value;
}

golfcheck_serve() =
{
  my(requests = golfcheck_fdopen(3, "rb"), setup = Map(), entry, value);
  my(fields = strsplit(golfcheck_receive(requests), strchr(255)));
  for (index = 2, #fields - 1,
    my(parts = strsplit(fields[index], "="));
    mapput(setup, parts[1], strjoin(parts[^1], "=")));
  my(name = mapget(setup, "function"), limit = eval(mapget(setup, "limit")));
  my(wants_truth = mapget(setup, "truth") == "true");
  entry = golfcheck_load(if (name != "", name, mapget(setup, "place")));
  while (1,
    value = golfcheck_answer(entry, golfcheck_evaluate(golfcheck_receive(requests)), setup);
    golfcheck_send(fields[1], if (wants_truth, if (value, "true", "false"), golfcheck_tagged(value, limit))));
}

\\ GP's own report of an error would be mostly about our functions.
iferr(golfcheck_serve(), golfcheck_fault, golfcheck_quit(Str(golfcheck_fault)));
