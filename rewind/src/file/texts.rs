//! Making each type of text from a file's.

use super::error::Result;
use super::limits::Budget;
use crate::state::schema::Made;
use alloc::{borrow::Cow, boxed::Box, collections::BTreeSet, rc::Rc, string::String, sync::Arc};
use core::any::TypeId;
use std::sync::{Mutex, PoisonError};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TextType {
    /// A `String` or a `Box<str>`, which is read from any text.
    Owned,
    Static,
    Cow,
    Rc,
    Arc,
}

impl TextType {
    pub fn of(id: TypeId) -> Option<Self> {
        let all = [
            (TypeId::of::<String>(), Self::Owned),
            (TypeId::of::<Box<str>>(), Self::Owned),
            (TypeId::of::<&'static str>(), Self::Static),
            (TypeId::of::<Cow<'static, str>>(), Self::Cow),
            (TypeId::of::<Rc<str>>(), Self::Rc),
            (TypeId::of::<Arc<str>>(), Self::Arc),
        ];
        all.into_iter().find_map(|(known, text)| (known == id).then_some(text))
    }

    /// Whether each snapshot has a copy of its own.
    pub fn is_copied(self) -> bool {
        matches!(self, Self::Owned | Self::Cow)
    }

    pub fn make(self, text: &str, budget: &mut Budget) -> Result<Made> {
        let bytes = text.len() as u64 + OVERHEAD;
        // A container does not count shared text, so it stays on this account.
        if matches!(self, Self::Rc | Self::Arc) {
            budget.keep(bytes)
        } else {
            budget.take_bytes(bytes)
        }?;
        Ok(match self {
            Self::Owned => Box::new(String::from(text)),
            Self::Static => Box::new(intern(text, budget)?),
            Self::Cow => Box::new(Cow::<'static, str>::Owned(text.into())),
            Self::Rc => Box::new(Rc::<str>::from(text)),
            Self::Arc => Box::new(Arc::<str>::from(text)),
        })
    }
}

/// About what it takes to allocate a string and keep track of it.
const OVERHEAD: u64 = 64;

/// What is interned is never freed, so all that earlier loads interned counts against this one.
fn intern(text: &str, budget: &Budget) -> Result<&'static str> {
    static INTERNED: Mutex<(BTreeSet<&'static str>, u64)> = Mutex::new((BTreeSet::new(), 0));
    let (texts, bytes) = &mut *INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = texts.get(text) {
        return Ok(known);
    }
    let total = *bytes + text.len() as u64 + OVERHEAD;
    budget.has_room_for(total)?;
    *bytes = total;
    let text = Box::leak(text.into());
    texts.insert(text);
    Ok(text)
}
