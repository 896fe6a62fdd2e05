//! Fields marked `serde`.

use crate::state::schema::{Codec, Serde};
use alloc::{boxed::Box, string::ToString};
use core::any::TypeId;
use serde::{Serialize, de::DeserializeOwned};
use survey::{MOST_DEPTH, Survey};

mod survey;

#[diagnostic::do_not_recommend]
impl<T: Serialize + DeserializeOwned + 'static> Serde for T {
    fn codec() -> Codec {
        Codec {
            of: TypeId::of::<T>(),
            encode: |value, bytes| {
                let value: &T = value.downcast_ref().expect("it was found by its type");
                value.serialize(Survey::default()).map_err(|error| error.to_string())?;
                ciborium::into_writer(value, bytes).map_err(|error| error.to_string())
            },
            decode: |bytes| match ciborium::de::from_reader_with_recursion_limit::<T, _>(
                bytes, MOST_DEPTH,
            ) {
                Ok(value) => Ok(Box::new(value)),
                Err(ciborium::de::Error::Semantic(_, why)) => Err(why),
                Err(error) => Err(error.to_string()),
            },
        }
    }
}
