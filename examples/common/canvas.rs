//! A frame as a list of flat-coloured convex polygons, which the window and the software
//! rasteriser both draw.

use macroquad::math::{Rect, Vec2, Vec3, vec2};
use std::{f32::consts::TAU, ops::Range};

/// The size of every frame, in the units that the examples draw in.
pub const SCREEN: Vec2 = vec2(960.0, 540.0);

/// Red, green, blue and opacity.
#[derive(Clone, Copy)]
pub struct Color(pub [u8; 4]);

pub const fn rgb(hex: u32) -> Color {
    Color((hex << 8 | 0xff).to_be_bytes())
}

impl Color {
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.0[3] = (opacity * 255.0) as u8;
        self
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let channel =
            |i: usize| f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share;
        Self(std::array::from_fn(|i| channel(i).round() as u8))
    }
}

#[derive(Default)]
pub struct Canvas {
    /// `z` is nearness: 0 is the backdrop and 1 the glass of the screen.
    corners: Vec<Vec3>,
    polygons: Vec<(Range<usize>, Color)>,
    flat_nearness: f32,
}

impl Canvas {
    pub fn polygons(&self) -> impl Iterator<Item = (&[Vec3], Color)> {
        self.polygons.iter().map(|(range, color)| (&self.corners[range.clone()], *color))
    }

    fn push(&mut self, corners: impl IntoIterator<Item = Vec3>, color: Color) {
        let start = self.corners.len();
        self.corners.extend(corners);
        if self.corners.len() >= start + 3 {
            self.polygons.push((start..self.corners.len(), color));
        }
    }

    /// A convex face of a 3D scene, hidden by any nearer one. Flat shapes drawn before the first
    /// face lie behind the scene, and later ones in front of it.
    pub fn face(&mut self, corners: impl IntoIterator<Item = Vec3>, color: Color) {
        self.flat_nearness = 1.0;
        self.push(corners, color);
    }

    /// A flat convex shape.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Vec2>, color: Color) {
        let nearness = self.flat_nearness;
        self.push(corners.into_iter().map(|corner| corner.extend(nearness)), color);
    }

    pub fn rect(&mut self, x: f32, y: f32, w: f32, h: f32, color: Color) {
        self.polygon([vec2(x, y), vec2(x + w, y), vec2(x + w, y + h), vec2(x, y + h)], color);
    }

    pub fn rounded(&mut self, area: Rect, radius: f32, color: Color) {
        let inner = (area.size() / 2.0 - radius).max(Vec2::ZERO);
        let quadrants = [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0)];
        let corners = (0..4).flat_map(|i| {
            let centre = area.center() + inner * quadrants[i];
            arc(i as f32 / 4.0, 0.25, 4).map(move |direction| centre + direction * radius)
        });
        self.polygon(corners, color);
    }

    pub fn ellipse(&mut self, centre: Vec2, radii: Vec2, color: Color) {
        let sides = (radii.max_element().sqrt() * 5.0) as u32 + 4;
        self.polygon(arc(0.0, 1.0, sides).skip(1).map(|d| centre + d * radii), color);
    }

    pub fn circle(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.ellipse(centre, Vec2::splat(radius), color);
    }

    /// A line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let along = (to - from).try_normalize().unwrap_or(Vec2::X) * width / 2.0;
        let sides = if width < 3.0 { 3 } else { 6 };
        let cap = |end: Vec2, start| arc(start, 0.5, sides).map(move |d| end + along.rotate(d));
        self.polygon(cap(to, -0.25).chain(cap(from, 0.25)), color);
    }

    /// Fills the screen with bands that run from `top` to `bottom`.
    pub fn sky(&mut self, top: Color, bottom: Color) {
        const BANDS: u8 = 30;
        let height = SCREEN.y / f32::from(BANDS);
        for band in (0..BANDS).map(f32::from) {
            let color = top.mix(bottom, band / f32::from(BANDS - 1));
            self.rect(0.0, band * height, SCREEN.x, height, color);
        }
    }

    /// Mixes a share of `tint` into everything drawn so far.
    pub fn tint(&mut self, tint: Color, share: f32) {
        for (_, color) in &mut self.polygons {
            let opacity = color.0[3];
            *color = color.mix(tint, share);
            color.0[3] = opacity;
        }
    }

    /// Draws a whole flat frame, scaled into `area`.
    pub fn inset(&mut self, frame: &Self, area: Rect) {
        let scale = area.size() / SCREEN;
        for (corners, color) in frame.polygons() {
            let inside = clip(corners.to_vec(), Vec2::ZERO, SCREEN);
            self.polygon(inside.iter().map(|c| area.point() + c.truncate() * scale), color);
        }
    }
}

/// Unit vectors along an arc, which is measured in whole turns.
fn arc(start: f32, length: f32, sides: u32) -> impl Iterator<Item = Vec2> {
    (0..=sides).map(move |i| Vec2::from_angle((start + length * i as f32 / sides as f32) * TAU))
}

/// The part of a convex polygon whose `x` and `y` lie between `min` and `max`.
pub fn clip(mut corners: Vec<Vec3>, min: Vec2, max: Vec2) -> Vec<Vec3> {
    for (axis, limit, sign) in
        [(0, min.x, 1.0), (0, max.x, -1.0), (1, min.y, 1.0), (1, max.y, -1.0)]
    {
        let margin = |corner: Vec3| (corner[axis] - limit) * sign;
        let mut kept = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let (before, after) = (margin(from), margin(to));
            if before >= 0.0 {
                kept.push(from);
            }
            if (before >= 0.0) != (after >= 0.0) {
                kept.push(from.lerp(to, before / (before - after)));
            }
        }
        corners = kept;
    }
    corners
}
