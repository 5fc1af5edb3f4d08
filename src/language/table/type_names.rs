//! What a language calls the plain types of a challenge.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::template::fill;
use crate::value::{Type, item_type};

/// A name for each kind of type, such as `int` or `list`.
///
/// The name of a sequence has its `{item}`, that of a map its `{key}` and `{value}`, and that of a
/// mixed tuple its `{items}`. A key such as `list-of-int` is preferred where it fits. So is one such
/// as `boxed-int`, for a `{boxed}` item and for the parts of a map.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct TypeNames(BTreeMap<String, String>);

impl TypeNames {
    /// These names, with `others` in the place of some.
    pub fn with(&self, others: &Self) -> Self {
        Self(self.0.clone().into_iter().chain(others.0.clone()).collect())
    }

    /// The name of a plain type, unless the language has no such type.
    pub fn of(&self, of: &Type) -> Option<String> {
        let own = self.0.get(of.name());
        match of {
            Type::List(item, _) | Type::Set(item, _) => self.list_of(item),
            Type::Tuple(items) if items.iter().all(|item| item.name() == items[0].name()) => {
                self.list_of(items.first()?)
            }
            Type::Tuple(items) => {
                let names = items.iter().map(|item| self.of(item)).collect::<Option<Vec<_>>>()?;
                Some(fill(own?, &[("items", &names.join(", "))]))
            }
            Type::Option(inner) => self.around(own?, inner),
            Type::Map(entry, _) => {
                let [key, value] = [0, 1].map(|index| self.boxed(item_type(entry, index)));
                Some(fill(own?, &[("key", &key?), ("value", &value?)]))
            }
            _ => own.cloned(),
        }
    }

    fn list_of(&self, item: &Type) -> Option<String> {
        let special = self.0.get(&format!("list-of-{}", item.name()));
        self.around(special.or(self.0.get("list"))?, item)
    }

    fn around(&self, template: &str, item: &Type) -> Option<String> {
        let name = self.of(item)?;
        let boxed = self.0.get(&format!("boxed-{}", item.name())).unwrap_or(&name);
        Some(fill(template, &[("item", &name), ("boxed", boxed)]))
    }

    fn boxed(&self, of: &Type) -> Option<String> {
        self.around("{boxed}", of)
    }
}
