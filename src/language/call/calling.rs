//! What a challenge settles about calling an entry: what it takes, and what it gives.

use std::borrow::Cow;
use std::sync::Arc;

use serde::Serialize;

use super::exact_args::split_args;
use super::settings::Argument;
use super::signature::Signature;
use crate::answer::Joining;
use crate::field::{self, Field};
use crate::value::{Int, Notation, Size, Takes, Type, Value};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Calling {
    /// The [relaxed](Type::relaxed) types of the arguments, which are all that a driver knows.
    pub takes: Takes,
    /// The types that an input has to fit, where they say more than `takes` does.
    #[serde(skip)]
    pub refined_takes: Option<Takes>,
    /// How an input is written.
    pub notation: Notation,
    /// Present if the input is one text that a function may take in parts: these fields or, if
    /// there are none, its words or else its lines.
    pub fields: Option<Vec<Field>>,
    /// Where `fields` are in an entry's own order, the number from 1 that each has in the text.
    pub field_order: Vec<usize>,
    /// Whether an input may start with a line of exact command-line arguments, as a JSON list.
    pub has_args: bool,
    /// The forms in which a function gets an input, unless its parameters call for others.
    pub usual_arguments: Vec<Argument>,
    /// The signature of a Rust function that declares none.
    pub signature: Signature,
    /// Whether a function that compiles with that signature has to have it.
    pub signature_binds: bool,
    pub gives: Type,
    /// Present where any returned value may stand for the text that it spells.
    pub joining: Option<Joining>,
    /// Whether every listed answer is a text that could as well be a number.
    pub may_give_number: bool,
    /// Whether all that counts of an answer is its truth, by the rules of the entry's language.
    pub wants_truth: bool,
    /// The inputs of the listed cases, which show what a function's types have to hold.
    #[serde(skip)]
    pub examples: Arc<[String]>,
    /// Whether an entry must be kept from reading its source.
    pub hides_source: bool,
}

/// The default takes plain text and gives plain text.
impl Default for Calling {
    fn default() -> Self {
        Self {
            takes: Takes(vec![Type::TEXT]),
            refined_takes: None,
            notation: Notation::Verbatim,
            fields: Some(Vec::new()),
            field_order: Vec::new(),
            has_args: false,
            usual_arguments: vec![Argument::Text],
            signature: Signature::usual(true),
            signature_binds: true,
            gives: Type::TEXT,
            joining: Some(Joining::default()),
            may_give_number: true,
            wants_truth: false,
            examples: Arc::default(),
            hides_source: false,
        }
    }
}

impl Calling {
    /// Takes values of these types, and gives plain text.
    pub fn of_values(takes: Vec<Type>) -> Self {
        Self {
            usual_arguments: vec![Argument::Value; takes.len()],
            takes: Takes(takes),
            notation: Notation::Literal,
            fields: None,
            signature_binds: false,
            ..Self::default()
        }
    }

    /// The types that an input has to fit.
    pub fn exact_takes(&self) -> &Takes {
        self.refined_takes.as_ref().unwrap_or(&self.takes)
    }

    pub fn named_fields(&self) -> &[Field] {
        self.fields.as_deref().unwrap_or_default()
    }

    /// The [plain](Type::plain) types of the values that a function with `count` parameters gets,
    /// if an input can be shared among so many.
    ///
    /// Several arguments may be taken as one sequence, and one sequence as several arguments.
    pub fn given(&self, count: usize) -> Option<Vec<Type>> {
        if let Some(fields) = &self.fields {
            let is_char = |index: usize| fields.len() == count && fields[index] == Field::Char;
            let part = |index| if is_char(index) { Type::CHAR } else { Type::TEXT };
            return Some((0..count).map(part).collect());
        }
        let takes = Vec::from_iter(self.takes.0.iter().map(Type::plain));
        match takes.as_slice() {
            _ if takes.len() == count => Some(takes),
            [first, rest @ ..] if count == 1 && rest.iter().all(|other| other == first) => {
                let size = Size::between(takes.len(), takes.len());
                Some(vec![Type::List(Box::new(first.clone()), size)])
            }
            _ if count == 1 => Some(vec![Type::Tuple(takes)]),
            [Type::Tuple(items)] if items.len() == count => Some(items.clone()),
            [Type::List(item, size)] if size.contains(count) && count > 0 => {
                Some(vec![(**item).clone(); count])
            }
            _ => None,
        }
    }

    pub fn is_one_sequence(&self) -> bool {
        let is_sequence = |of: &Type| matches!(of, Type::List(..) | Type::Set(..) | Type::Tuple(_));
        matches!(&self.takes.0[..], [only] if is_sequence(&only.plain()))
    }

    /// Whether the bounds or a listed input have an integer of more than so many bits.
    pub fn has_integers_beyond(&self, bits: u64) -> bool {
        let is_long = |int: &Int| int.bits() > bits;
        let is_wide =
            |of: &Type| matches!(of, Type::Int(it) if it.least.iter().chain(&it.most).any(is_long));
        let mut listed =
            self.examples.iter().filter_map(|input| self.takes.read(input).ok()).flatten();
        self.takes.0.iter().any(|of| of.has(&is_wide))
            || listed.any(|value| value.has_int(&is_long))
    }

    /// The exact arguments of an input that has them.
    pub fn exact_arguments(&self, input: &str) -> Option<Vec<String>> {
        Some(self.has_args.then(|| split_args(input))??.0)
    }

    /// The values of `input`, for a function with `count` parameters.
    pub fn values(&self, count: usize, input: &str) -> Option<Vec<Value>> {
        if self.fields.is_some() {
            let text = self.text(input)?;
            return Some(self.parts(count, &text)?.into_iter().map(Value::from).collect());
        }
        let mut values = self.takes.read(input).ok()?;
        if values.len() != count {
            values = match values.as_mut_slice() {
                _ if count == 1 => vec![Value::List(values)],
                [Value::List(items)] => std::mem::take(items),
                _ => return None,
            };
        }
        (values.len() == count).then_some(values)
    }

    /// The listed inputs as a function that takes one text gets them.
    pub fn example_texts(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.examples.iter().map(|input| self.text(input).unwrap_or(input.into()))
    }

    /// The one text that an input is.
    fn text<'a>(&self, input: &'a str) -> Option<Cow<'a, str>> {
        match self.notation {
            Notation::Verbatim => Some(input.into()),
            Notation::Literal => {
                Some(self.takes.read(input).ok()?.first()?.as_text()?.to_owned().into())
            }
        }
    }

    fn parts<'a>(&self, count: usize, text: &'a str) -> Option<Vec<&'a str>> {
        match (count, self.named_fields()) {
            (0, _) => text.trim().is_empty().then(Vec::new),
            (1, _) => Some(vec![text]),
            (_, []) => [Field::Word, Field::Line]
                .into_iter()
                .find_map(|field| field::split(text, &vec![field; count])),
            (_, fields) => {
                let place =
                    |index: usize| self.field_order.get(index).map_or(index, |number| number - 1);
                let mut in_text = fields.to_vec();
                fields.iter().enumerate().for_each(|(index, field)| in_text[place(index)] = *field);
                let parts = field::split(text, &in_text).filter(|parts| parts.len() == count)?;
                Some((0..count).map(|index| parts[place(index)]).collect())
            }
        }
    }
}
