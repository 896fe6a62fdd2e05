use crate::{Game, TICK, Walker, at};
use rewind::{Config, HistoryCursor, Playback, Span, Status};

struct Cam {
    playback: Playback,
    cursor: HistoryCursor<Walker>,
    copy: Walker,
}

impl Cam {
    fn playing(from: u64, to: u64, speed: f64) -> Self {
        let mut playback = Playback::new();
        playback.set_speed(speed);
        playback.play_range(at(from), at(to));
        Self { playback, cursor: HistoryCursor::new(), copy: Walker::default() }
    }

    fn frame(&mut self, game: &mut Game) -> Status {
        game.frame();
        self.playback.update(TICK, self.cursor.with(&game.history, &mut self.copy))
    }

    /// Where the copy is drawn, until the cam ends.
    fn film(&mut self, game: &mut Game) -> Vec<f64> {
        std::iter::from_fn(|| (!self.frame(game).ended()).then_some(self.copy.x)).take(99).collect()
    }
}

#[test]
fn the_past_plays_in_slow_motion_while_the_game_records() {
    let mut game = Game::at(10);
    let mut cam = Cam::playing(8, 10, 0.5);
    assert_eq!(cam.film(&mut game), [8.0, 8.5, 9.0, 9.5, 10.0]);
    assert_eq!((game.walker.x, game.history.newest()), (16.0, at(16)));

    cam.playback.hold(true);
    cam.frame(&mut game);
    assert_eq!(cam.copy.x, 16.5, "the next playback starts from the present");
}

#[test]
fn eviction_pushes_a_slow_cam_along() {
    let mut game = Game::new(Config::default().length(Span::ticks(6)), 10);
    let film = Cam::playing(6, 9, 0.25).film(&mut game);
    assert_eq!(film, [6.0, 6.25, 7.25, 8.25]);
}

#[test]
fn a_cam_ends_when_the_game_abandons_its_range() {
    let mut game = Game::at(20);
    let mut cam = Cam::playing(15, 20, 1.0);
    cam.frame(&mut game);
    game.playback.seek(at(3));
    game.playback.resume();
    assert!(cam.frame(&mut game).ended());
}

#[test]
fn resuming_a_cam_leaves_the_history_alone() {
    let mut game = Game::at(20);
    let mut cam = Cam::playing(5, 20, 1.0);
    cam.frame(&mut game);
    cam.playback.resume();
    assert!(cam.frame(&mut game).ended());
    assert_eq!(game.history.newest(), at(22));
}
