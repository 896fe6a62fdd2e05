use rewind::Rewind;

#[derive(Rewind)]
#[rewind(exempt_if = |coin| coin.green)]
struct Coin {
    green: bool,
}

#[derive(Rewind)]
struct Level {
    coins: Vec<Coin>,
}

fn main() {}
