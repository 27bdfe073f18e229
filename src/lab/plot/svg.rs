//! Draws panels, one below the other.

use itertools::Itertools;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::style::{Area, Drawn, FONT, Pen, Pixel};
use super::{Panel, Point, Series, legend};

const PANEL_WIDTH: u32 = 620;
const HEIGHT_ALONE: u32 = 440;
const HEIGHT_STACKED: u32 = 320;
const GRID: RGBColor = RGBColor(228, 228, 228);
const GUIDE: RGBColor = RGBColor(110, 110, 110);
/// On a long line, more markers would hide the line.
const MOST_MARKERS_ON_A_LINE: usize = 40;

pub(super) fn draw(panels: &[Panel]) -> Drawn<String> {
    let least_height = if panels.len() == 1 {
        HEIGHT_ALONE
    } else {
        HEIGHT_STACKED
    };
    let legends = panels.iter().map(|panel| legend::size(&panel.series));
    let (legend_width, height) = legends.fold((0, least_height), |most, size| {
        (most.0.max(size.0), most.1.max(size.1))
    });
    let size = (PANEL_WIDTH + legend_width, height * panels.len() as u32);
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        for (panel, area) in panels.iter().zip(page.split_evenly((panels.len(), 1))) {
            let (left, right) = area.split_horizontally(PANEL_WIDTH);
            draw_panel(&page, &left, panel)?;
            legend::draw(&right, &panel.series)?;
        }
        page.present()?;
    }
    Ok(svg)
}

fn draw_panel(page: &Area<'_>, area: &Area<'_>, panel: &Panel) -> Drawn {
    let mut chart = ChartBuilder::on(area)
        .margin(16)
        .x_label_area_size(46)
        .y_label_area_size(84)
        .build_cartesian_2d(panel.x.clone(), panel.y.clone())?;
    (chart.configure_mesh())
        .x_desc(&panel.x.title)
        .y_desc(&panel.y.title)
        .label_style(FONT)
        .axis_desc_style(FONT)
        .bold_line_style(GRID)
        .draw()?;
    let pixel = |point: &Point| chart.backend_coord(point);

    for guide in &panel.guides {
        let [start, end] = guide.ends.each_ref().map(pixel);
        page.draw(&DashedPathElement::new([start, end], 6, 4, GUIDE))?;
        if !guide.label.is_empty() {
            let font = TextStyle::from(FONT)
                .color(&GUIDE)
                .pos(Pos::new(HPos::Left, VPos::Top));
            page.draw_text(guide.label, &font, (start.0 + 6, start.1 + 6))?;
        }
    }
    (panel.series.iter()).try_for_each(|series| draw_series(page, series, &pixel))
}

/// What falls on the same pixel is drawn once, so the file stays small however many runs there are.
fn draw_series(area: &Area<'_>, series: &Series, pixel: &dyn Fn(&Point) -> Pixel) -> Drawn {
    let style = series.style;
    let pen = Pen { area, style };
    for &(x, (low, high)) in &series.bars {
        pen.line([(x, low), (x, high)].iter().map(pixel).dedup().collect(), 1)?;
    }
    let mut markers = Vec::new();
    for piece in &series.pieces {
        let line = piece.iter().map(pixel).dedup().collect_vec();
        let stride = line.len().div_ceil(MOST_MARKERS_ON_A_LINE).max(1);
        markers.extend(line.iter().rev().step_by(stride).copied());
        pen.line(line, 2)?;
    }
    markers
        .into_iter()
        .unique()
        .try_for_each(|centre| pen.marker(centre))?;
    (series.unfinished.iter().map(pixel).unique()).try_for_each(|centre| pen.hollow_marker(centre))
}
