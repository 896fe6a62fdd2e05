#[rewind(exempt_if = Self::is_green, after_restore = Self::refresh)]
struct Coin {
    #[rewind(key, clone)]
    entity: Entity,
}
