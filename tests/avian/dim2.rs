use super::avian::prelude::*;
use super::bevy::prelude::*;

pub fn vector(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}

pub fn block(width: f32, height: f32) -> Collider {
    Collider::rectangle(width, height)
}

pub fn ball(radius: f32) -> Collider {
    Collider::circle(radius)
}

pub fn spin(speed: f32) -> AngularVelocity {
    AngularVelocity(speed)
}
