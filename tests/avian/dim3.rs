use super::avian::prelude::*;
use super::bevy::prelude::*;

pub fn vector(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, 0.0)
}

pub fn block(width: f32, height: f32) -> Collider {
    Collider::cuboid(width, height, width)
}

pub fn ball(radius: f32) -> Collider {
    Collider::sphere(radius)
}

pub fn spin(speed: f32) -> AngularVelocity {
    AngularVelocity(Vec3::new(0.3, 0.2, 1.0) * speed)
}
