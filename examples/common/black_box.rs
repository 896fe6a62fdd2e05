//! `--record`.

use super::Example;
use rewind::{FileError, file::Writer};
use std::{cell::RefCell, path::Path, rc::Rc};

/// It is shared, so that it can be finished whichever way the window closes.
#[derive(Clone)]
pub struct BlackBox(Rc<RefCell<Result<Option<Writer>, FileError>>>);

impl BlackBox {
    /// With no path, it keeps nothing.
    pub fn create(path: Option<&Path>, example: &str) -> Result<Self, FileError> {
        let mut log = path.map(Writer::create).transpose()?;
        if let Some(log) = &mut log {
            log.set_metadata("example", example)?;
        }
        Ok(Self(Rc::new(RefCell::new(Ok(log)))))
    }

    /// After an error the game goes on, and `finish` reports it.
    pub fn follow(&self, example: &impl Example) {
        let state = &mut *self.0.borrow_mut();
        if let Ok(Some(log)) = state
            && let Err(error) = example.record(log)
        {
            *state = Err(error);
        }
    }

    pub fn finish(self) -> Result<(), FileError> {
        self.0.replace(Ok(None))?.map_or(Ok(()), Writer::finish)
    }
}
