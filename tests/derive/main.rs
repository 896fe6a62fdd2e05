//! `#[derive(Rewind)]`, on every shape of type and with every attribute.

use rewind::Rewind;

#[test]
fn another_variant_is_rebuilt_with_default_skipped_fields() {
    #[derive(Rewind)]
    enum State {
        Idle,
        Walking(#[rewind(skip)] u8, #[rewind(lerp)] f32),
    }
    let mut state = State::Idle;
    state.restore(&State::Walking(1, 2.0).capture());
    assert!(matches!(state, State::Walking(0, 2.0)));
}
