// Each line that ends in a comment is exactly one error, and no other line is any.

use rewind::Rewind;

struct Handle(u64);

impl Rewind for Handle {
    type Snapshot = u64;

    fn capture(&self) -> u64 {
        self.0
    }
    fn restore(&mut self, id: &u64) {
        self.0 = *id;
    }
    fn interpolate(from: &u64, _: &u64, _: f32) -> u64 {
        *from
    }
}

#[derive(Rewind)]
struct Id(u8, #[rewind(clone)] u8);

#[derive(Rewind)]
struct ByHand(#[rewind(key)] Handle); // Written by hand.

#[derive(Rewind)]
struct InATuple(#[rewind(key)] (u8, Handle)); // Beside a number.

#[derive(Rewind)]
struct InAStruct(#[rewind(key)] Id); // A `clone` field.

#[derive(Rewind)]
struct InAList(#[rewind(key)] Vec<Id>); // Behind a pointer.

fn main() {}
