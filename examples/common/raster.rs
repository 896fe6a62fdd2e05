//! Draws a canvas in software, so that pictures need no display or GPU.

use super::{Canvas, Color, SCREEN};
use macroquad::math::{Vec2, Vec3};

/// Each pixel is the mean of this many samples across and down.
const SAMPLES: usize = 3;

pub type Pixel = [u8; 3];

pub struct Image {
    pub width: usize,
    pub pixels: Vec<Pixel>,
}

impl Image {
    pub fn filled(width: usize, height: usize, Color([r, g, b, _]): Color) -> Self {
        Self { width, pixels: vec![[r, g, b]; width * height] }
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    pub fn paste(&mut self, other: &Self, left: usize, top: usize) {
        let rows = self.pixels.chunks_mut(self.width).skip(top);
        for (row, source) in rows.zip(other.pixels.chunks(other.width)) {
            row[left..][..other.width].copy_from_slice(source);
        }
    }

    pub fn render(canvas: &Canvas, width: usize) -> Self {
        let height = width * SCREEN.y as usize / SCREEN.x as usize;
        let mut fine = Self::filled(width * SAMPLES, height * SAMPLES, Color([0; 4]));
        let mut nearness = vec![0.0; fine.pixels.len()];
        let scale = Vec2::splat(fine.width as f32 / SCREEN.x).extend(1.0);
        for (corners, color) in canvas.polygons() {
            let corners: Vec<_> = corners.iter().map(|&corner| corner * scale).collect();
            fine.fill(&corners, color, &mut nearness);
        }
        let pixels = (0..width * height).map(|i| fine.mean(i % width, i / width)).collect();
        Self { width, pixels }
    }

    fn fill(&mut self, corners: &[Vec3], Color(color): Color, nearness: &mut [f32]) {
        let top = corners.iter().map(|corner| corner.y).fold(f32::MAX, f32::min);
        let bottom = corners.iter().map(|corner| corner.y).fold(f32::MIN, f32::max);
        for y in covered(top, bottom, self.height()) {
            let Some((left, right)) = crossings(corners, y as f32 + 0.5) else { continue };
            let slope = (right.z - left.z) / (right.x - left.x);
            for x in covered(left.x, right.x, self.width) {
                let (index, near) =
                    (y * self.width + x, left.z + slope * (x as f32 + 0.5 - left.x));
                if near >= nearness[index] {
                    nearness[index] = near;
                    self.pixels[index] = blend(self.pixels[index], color);
                }
            }
        }
    }

    /// The mean of one block of samples.
    fn mean(&self, column: usize, row: usize) -> Pixel {
        let mut sum = [0; 3];
        for y in row * SAMPLES..(row + 1) * SAMPLES {
            for &[r, g, b] in &self.pixels[y * self.width + column * SAMPLES..][..SAMPLES] {
                sum = [sum[0] + r as usize, sum[1] + g as usize, sum[2] + b as usize];
            }
        }
        sum.map(|channel| (channel / (SAMPLES * SAMPLES)) as u8)
    }
}

/// The samples whose centres lie between two coordinates.
fn covered(from: f32, to: f32, limit: usize) -> std::ops::Range<usize> {
    (from - 0.5).ceil() as usize..((to - 0.5).ceil() as usize).min(limit)
}

/// Where a row enters and leaves a convex polygon.
fn crossings(corners: &[Vec3], y: f32) -> Option<(Vec3, Vec3)> {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let mut points = edges
        .filter(|(from, to)| (from.y < y) != (to.y < y))
        .map(|(&from, &to)| from + (to - from) * ((y - from.y) / (to.y - from.y)));
    let (first, last) = (points.next()?, points.last()?);
    Some(if first.x < last.x { (first, last) } else { (last, first) })
}

fn blend(under: Pixel, [r, g, b, opacity]: [u8; 4]) -> Pixel {
    if opacity == u8::MAX {
        return [r, g, b];
    }
    let share = u16::from(opacity);
    let mix = |old: u8, new: u8| ((old as u16 * (255 - share) + new as u16 * share) / 255) as u8;
    [mix(under[0], r), mix(under[1], g), mix(under[2], b)]
}
