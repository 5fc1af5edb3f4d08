//! Parses types.

mod error;
mod forms;
mod ranges;
mod scanner;

use error::MOST_NAMES;
pub use error::{TypeCause, TypeError};
use forms::FORMS;
use ranges::{Ranges, TiedSize};
use scanner::{Parsed, Scanner};

use super::bounds::{Alphabet, Size};
use super::brackets::Brackets;
use super::cursor::TypeCursor;
use super::definition::Type;
use super::pattern::Pattern;
use super::refinement::Rule;
use super::tie::Ties;
use crate::value::data::Value;
use crate::value::int::Int;
use crate::value::literal::{MAX_DEPTH, Malformed};

pub fn one(text: &str) -> Result<Type, TypeError> {
    let mut grammar = Grammar::new(text, "tuple(int, text)");
    let parsed = grammar.any()?;
    grammar.finish("a single type").map(|()| parsed)
}

pub fn several(text: &str) -> Result<Vec<Type>, TypeError> {
    let mut grammar = Grammar::new(text, "list(int), int");
    if !grammar.scanner.rest().is_empty() {
        grammar.comma_separated(Grammar::argument)?;
    }
    grammar.finish("a comma").map(|()| grammar.arguments)
}

struct Grammar<'a> {
    scanner: Scanner<'a>,
    depth: usize,
    /// The arguments that have been read so far.
    arguments: Vec<Type>,
}

fn tied(base: Type, ties: Ties) -> Type {
    base.refine(|refinement| refinement.ties = ties)
}

impl<'a> Grammar<'a> {
    fn new(text: &'a str, example: &'static str) -> Self {
        Self { scanner: Scanner::new(text, example), depth: 0, arguments: Vec::new() }
    }

    fn finish(&mut self, wanted: &'static str) -> Parsed<()> {
        if self.scanner.rest().is_empty() { Ok(()) } else { Err(self.scanner.expected(wanted)) }
    }

    fn ranges(&mut self) -> Ranges<'_, 'a> {
        Ranges { scanner: &mut self.scanner, earlier: &self.arguments }
    }

    /// The size after a comma, if there is one.
    fn next_size(&mut self) -> Parsed<TiedSize> {
        if self.scanner.eat(",") { self.ranges().size() } else { Ok((Size::ANY, Ties::ANY)) }
    }

    fn comma_separated<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.scanner.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads one more argument, with its name if it has one.
    fn argument(&mut self) -> Parsed<()> {
        let (start, (word, after)) = (self.scanner.offset(), self.scanner.peek_word("_"));
        let name = (!word.is_empty() && after.starts_with(':')).then(|| word.to_owned());
        if name.is_some() {
            if self.ranges().argument_named(word).is_some() {
                return Err(self.scanner.error(start, TypeCause::RepeatedName(word.into())));
            }
            if self.arguments.iter().filter_map(Type::own_name).count() == MOST_NAMES {
                return Err(self.scanner.error(start, TypeCause::TooManyNames));
            }
            self.scanner.eat(word);
            self.scanner.eat(":");
        }
        let of = self.any()?.refine(|refinement| refinement.name = name).widened(&self.arguments);
        if of.has(&Type::has_empty_bound) {
            return Err(self.scanner.error(start, TypeCause::AlwaysEmpty));
        }
        self.arguments.push(of);
        Ok(())
    }

    fn any(&mut self) -> Parsed<Type> {
        let (start, (word, after)) = (self.scanner.offset(), self.scanner.peek_word("-_"));
        let form = FORMS.iter().find(|(name, _)| *name == word);
        let cause = match form {
            _ if word.is_empty() => return Err(self.scanner.expected("a type")),
            _ if after.starts_with(':') => TypeCause::MisplacedName,
            _ if self.depth > MAX_DEPTH => TypeCause::Malformed(Malformed::TooDeep),
            Some(&(name, example)) => return self.form(name, example),
            None => TypeCause::Unknown(word.into()),
        };
        Err(self.scanner.error(start, cause))
    }

    fn form(&mut self, name: &'static str, example: &'static str) -> Parsed<Type> {
        self.scanner.eat(name);
        if name == "bool" {
            return Ok(Type::Bool);
        }
        let outer = std::mem::replace(&mut self.scanner.example, example);
        let parsed = if self.scanner.eat("(") { self.bracketed(name) } else { self.plain(name) };
        self.scanner.example = outer;
        parsed
    }

    fn plain(&self, name: &str) -> Parsed<Type> {
        if name == "permutation" {
            return Ok(Type::list(Type::INT).with_rule(Rule::Permutation { first: Int::ONE }));
        }
        let plain = [Type::INT, Type::FLOAT, Type::CHAR, Type::TEXT]
            .into_iter()
            .find(|plain| plain.name() == name);
        plain.ok_or_else(|| self.scanner.expected("`(`"))
    }

    fn bracketed(&mut self, name: &'static str) -> Parsed<Type> {
        self.depth += 1;
        let parsed = match name {
            "int" => self.ranges().integers().map(|(bounds, ties)| tied(Type::Int(bounds), ties)),
            "float" => self.ranges().floats().map(|(bounds, ties)| tied(Type::Float(bounds), ties)),
            "char" => self.alphabet().map(|alphabet| Type::Char(Some(alphabet))),
            "text" => self.text(),
            "list" => self.sequence(Type::List),
            "set" => self.sequence(Type::Set),
            "bag" => self.sequence(Type::Bag),
            "map" => self.map(),
            "grid" => self.grid(),
            "nested" => self.nested(),
            "tuple" => self.comma_separated(Self::any).map(Type::Tuple),
            "option" => self.option(),
            "square" => self.square(),
            "permutation" => self.permutation(),
            "sorted" | "distinct" => self.arranged(name),
            "matches" => self.matches(),
            "balanced" => self.balanced(),
            _ => self.choices(),
        }?;
        self.depth -= 1;
        if self.scanner.eat(")") { Ok(parsed) } else { Err(self.scanner.expected("`)`")) }
    }

    fn alphabet(&mut self) -> Parsed<Alphabet> {
        let alphabet = |spelling: &str| Alphabet::new(spelling).ok_or(TypeCause::BadAlphabet);
        self.scanner.quoted("characters in quotes", alphabet)
    }

    fn text(&mut self) -> Parsed<Type> {
        let (alphabet, (length, ties)) = match self.ranges().comes_next() {
            true => (None, self.ranges().size()?),
            false => (Some(self.alphabet()?), self.next_size()?),
        };
        Ok(tied(Type::Text(alphabet, length), ties))
    }

    fn sequence(&mut self, make: fn(Box<Type>, Size) -> Type) -> Parsed<Type> {
        let (item, (length, ties)) = (Box::new(self.any()?), self.next_size()?);
        Ok(tied(make(item, length), ties))
    }

    fn map(&mut self) -> Parsed<Type> {
        let key = self.any()?;
        if !self.scanner.eat(",") {
            return Err(self.scanner.expected("the type of the values after that of the keys"));
        }
        let (value, (length, ties)) = (self.any()?, self.next_size()?);
        Ok(tied(Type::map(key, value, length), ties))
    }

    fn grid(&mut self) -> Parsed<Type> {
        let cell = Box::new(self.any()?);
        if !self.scanner.eat(",") {
            return Ok(Type::Grid { cell, rows: Size::ANY, columns: Size::ANY });
        }
        let (rows, ties) = self.ranges().size()?;
        if !self.scanner.eat(",") {
            return Err(self.scanner.expected("the columns after the rows"));
        }
        let (columns, column_ties) = self.ranges().size()?;
        let grid = tied(Type::Grid { cell, rows, columns }, ties);
        Ok(grid.refine(|refinement| refinement.column_ties = column_ties))
    }

    fn nested(&mut self) -> Parsed<Type> {
        let start = self.scanner.offset();
        let leaf = Box::new(self.any()?);
        if leaf.may_be_list() {
            return Err(self.scanner.error(start, TypeCause::ListAsLeaf));
        }
        let (length, ties) = self.next_size()?;
        let depth = if self.scanner.eat(",") { self.ranges().depth()? } else { Size::POSITIVE };
        Ok(tied(Type::Nested { leaf, length, depth }, ties))
    }

    fn option(&mut self) -> Parsed<Type> {
        let start = self.scanner.offset();
        match self.any()? {
            inner if inner.fit(Value::None).is_ok() => {
                Err(self.scanner.error(start, TypeCause::OptionOfNone))
            }
            inner => Ok(Type::Option(Box::new(inner))),
        }
    }

    fn choices(&mut self) -> Parsed<Type> {
        let choices = self.comma_separated(|Self { scanner, .. }| {
            Ok((scanner.offset(), scanner.literal("a literal")?))
        })?;
        for (index, (offset, choice)) in choices.iter().enumerate() {
            let equals_itself = PartialEq::eq(choice, choice);
            if !equals_itself
                || choices[..index].iter().any(|(_, earlier)| earlier.total_cmp(choice).is_eq())
            {
                return Err(self.scanner.error(*offset, TypeCause::RepeatedChoice));
            }
        }
        Ok(Type::OneOf(choices.into_iter().map(|(_, choice)| choice).collect()))
    }

    fn square(&mut self) -> Parsed<Type> {
        let grid = self.sequence(|cell, side| Type::Grid { cell, rows: side, columns: side })?;
        Ok(grid.with_rule(Rule::Square))
    }

    fn permutation(&mut self) -> Parsed<Type> {
        let (length, ties) = self.ranges().size()?;
        let first = if self.scanner.eat(",") { self.ranges().integer()? } else { Int::ONE };
        Ok(tied(Type::List(Type::INT.into(), length), ties).with_rule(Rule::Permutation { first }))
    }

    fn arranged(&mut self, name: &'static str) -> Parsed<Type> {
        let (start, inner) = (self.scanner.offset(), self.any()?);
        let (sorted, distinct) = match (inner.base(), inner.rule()) {
            (_, Some(&Rule::Arranged { sorted, distinct })) => (sorted, distinct),
            (Type::List(..) | Type::Text(..), None) => (false, false),
            _ => return Err(self.scanner.error(start, TypeCause::NoSequence(name))),
        };
        let (sorted, distinct) = (sorted || name == "sorted", distinct || name == "distinct");
        if sorted && inner.has(&|of| TypeCursor::Of(of).is_unordered()) {
            return Err(self.scanner.error(start, TypeCause::UnorderedItems));
        }
        Ok(inner.with_rule(Rule::Arranged { sorted, distinct }))
    }

    fn matches(&mut self) -> Parsed<Type> {
        self.scanner.refuse_ambiguous_escapes()?;
        let pattern = |spelling: &str| Pattern::new(spelling).map_err(TypeCause::BadPattern);
        let pattern = self.scanner.quoted("a pattern in quotes", pattern)?;
        self.spelled(Rule::Matches(pattern))
    }

    fn balanced(&mut self) -> Parsed<Type> {
        let brackets = |spelling: &str| Brackets::new(spelling).ok_or(TypeCause::BadBrackets);
        let brackets = self.scanner.quoted("brackets in quotes", brackets)?;
        self.spelled(Rule::Balanced(brackets))
    }

    /// Reads the lengths of the texts that `rule` spells.
    fn spelled(&mut self, rule: Rule) -> Parsed<Type> {
        let (start, (length, ties)) = (self.scanner.offset(), self.next_size()?);
        let of = tied(Type::Text(None, length), ties).with_rule(rule);
        let automaton = of.rule().and_then(Rule::automaton).zip(of.length());
        match automaton.and_then(|(automaton, size)| automaton.length_near(size.least, size)) {
            Some(_) => Ok(of),
            None => Err(self.scanner.error(start, TypeCause::NoTextOfLength)),
        }
    }
}

impl std::str::FromStr for Type {
    type Err = TypeError;

    fn from_str(text: &str) -> Result<Self, TypeError> {
        one(text)
    }
}

impl TryFrom<String> for Type {
    type Error = TypeError;

    fn try_from(text: String) -> Result<Self, TypeError> {
        text.parse()
    }
}
