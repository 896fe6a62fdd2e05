//! Encodes filmstrips and animations.

use super::raster::{Image, Pixel};
use super::{Canvas, TICK_RATE, hud};
use std::{cmp::Reverse, collections::HashMap, error::Error};

/// An animation shows one tick in this many.
pub const TICKS_A_FRAME: u32 = 3;
const FRAME_WIDTH: usize = 768;
const STILL_WIDTH: usize = 640;
/// The palette index that leaves a pixel as it was in the frame before.
const UNCHANGED: u8 = u8::MAX;

type Encoded = Result<Vec<u8>, Box<dyn Error>>;

/// A PNG of the stills, two to a row.
pub fn filmstrip(stills: &[Canvas]) -> Encoded {
    const GAP: usize = 6;
    let frames: Vec<_> = stills.iter().map(|still| Image::render(still, STILL_WIDTH)).collect();
    let across = STILL_WIDTH + GAP;
    let down = frames.first().ok_or("the script took no stills")?.height() + GAP;
    let mut sheet =
        Image::filled(2 * across + GAP, frames.len().div_ceil(2) * down + GAP, hud::INK);
    for (index, frame) in frames.iter().enumerate() {
        sheet.paste(frame, GAP + index % 2 * across, GAP + index / 2 * down);
    }

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, sheet.width as u32, sheet.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(sheet.pixels.as_flattened())?;
    writer.finish()?;
    Ok(file)
}

/// A looping GIF in which each frame stores only the pixels that changed.
pub fn animation(frames: &[Canvas]) -> Encoded {
    let render = |frame| Image::render(frame, FRAME_WIDTH);
    let swatches: Vec<_> = frames.iter().step_by(frames.len() / 12 + 1).map(render).collect();
    let height = swatches.first().ok_or("the script filmed nothing")?.height();
    let (width, height) = (FRAME_WIDTH as u16, height as u16);
    let mut palette = Palette::of(&swatches);

    let mut encoder = gif::Encoder::new(Vec::new(), width, height, palette.colors.as_flattened())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![UNCHANGED; swatches[0].pixels.len()];
    for frame in frames {
        let changes = render(frame).pixels.into_iter().zip(&mut shown).map(|(pixel, shown)| {
            let index = palette.nearest(pixel);
            if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
        });
        encoder.write_frame(&gif::Frame {
            width,
            height,
            delay: (100 * TICKS_A_FRAME / TICK_RATE) as u16,
            transparent: Some(UNCHANGED),
            buffer: changes.collect(),
            ..gif::Frame::default()
        })?;
    }
    Ok(encoder.into_inner()?)
}

struct Palette {
    colors: Vec<Pixel>,
    known: HashMap<Pixel, u8>,
}

impl Palette {
    /// Each entry in turn is the colour that the palette so far serves worst.
    fn of(images: &[Image]) -> Self {
        let mut counts = HashMap::<Pixel, u32>::new();
        for &pixel in images.iter().flat_map(|image| &image.pixels) {
            *counts.entry(pixel).or_default() += 1;
        }
        let mut errors: Vec<_> =
            counts.into_iter().map(|(c, count)| (c, count, u32::MAX)).collect();
        let mut colors = Vec::new();
        while colors.len() < usize::from(UNCHANGED) {
            let cost = |&&(c, count, error): &&(Pixel, u32, u32)| {
                (u64::from(count) * u64::from(error), Reverse(c))
            };
            let &(worst, ..) = errors.iter().max_by_key(cost).expect("an image has pixels");
            colors.push(worst);
            for (color, _, error) in &mut errors {
                *error = distance(*color, worst).min(*error);
            }
        }
        Self { colors, known: HashMap::new() }
    }

    fn nearest(&mut self, pixel: Pixel) -> u8 {
        *self.known.entry(pixel).or_insert_with(|| {
            let error = |&index: &u8| distance(self.colors[usize::from(index)], pixel);
            (0..UNCHANGED).min_by_key(error).expect("the palette is full")
        })
    }
}

fn distance(a: Pixel, b: Pixel) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
