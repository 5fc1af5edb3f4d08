//! Where a user's challenge gets its inputs: from its own programs, or else from its types.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rand::RngExt;

use super::helper::{Helper, Helpers, on_input};
use super::listing::Listing;
use super::oracle::{InputSet, Refusal, random_stream};
use crate::catalog::{ListedCase, Role, Rules};
use crate::error::{Context, Error, Result};
use crate::exact::without_final_newline;
use crate::execute::Input;
use crate::key::Key;
use crate::language::{Calling, Host, join_args, split_args};
use crate::memo::Memo;
use crate::sandbox::{MIB, size};
use crate::stop::Stop;
use crate::value::{
    self, Arguments, Dialect, Enumeration, Generator, Guess, Notation, Takes, Type, Uncountable,
    Value,
};

/// The most that an enumerator may print.
const LARGEST_LISTING: u64 = 2048 * MIB;

pub struct Inputs {
    generator: Option<Arc<Helper>>,
    enumerator: Option<Arc<Helper>>,
    listing: Memo<Listing>,
    pub types: Option<TypedInputs>,
    calling: Calling,
    host: Arc<Host>,
}

/// The inputs that follow from a challenge's `takes`.
pub struct TypedInputs {
    pub takes: Takes,
    /// Present if `takes` lacks a bound. The guess is made when it is first needed, from every
    /// listed case, and is kept with its widest bounds.
    guess: Option<OnceLock<(Guess, Takes)>>,
    examples: Vec<Vec<Value>>,
    generator: Memo<Generator>,
    pub enumeration: Result<Enumeration, Uncountable>,
}

/// Inputs in canonical form, with the program that made them, if one did.
pub struct InputBatch<'a> {
    pub inputs: Vec<String>,
    pub producer: Option<&'a Helper>,
}

/// How many listed cases are varied.
const EXAMPLES: usize = 500;

impl TypedInputs {
    fn new(takes: &Takes, cases: &[ListedCase]) -> Self {
        // A near miss of a hidden case would show most of it.
        let shown = cases.iter().filter(|case| !case.hidden).take(EXAMPLES);
        Self {
            takes: takes.clone(),
            guess: Guess::is_needed(takes).then(OnceLock::new),
            examples: shown.filter_map(|case| takes.read(&case.input).ok()).collect(),
            generator: Memo::default(),
            enumeration: Enumeration::new(takes),
        }
    }
}

impl Inputs {
    pub fn new(
        rules: &Rules,
        cases: &[ListedCase],
        calling: &Calling,
        helpers: &Helpers,
        host: &Arc<Host>,
    ) -> Self {
        Self {
            generator: helpers.get(&Role::Generator).cloned(),
            enumerator: helpers.get(&Role::Enumerator).cloned(),
            listing: Memo::default(),
            types: rules.takes.as_ref().map(|takes| TypedInputs::new(takes, cases)),
            calling: calling.clone(),
            host: host.clone(),
        }
    }

    /// The types, if random inputs come from them and not from a program.
    fn drawn_types(&self) -> Option<&TypedInputs> {
        self.types.as_ref().filter(|_| self.generator.is_none() && self.enumerator.is_none())
    }

    pub fn examples(&self) -> Option<&[Vec<Value>]> {
        self.drawn_types().map(|types| &types.examples[..])
    }

    pub fn is_guessed(&self) -> bool {
        self.drawn_types().is_some_and(|types| types.guess.is_some())
    }

    pub fn guess(&self) -> Option<&Guess> {
        self.guess_and_bounds().map(|(guess, _)| guess)
    }

    fn guess_and_bounds(&self) -> Option<&(Guess, Takes)> {
        let TypedInputs { takes, guess, .. } = self.drawn_types()?;
        Some(guess.as_ref()?.get_or_init(|| {
            let listed = self.calling.examples.iter().filter_map(|input| takes.read(input).ok());
            let guess = Guess::new(takes, &Vec::from_iter(listed));
            let widest = guess.takes(&guess.furthest());
            (guess, widest)
        }))
    }

    /// Simpler inputs within the types, and within the guess if there is one. `None` without types.
    pub fn simpler(&self, input: &str) -> Option<impl Iterator<Item = String> + use<'_>> {
        let (stated, guess) = (&self.types.as_ref()?.takes, self.guess());
        let takes = self.guess_and_bounds().map_or(stated, |(_, widest)| widest);
        let simpler = value::shrink(takes, &takes.read(input).unwrap_or_default());
        let kept = simpler.filter(move |input| guess.is_none_or(|guess| guess.keeps(input)));
        Some(kept.map(|input| Arguments(&input).literal()))
    }

    pub fn can_draw(&self) -> bool {
        self.generator.is_some() || self.enumerator.is_some() || self.types.is_some()
    }

    pub fn respell(&self, typed: &str) -> Result<String, Refusal> {
        let (Calling { notation, has_args, .. }, takes) =
            (&self.calling, self.calling.exact_takes());
        if *notation == Notation::Verbatim {
            let args = has_args.then(|| split_args(typed)).flatten();
            return Ok(
                args.map_or_else(|| typed.to_owned(), |(args, stdin)| join_args(&args, stdin))
            );
        }
        // A lone text may come without its quotes, since a shell easily removes them.
        let unquoted = || match self.calling.takes.0[..] {
            [Type::Text(..) | Type::Char(_)] => takes.fit(vec![Value::from(typed)]).ok(),
            _ => takes.read_in(typed, Dialect::PASTED).ok(),
        };
        let values = takes.read(typed).or_else(|error| unquoted().ok_or(error));
        values.map(|values| Arguments(&values).literal()).map_err(Refusal::new)
    }

    /// All the inputs, before any validator has narrowed them.
    pub fn set(&self, stop: Stop) -> Result<Option<InputSet>> {
        if let Some(listing) = self.listing(stop)? {
            return Ok(Some(listing.set));
        }
        Ok(self.types.as_ref().and_then(|types| {
            let count = types.enumeration.as_ref().ok()?.count();
            Some(InputSet { count, key: Key::of(&types.takes), is_narrowed: false })
        }))
    }

    pub fn is_listed_by_a_program(&self) -> bool {
        self.enumerator.is_some()
    }

    /// Whether every invalid input is ruled out by the types or by [`may_have`](Self::may_have).
    pub fn knows_valid_inputs(&self) -> bool {
        match self.enumerator {
            Some(_) => self.types.is_none(),
            None => self.generator.is_none(),
        }
    }

    /// Whether this may be an input of the challenge. It is false only if the enumerator does not
    /// list it.
    pub fn may_have(&self, input: &str, stop: Stop) -> Result<bool> {
        // Under `takes`, an enumerator may spell a value in its own way.
        match self.listing(stop)?.filter(|_| self.types.is_none()) {
            Some(listing) => self.on_disk(listing.contains(input)),
            None => Ok(true),
        }
    }

    pub fn enumerate(&self, numbers: Range<u64>, stop: Stop) -> Result<InputBatch<'_>> {
        if let Some((listing, enumerator)) = self.listing(stop)?.zip(self.enumerator.as_deref()) {
            return self.made_by(enumerator, self.on_disk(listing.inputs(numbers))?);
        }
        let mut inputs = Vec::new();
        if let Some(Ok(enumeration)) = self.types.as_ref().map(|types| &types.enumeration) {
            enumeration.for_each(numbers, |input| inputs.push(Arguments(input).literal()));
        }
        Ok(InputBatch { inputs, producer: None })
    }

    /// The random input that each of these numbers has under `seed`.
    pub fn draw(
        &self,
        seed: u64,
        numbers: impl Iterator<Item = u64>,
        stop: Stop,
    ) -> Result<InputBatch<'_>> {
        if let Some(generator) = &self.generator {
            // A generator's seed is small enough for any language's plain integer.
            let own =
                |number| random_stream(seed, number).random_range(0..=i32::MAX).to_string().into();
            return self.generate(generator, &Vec::from_iter(numbers.map(own)), stop);
        } else if let Some((listing, enumerator)) =
            self.listing(stop)?.zip(self.enumerator.as_deref())
        {
            let pick = |number| {
                let index = random_stream(seed, number).random_range(0..listing.set.count);
                listing.inputs(index..index + 1).map(|one| one.concat())
            };
            return self.made_by(enumerator, self.on_disk(numbers.map(pick).collect())?);
        }
        let types = self.types.as_ref().ok_or_else(|| {
            Error::new("this challenge has neither `takes` nor a `generator` to make random inputs")
        })?;
        let guess = self.guess();
        let generator = types.generator.get(|| {
            let takes = guess.map_or_else(|| types.takes.clone(), |it| it.takes(&it.start()));
            Generator::new(&takes, &types.examples).map_err(Error::new)
        })?;
        let drawn = numbers.map(|number| generator.nth(seed, number));
        let kept = drawn.filter_map(|input| match guess {
            Some(guess) => guess.conform(input),
            None => Some(input),
        });
        Ok(InputBatch {
            inputs: kept.map(|input| Arguments(&input).literal()).collect(),
            producer: None,
        })
    }

    fn generate<'a>(
        &self,
        generator: &'a Helper,
        seeds: &[Input],
        stop: Stop,
    ) -> Result<InputBatch<'a>> {
        let is_tuple = self.calling.takes.0.len() != 1;
        let mut inputs = Vec::new();
        for (seed, output) in seeds.iter().zip(generator.run_all(seeds, stop)?) {
            let text = generator.written(&output, || format!("on the seed {seed}"))?;
            let arguments =
                (output.is_returned && is_tuple).then(|| value::parse(&text, Dialect::STRICT));
            inputs.push(match arguments {
                Some(Ok(Value::List(arguments))) => Arguments(&arguments).literal(),
                _ => without_final_newline(&text).to_owned(),
            });
        }
        self.made_by(generator, inputs)
    }

    fn made_by<'a>(&self, producer: &'a Helper, mut inputs: Vec<String>) -> Result<InputBatch<'a>> {
        for input in inputs.iter_mut().filter(|_| self.types.is_some() || self.calling.has_args) {
            *input = self.respell(input).map_err(|Refusal { cause, .. }| {
                producer.error(format!("is at odds with `takes` {}: {cause}", on_input(input)))
            })?;
        }
        Ok(InputBatch { inputs, producer: Some(producer) })
    }

    fn listing(&self, stop: Stop) -> Result<Option<Arc<Listing>>> {
        let list = |enumerator: &Arc<Helper>| self.listing.get(|| self.list(enumerator, stop));
        self.enumerator.as_ref().map(list).transpose()
    }

    fn list(&self, enumerator: &Helper, stop: Stop) -> Result<Listing> {
        let scratch = self.host.cache.scratch()?;
        let mut printed = self.on_disk(tempfile::tempfile_in(&scratch))?;
        let (mut length, mut has_nul) = (0, false);
        let output = enumerator.stream(stop, |bytes| {
            (length, has_nul) = (length + bytes.len() as u64, has_nul || bytes.contains(&0));
            match length > LARGEST_LISTING {
                true => {
                    Err(enumerator.error(format!("printed more than {}", size(LARGEST_LISTING))))
                }
                false => self.on_disk(printed.write_all(bytes)),
            }
        })?;
        enumerator.text(&output, || "while listing the inputs".to_owned())?;
        match Listing::new(printed, has_nul, scratch.path()) {
            Ok(listing) if listing.set.count == 0 => Err(enumerator.error("printed no inputs")),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                Err(enumerator.error("printed invalid UTF-8 while listing the inputs"))
            }
            listing => self.on_disk(listing),
        }
    }

    fn on_disk<T>(&self, result: io::Result<T>) -> Result<T> {
        result.cannot("keep the list of inputs there", self.host.cache.root())
    }
}
