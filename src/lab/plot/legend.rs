//! The legend stands beside its panel, where it can hide no data.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_width::UnicodeWidthStr;

use super::Series;
use super::style::{Area, Drawn, FONT, Pen};

const LINE_HEIGHT: u32 = 22;
const TOP: u32 = 28;
const KEY_WIDTH: u32 = 36;
/// The viewer chooses the font, so this errs on the wide side.
const CHARACTER_WIDTH: u32 = 8;
const MOST_CHARACTERS: usize = 80;

pub(super) fn size(series: &[Series]) -> (u32, u32) {
    let longest = series
        .iter()
        .map(|one| shown(one).width())
        .max()
        .unwrap_or(0);
    let width = KEY_WIDTH + (longest as u32 + 2) * CHARACTER_WIDTH;
    (width, TOP + series.len() as u32 * LINE_HEIGHT)
}

pub(super) fn draw(area: &Area<'_>, series: &[Series]) -> Drawn {
    let font = TextStyle::from(FONT).pos(Pos::new(HPos::Left, VPos::Center));
    for (y, series) in (TOP as i32..).step_by(LINE_HEIGHT as usize).zip(series) {
        let (style, end) = (series.style, KEY_WIDTH as i32);
        let pen = Pen { area, style };
        if series.pieces.iter().any(|piece| piece.len() > 1) {
            pen.line(vec![(0, y), (end - 8, y)], 2)?;
        }
        pen.marker((end / 2 - 4, y))?;
        area.draw_text(&shown(series), &font, (end, y))?;
    }
    Ok(())
}

fn shown(series: &Series) -> String {
    match series.label.char_indices().nth(MOST_CHARACTERS) {
        Some((cut, _)) => format!("{}…", &series.label[..cut]),
        None => series.label.clone(),
    }
}
