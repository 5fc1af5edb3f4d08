//! Following a type down into a value, to tell what belongs at each place in it.

use super::definition::Type;
use crate::value::data::Value;
use crate::value::literal;

/// A position within a type, which says what is wanted at the matching place in a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TypeCursor<'a> {
    Of(&'a Type),
    /// A row of a grid whose cells have this type.
    Row(&'a Type),
    /// The type has no such place.
    Unknown,
}

impl<'a> TypeCursor<'a> {
    /// The type here without its refinement, if the value is not none.
    pub fn present(self) -> Option<&'a Type> {
        self.refined().map(Type::base)
    }

    /// The type here with its refinement, if the value is not none.
    pub fn refined(self) -> Option<&'a Type> {
        match self {
            Self::Of(Type::Option(inner)) => Some(inner),
            Self::Of(of) => Some(of),
            Self::Row(_) | Self::Unknown => None,
        }
    }

    /// The type here, if the value is neither none nor a list.
    pub fn scalar(self) -> Option<&'a Type> {
        self.refined_scalar().map(Type::base)
    }

    /// As [`Self::scalar`], with the refinement.
    pub fn refined_scalar(self) -> Option<&'a Type> {
        let of = self.refined()?;
        match of.base() {
            Type::Nested { leaf, .. } => Self::Of(leaf).refined(),
            Type::OneOf(_) => Some(of),
            _ => Some(of).filter(|of| !of.may_be_list()),
        }
    }

    pub fn item(self, index: usize) -> Self {
        match (self, self.present()) {
            (Self::Row(cell), _) => Self::Of(cell),
            (
                _,
                Some(
                    Type::List(item, _)
                    | Type::Set(item, _)
                    | Type::Bag(item, _)
                    | Type::Map(item, _),
                ),
            ) => Self::Of(item),
            (_, Some(Type::Grid { cell, .. })) => Self::Row(cell),
            (_, Some(nested @ Type::Nested { .. })) => Self::Of(nested),
            (_, Some(Type::Tuple(items))) => items.get(index).map_or(Self::Unknown, Self::Of),
            _ => Self::Unknown,
        }
    }

    pub fn may_be_none(self) -> bool {
        match self {
            Self::Of(Type::Option(_)) => true,
            Self::Of(Type::OneOf(choices)) => choices.contains(&Value::None),
            Self::Of(Type::Nested { leaf: inner, .. } | Type::Refined(inner, _)) => {
                Self::Of(inner).may_be_none()
            }
            _ => false,
        }
    }

    pub fn may_be_list(self) -> bool {
        self.present().is_none_or(Type::may_be_list)
    }

    pub fn is_map(self) -> bool {
        matches!(self.present(), Some(Type::Map(..)))
    }

    pub fn is_unordered(self) -> bool {
        matches!(self.present(), Some(Type::Set(..) | Type::Bag(..) | Type::Map(..)))
    }

    /// Whether this is a sequence of characters, for which a text may stand.
    pub fn holds_characters(self) -> bool {
        let is_character = |item: Self| match item {
            Self::Of(Type::OneOf(choices)) => {
                choices.iter().all(|choice| choice.as_char().is_some())
            }
            _ => matches!(item, Self::Of(Type::Char(_))),
        };
        match self.present() {
            Some(Type::Tuple(items)) => items.iter().map(Self::Of).all(is_character),
            _ => is_character(self.item(0)),
        }
    }

    /// Whether the bare `word` is text at `path` from here.
    pub fn wants_text(self, path: &[usize], word: &str) -> bool {
        let place = path.iter().fold(self, |place, &index| place.item(index));
        match place.scalar() {
            _ if place.may_be_none() && literal::keyword(word) == Some(Value::None) => false,
            Some(Type::Char(_) | Type::Text(..)) => true,
            Some(Type::OneOf(choices)) => {
                choices.iter().any(|choice| choice.as_text() == Some(word))
            }
            _ => place.holds_characters(),
        }
    }

    /// Sorts the sets, bags and maps within a value, so that equal values are stored alike.
    pub fn sort_unordered(self, value: &mut Value) {
        let (Value::List(items) | Value::Map(items)) = value else { return };
        items
            .iter_mut()
            .enumerate()
            .for_each(|(index, item)| self.item(index).sort_unordered(item));
        if self.is_unordered() {
            items.sort_by(Value::total_cmp);
        }
    }
}
