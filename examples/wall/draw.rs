//! Draws the physics world in perspective, with one light and its shadows.

use crate::common::{Canvas, Color, SCREEN, clip, hud, rgb, scatter};
use crate::scene::{PLATFORM, Scene};
use macroquad::math::{Mat4, Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use rapier3d::prelude::Vector;
use std::f32::consts::{PI, TAU};

const EYE: Vec3 = vec3(12.5, 7.5, 16.0);
const FOCUS: Vec3 = vec3(0.0, 1.0, 0.0);
const FOCAL_LENGTH: f32 = 900.0;
/// A unit vector towards the sun.
const SUN: Vec3 = vec3(-0.36, 0.8, 0.48);
const SLAB: Color = rgb(0xe6dcc8);
const SHADE: Color = rgb(0x3a3160);

/// rapier and macroquad use different versions of glam.
fn convert(vector: Vector) -> Vec3 {
    vector.to_array().into()
}

pub fn scene(canvas: &mut Canvas, Scene { world, target }: &Scene) {
    canvas.sky(rgb(0x3d4f8f), rgb(0xf2b79a));
    let mut stage = Stage { canvas, view: Mat4::look_at_rh(EYE, FOCUS, Vec3::Y) };
    for (handle, body) in world.rigid_bodies().filter(|(_, body)| body.is_enabled()) {
        let rotation = Quat::from_array(body.rotation().to_array());
        let pose = Mat4::from_rotation_translation(rotation, convert(body.translation()));
        for &collider in body.colliders() {
            let shape = world.colliders[collider].shape();
            if let Some(ball) = shape.as_ball() {
                stage.ball(pose, ball.radius);
            } else if let Some(cuboid) = shape.as_cuboid() {
                let clay = rgb(0xc4503a).mix(rgb(0xf09a5c), scatter(handle.into_raw_parts().0));
                let color = if cuboid.half_extents == PLATFORM { SLAB } else { clay };
                stage.cuboid(pose, convert(cuboid.half_extents), color);
            }
        }
    }
    let sight = stage.project(convert(*target)).truncate();
    for arm in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
        canvas.line(sight + arm * 5.0, sight + arm * 11.0, 2.5, hud::PAPER);
    }
}

struct Stage<'a> {
    canvas: &'a mut Canvas,
    view: Mat4,
}

impl Stage<'_> {
    /// A point's place on the screen, and its nearness.
    fn project(&self, point: Vec3) -> Vec3 {
        let seen = self.view.transform_point3(point);
        let nearness = 1.0 / (-seen.z).max(1.0);
        (SCREEN / 2.0 + vec2(seen.x, -seen.y) * FOCAL_LENGTH * nearness).extend(nearness)
    }

    fn polygon(&mut self, corners: impl IntoIterator<Item = Vec3>, color: Color) {
        let corners: Vec<_> = corners.into_iter().map(|corner| self.project(corner)).collect();
        self.canvas.face(corners, color);
    }

    /// Draws a lit face if it looks towards the eye, and its shadow if it looks towards the sun.
    fn face(&mut self, corners: [Vec3; 4], normal: Vec3, color: Color) {
        let light = normal.dot(SUN);
        if normal.dot(EYE - corners[0]) > 0.0 {
            self.polygon(corners, color.mix(SHADE, (0.36 - 0.42 * light).clamp(0.0, 0.6)));
        }
        if light > 0.0 && corners.iter().all(|c| c.y > -0.1) && corners.iter().any(|c| c.y > 0.1) {
            let cast = corners.map(|c| (c - SUN * c.y / SUN.y).xz().extend(0.004));
            let edge = convert(PLATFORM).xz();
            let shadow = clip(cast.into(), -edge, edge);
            self.polygon(shadow.into_iter().map(Vec3::xzy), SLAB.mix(SHADE, 0.33));
        }
    }

    fn cuboid(&mut self, pose: Mat4, half: Vec3, color: Color) {
        const BEVEL: f32 = 0.025;
        for (axis, side) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let [out, across, up] = [0, 1, 2].map(|i| Vec3::AXES[(axis + i) % 3]);
            let normal = pose.transform_vector3(out * side);
            // A smaller face just above a darker one leaves an outline.
            for (inset, lift, color) in [(0.0, 0.0, color.mix(SHADE, 0.4)), (BEVEL, 0.002, color)] {
                let centre = out * side * (half + lift);
                let corners = [across + up, across - up, -across - up, up - across]
                    .map(|corner| pose.transform_point3(centre + corner * (half - inset)));
                self.face(corners, normal, color);
            }
        }
    }

    fn ball(&mut self, pose: Mat4, radius: f32) {
        const RINGS: u8 = 10;
        const SLICES: u8 = 18;
        let direction = |ring: f32, slice: f32| {
            let down = Vec2::from_angle(ring / f32::from(RINGS) * PI);
            (Vec2::from_angle(slice / f32::from(SLICES) * TAU) * down.y).extend(down.x)
        };
        for (ring, slice) in (0..RINGS).flat_map(|ring| (0..SLICES).map(move |slice| (ring, slice)))
        {
            // The stripe shows the spin.
            let color = if matches!(ring, 4 | 5) { hud::PAPER } else { rgb(0x1fb5ad) };
            let (ring, slice) = (f32::from(ring), f32::from(slice));
            let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
                .map(|(r, s)| pose.transform_point3(direction(ring + r, slice + s) * radius));
            self.face(corners, pose.transform_vector3(direction(ring + 0.5, slice + 0.5)), color);
        }
    }
}
