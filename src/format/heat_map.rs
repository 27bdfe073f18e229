//! A number for each square, as a picture. One unit is one square.

use std::io::{self, Write};

use itertools::Itertools;

/// From light to dark, so that it reads in grey too.
const STOPS: [[f64; 3]; 4] = [
    [255., 247., 214.],
    [247., 169., 74.],
    [190., 55., 82.],
    [45., 17., 96.],
];
const TICKS: u32 = 4;

fn colour(share: f64) -> String {
    let position = share * (STOPS.len() - 1) as f64;
    let (low, high) = (
        STOPS[position.floor() as usize],
        STOPS[position.ceil() as usize],
    );
    let mix = |part: usize| (low[part] + (high[part] - low[part]) * position.fract()) as u8;
    format!("#{:02x}{:02x}{:02x}", mix(0), mix(1), mix(2))
}

/// The scale runs from 0 to the largest value, and `label` writes its numbers.
pub(crate) fn write(
    out: &mut impl Write,
    rows: &[Vec<f64>],
    title: &str,
    label: fn(f64) -> String,
) -> io::Result<()> {
    let most = rows
        .iter()
        .flatten()
        .copied()
        .fold(f64::MIN_POSITIVE, f64::max);
    let scale = 600.0 / rows.len().max(1) as f64;
    let stops = (0..STOPS.len()).map(|stop| stop as f64 / (STOPS.len() - 1) as f64);
    let stops = stops.map(|share| {
        format!(
            r#"<stop offset="{share:.3}" stop-color="{}"/>"#,
            colour(share)
        )
    });
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="790" height="670" font-family="sans-serif" font-size="16">
<title>{title}</title><rect width="790" height="670" fill="#fff"/><text x="20" y="32">{title}</text>
<linearGradient id="scale" x1="0" y1="1" x2="0" y2="0">{}</linearGradient>
<rect x="640" y="50" width="20" height="600" fill="url(#scale)" stroke="#555"/>"##,
        stops.format("")
    )?;
    for share in (0..=TICKS).map(|tick| f64::from(tick) / f64::from(TICKS)) {
        let y = 650.0 - 600.0 * share;
        let text = label(share * most);
        writeln!(
            out,
            r##"<path d="M660 {y}h5" stroke="#555"/><text x="670" y="{}">{text}</text>"##,
            y + 5.0
        )?;
    }
    writeln!(
        out,
        r#"<g transform="translate(20 50) scale({scale})" shape-rendering="crispEdges">"#
    )?;
    let squares = (0..)
        .zip(rows)
        .flat_map(|(y, row)| (0..).zip(row).map(move |(x, value)| (x, y, value)));
    // One path for each of 64 shades keeps the file small.
    let shades = squares.into_group_map_by(|&(.., value)| (63.0 * value / most).round() as u8);
    for (shade, squares) in shades.into_iter().sorted_by_key(|&(shade, _)| shade) {
        let path = squares
            .iter()
            .format_with("", |(x, y, _), add| add(&format_args!("M{x} {y}h1v1h-1z")));
        writeln!(
            out,
            r#"<path fill="{}" d="{path}"/>"#,
            colour(f64::from(shade) / 63.0)
        )?;
    }
    writeln!(
        out,
        r##"</g><rect x="20" y="50" width="600" height="600" fill="none" stroke="#555"/></svg>"##
    )
}
