//! Integers of any size, and strings.

use crate::file::error::{FileError, Result};
use crate::time::Time;
use alloc::vec::Vec;

pub(crate) trait Output {
    fn put(&mut self, number: impl Into<u128>);
    fn put_count(&mut self, count: usize);
    fn put_time(&mut self, time: Time);
    /// With its length before it.
    fn put_bytes(&mut self, bytes: impl AsRef<[u8]>);
}

impl Output for Vec<u8> {
    fn put(&mut self, number: impl Into<u128>) {
        let mut rest = number.into();
        while rest >= 0x80 {
            self.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.push(rest as u8);
    }

    fn put_count(&mut self, count: usize) {
        self.put(count as u64);
    }

    fn put_time(&mut self, time: Time) {
        self.put(time.units() as u128);
    }

    fn put_bytes(&mut self, bytes: impl AsRef<[u8]>) {
        self.put_count(bytes.as_ref().len());
        self.extend_from_slice(bytes.as_ref());
    }
}

pub(crate) fn zigzag(number: i64) -> u64 {
    (number << 1 ^ number >> 63) as u64
}

pub(crate) fn unzigzag(number: u64) -> i64 {
    (number >> 1) as i64 ^ -((number & 1) as i64)
}

/// What is left to read of a record.
pub(crate) struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(|| FileError::malformed("a record ends too soon"))
    }

    pub fn number<T: TryFrom<u128>>(&mut self) -> Result<T> {
        let too_large = || FileError::malformed("a number is too large");
        let mut number = 0;
        for shift in (0..126).step_by(7) {
            let byte = self.take(1)?[0];
            number |= u128::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return number.try_into().map_err(|_| too_large());
            }
        }
        Err(too_large())
    }

    pub fn time(&mut self) -> Result<Time> {
        time(self.number()?)
    }

    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let length = self.number()?;
        self.take(length)
    }

    pub fn text(&mut self) -> Result<&'a str> {
        text(self.bytes()?)
    }

    /// A count, and that many items, each of at least a byte.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.number::<usize>()?).map(|_| item(self)).collect()
    }
}

pub(crate) fn time(units: i128) -> Result<Time> {
    let time = Time::from_units(units);
    (time.units() == units)
        .then_some(time)
        .ok_or_else(|| FileError::malformed("a time is too late"))
}

pub(crate) fn text(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|_| FileError::malformed("some text is not UTF-8"))
}
