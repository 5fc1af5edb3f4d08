\\ Prints what `inspection.rs` describes of a PARI/GP source. None of it is run.
\\
\\ GP gives a script no arguments, so this cannot know of a declared function. It tells of
\\ parameters only where the source has one function, or where they make a chain.

is_letter(character) =
{
  my(code = Vecsmall(character)[1], lower = bitor(code, 32));
  code == 95 || (code >= 48 && code <= 57) || (lower >= 97 && lower <= 122);
}

\\ The commands of a source, each a list of [token, depth in brackets]. A command is a line, or the
\\ lines that braces, a backslash or a final `=` join.
commands(text) =
{
  my(all = List(), tokens = List(), at = 1, depth = 0, is_braced = 0);
  my(characters = concat(Vec(text), ["\n", "\n", "\n"]), last = #text + 1);
  while (at <= last,
    my(start = at, first = characters[at], pair = Str(first, characters[at + 1]));
    at++;
    if (
      pair == "\\\\", while (characters[at] != "\n", at++),
      pair == "/*",
        at++; while (at < last && Str(characters[at], characters[at + 1]) != "*/", at++); at = min(at + 2, last),
      pair == "\\\n", at++,
      first == "{" || first == "}", is_braced = first == "{",
      first == " " || first == "\t" || first == strchr(13), ,
      first == "\n",
        if (#tokens && (at > last || (!is_braced && tokens[#tokens][1] != "=")),
          listput(all, Vec(tokens)); tokens = List(); depth = 0),
      if (
        first == "\"",
          while (at < last && characters[at] != "\"", at += 1 + (characters[at] == "\\")); at = min(at + 1, last),
        is_letter(first), while (is_letter(characters[at]), at++),
        pair == "->" || pair == "==" || pair == "--", at++);
      depth -= first == ")" || first == "]";
      listput(tokens, [concat(characters[start .. at - 1]), depth]);
      depth += first == "(" || first == "["));
  Vec(all);
}

token(tokens, at) = if (at <= #tokens, tokens[at][1], "");

\\ The index after the bracket that closes the one at `at`.
after_brackets(tokens, at) =
{
  for (index = at + 1, #tokens, if (tokens[index][2] <= tokens[at][2], return(index + 1)));
  #tokens + 1;
}

\\ The line `link LEAST MOST` for the parameters between two indices.
link(tokens, opening, closing) =
{
  my(words = [one[1] | one <- tokens[opening + 1 .. closing - 1], one[2] == tokens[opening][2] + 1]);
  my(most = if (#words, 1 + #[word | word <- words, word == ","], 0));
  my(is_variadic = #words > 1 && words[#words] == "]" && tokens[closing - 2][1] == ".");
  my(least = most - is_variadic - #[word | word <- words, word == "="]);
  Str("link ", least, if (is_variadic, "", Str(" ", most)));
}

\\ The links of a chain such as `a->(b,c)->…` that starts at `at`.
lambda_links(tokens, at) =
{
  if (token(tokens, at + 1) == "->", return(concat(["link 1 1"], lambda_links(tokens, at + 2))));
  if (token(tokens, at) != "(", return([]));
  my(arrow = after_brackets(tokens, at));
  if (token(tokens, arrow) == "->", concat([link(tokens, at, arrow - 1)], lambda_links(tokens, arrow + 1)), []);
}

\\ The name, or else all the text, and the links of the function that starts at `at`; or else 0.
definition_at(tokens, at) =
{
  my(links = lambda_links(tokens, at), name = token(tokens, at));
  if (#links, return([concat([one[1] | one <- tokens[at .. #tokens]]), links]));
  if (name == "" || !is_letter(name), return(0));
  if (token(tokens, at + 1) == "=", links = lambda_links(tokens, at + 2); return(if (#links, [name, links], 0)));
  if (token(tokens, at + 1) != "(", return(0));
  my(equals = after_brackets(tokens, at + 1));
  if (token(tokens, equals) != "=", return(0));
  [name, concat([link(tokens, at + 1, equals - 1)], lambda_links(tokens, equals + 1))];
}

\\ The function that a command ends in. Its body is the rest of the command, semicolons and all.
definition(tokens) =
{
  for (at = 1, #tokens,
    my(found = if (at == 1 || tokens[at - 1] == [";", 0], definition_at(tokens, at), 0));
    if (type(found) == "t_VEC", return(found)));
  0;
}

is_built_in(tokens) =
{
  #tokens == 1 && is_letter(tokens[1][1]) && iferr(type(eval(tokens[1][1])) == "t_CLOSURE", fault, 0);
}

mentions(tokens, name) = #[one | one <- tokens, one[1] == name];

inspect(all) =
{
  if (#all == 1 && is_built_in(all[1]), return(print("function\nplace ", all[1][1][1])));
  my(found = apply(definition, all), defining = [at | at <- [1 .. #all], type(found[at]) == "t_VEC"]);
  if (!#defining || defining[#defining] != #all, return(print("program")));
  \\ A helper may follow its caller, and nothing can use a function with no name.
  my(is_helper = at -> #[other | other <- defining, other != at && mentions(all[other], found[at][1])]);
  my(outer = concat([#all], [at | at <- defining, !is_helper(at)]));
  my([name, links] = found[outer[#outer]]);
  print("function\nplace ", name);
  if (#defining == 1 || #links > 1, print(strjoin(links, "\n")));
}

inspect(commands(strjoin(readstr("entry.gp"), "\n")));
quit
