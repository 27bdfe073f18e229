//! How a series looks. Markers differ as well as colours, so a plot also reads in grey.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Pixel = (i32, i32);
pub type Drawn<T = ()> = Result<T, Box<dyn Error>>;

pub const FONT: (&str, u32) = ("sans-serif", 17);

/// The palette of Okabe and Ito for colour-blind readers, without its yellow, which is faint on white.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(0, 0, 0),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];

/// There are 5 shapes and 7 colours, so 35 series pass before a pair comes again.
#[rustfmt::skip]
const SHAPES: [&[Pixel]; 5] = [
    &[(-2, -4), (2, -4), (4, -2), (4, 2), (2, 4), (-2, 4), (-4, 2), (-4, -2)],
    &[(0, -6), (5, 4), (-5, 4)],
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -6), (5, 0), (0, 6), (-5, 0)],
    &[(0, 6), (5, -4), (-5, -4)],
];

#[derive(Clone, Copy)]
pub struct Pen<'a, 'b> {
    pub area: &'a Area<'b>,
    pub style: usize,
}

impl Pen<'_, '_> {
    pub fn line(self, pixels: Vec<Pixel>, width: u32) -> Drawn {
        if pixels.len() > 1 {
            self.area
                .draw(&PathElement::new(pixels, self.colour().stroke_width(width)))?;
        }
        Ok(())
    }

    pub fn marker(self, centre: Pixel) -> Drawn {
        Ok(self
            .area
            .draw(&Polygon::new(self.corners(centre), self.colour()))?)
    }

    pub fn hollow_marker(self, centre: Pixel) -> Drawn {
        let mut outline = self.corners(centre);
        outline.push(outline[0]);
        self.line(outline, 1)
    }

    fn colour(self) -> RGBColor {
        COLOURS[self.style % COLOURS.len()]
    }

    fn corners(self, (x, y): Pixel) -> Vec<Pixel> {
        let shape = SHAPES[self.style % SHAPES.len()];
        shape
            .iter()
            .map(|(right, down)| (x + right, y + down))
            .collect()
    }
}
