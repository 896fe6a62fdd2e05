use rewind::Rewind;

#[derive(Rewind)]
#[rewind(exempt_if = is_green, after_restore = Self::refresh)]
struct Coin(#[rewind(skip, default = "none")] u8);

fn is_green(_: Coin) -> bool {
    true
}

impl Coin {
    fn refresh(&self) {}
}

fn main() {}
