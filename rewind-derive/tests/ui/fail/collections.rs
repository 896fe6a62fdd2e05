use rewind::Rewind;

struct SlotMap<K, V>(K, V);

#[derive(Rewind)]
struct Level {
    enemies: SlotMap<u32, u8>, // No feature.
    #[rewind(heap_bytes = Vec::capacity)] // No `clone`.
    tiles: Vec<u8>,
    #[rewind(clone, heap_bytes = String::capacity)] // Another type.
    mesh: Vec<u8>,
}

fn main() {}
