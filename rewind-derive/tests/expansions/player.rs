pub struct Player {
    #[rewind(lerp(max_jump = 5.0), quantize = 0.01)]
    pub position: Vec2,
    health: u8,
    #[rewind(skip, default = Sound::silent())]
    jump: Sound,
}
