//! A font of capitals, made of straight strokes.

use super::{Canvas, Color};
use macroquad::math::{Vec2, vec2};

/// The grid is 6 wide and 8 high, and letters are this far apart.
const ADVANCE: f32 = 7.2;
/// Narrows the grid's columns.
const COLUMN: f32 = 0.8;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Canvas {
    /// How wide `text` is when its letters are `height` tall.
    pub fn text_width(text: &str, height: f32) -> f32 {
        ((text.chars().count() as f32 - 1.0) * ADVANCE + 6.0 * COLUMN) * height / 8.0
    }

    /// Draws one line of text, centred on `at.y`.
    pub fn text(&mut self, text: &str, at: Vec2, height: f32, align: Align, color: Color) {
        let share = match align {
            Align::Left => 0.0,
            Align::Centre => 0.5,
            Align::Right => 1.0,
        };
        let origin = at - vec2(Self::text_width(text, height) * share, height / 2.0);
        for (index, letter) in text.chars().enumerate() {
            for stroke in strokes(letter.to_ascii_uppercase()).split(' ') {
                let points = stroke.as_bytes().chunks(2).map(|digits| {
                    let (column, row) = (f32::from(digits[0] - b'0'), f32::from(digits[1] - b'0'));
                    origin + vec2(index as f32 * ADVANCE + column * COLUMN, row) * height / 8.0
                });
                for (from, to) in points.clone().zip(points.skip(1)) {
                    self.line(from, to, height * 0.16, color);
                }
            }
        }
    }
}

/// Each word is one stroke through points on the grid, written as a column and a row.
fn strokes(letter: char) -> &'static str {
    match letter {
        ' ' => "",
        'A' => "083068 1656",
        'B' => "0444535140000858676544",
        'C' => "6150200206285867",
        'D' => "00084866624000",
        'E' => "60000868 0444",
        'F' => "600008 0444",
        'G' => "61502002062858676444",
        'H' => "0008 6068 0464",
        'I' => "1050 3038 1858",
        'J' => "6066482806",
        'K' => "0008 6005 2468",
        'L' => "000868",
        'M' => "0800356068",
        'N' => "08006860",
        'O' => "204062664828060220",
        'P' => "08005061645505",
        'Q' => "204062664828060220 4669",
        'R' => "08005061635404 3468",
        'S' => "615010010314546567581807",
        'T' => "0060 3038",
        'U' => "000628486660",
        'V' => "003860",
        'W' => "0018335860",
        'X' => "0068 6008",
        'Y' => "003460 3438",
        'Z' => "00600868",
        '0' => "105061675818070110 3434",
        '1' => "123038 1858",
        '2' => "01105061630868",
        '3' => "01105061635424 546567581807",
        '4' => "58500666",
        '5' => "600003536467581807",
        '6' => "50200207185867655404",
        '7' => "006028",
        '8' => "14030110506163541405071858676554",
        '9' => "18486661501001031464",
        '.' => "3838",
        ',' => "3729",
        ':' => "3232 3737",
        '-' => "1454",
        '/' => "1850",
        '!' => "3035 3838",
        '×' => "1357 5317",
        '←' => "6404 310437",
        '→' => "0464 316437",
        '↑' => "3830 033063",
        '↓' => "3038 053865",
        _ => "0060680800",
    }
}
