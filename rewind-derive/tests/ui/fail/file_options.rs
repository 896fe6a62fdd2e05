use rewind::Rewind;

#[derive(Clone)]
struct Texture;

#[derive(Rewind)]
struct Options {
    #[rewind(key, clone, default = 0)]
    id: u32,
    #[rewind(skip, alias = "old")]
    skipped: u32,
    #[rewind(alias = old)]
    unquoted: u32,
}

#[derive(Rewind)]
#[rewind(serde)]
struct NotCloned;

#[derive(Rewind)]
struct NotSerde {
    #[rewind(clone, serde)]
    texture: Texture,
}

#[derive(Rewind)]
struct WrongDefault {
    #[rewind(default = "three")]
    lives: u8,
}

fn main() {}
