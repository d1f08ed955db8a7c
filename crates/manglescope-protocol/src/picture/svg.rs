//! A diagram as an SVG that needs nothing else. It has no styles or ids, so any number can stand in
//! one page.

use std::fmt::Write;
use std::ops::Range;

use super::diagram::{
    BYTES_CHARACTER, BYTES_FONT_SIZE, BYTES_HEIGHT, Bar, Cell, Diagram, Frame, GAP,
    LABEL_FONT_SIZE, LEVEL,
};
use super::{Sight, columns};
use crate::explanation::{Role, code_in};

const MARGIN: usize = 20;
const LINE: usize = 20;
/// A short symbol is spread out to this.
const WIDTH: usize = 640;
/// Of one paragraph.
const MOST_LINES: usize = 6;
const FONTS: &str = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace";

/// The page's colours by their names in its style sheet, light and dark. The last nine are the roles'.
pub const COLOURS: [(&str, [&str; 2]); 12] = [
    ("surface", ["#fffefc", "#181b24"]),
    ("ink", ["#1e2029", "#e9eaf0"]),
    ("muted", ["#595b67", "#a5aabb"]),
    ("structure", ["#52566a", "#adb3c7"]),
    ("name", ["#1a4fbd", "#8dbbff"]),
    ("type", ["#08644f", "#62dcb6"]),
    ("modifier", ["#864a00", "#f2bd63"]),
    ("template", ["#7030bd", "#cfa9ff"]),
    ("value", ["#4a6200", "#bfdc6a"]),
    ("reference", ["#b0175c", "#ff9cc6"]),
    ("special", ["#075f7a", "#6fd5f2"]),
    ("error", ["#ad1f1f", "#ff9c94"]),
];

pub struct Picture {
    pub svg: String,
    pub width: usize,
    pub height: usize,
}

/// The caption and the text over the diagram, and under it what the selection means. `read` is as for
/// [`Diagram::new`], and takes the selection's place.
pub fn draw(sight: &Sight, caption: &str, is_dark: bool, read: Option<&Range<usize>>) -> Picture {
    let diagram = Diagram::new(sight, Frame::Growing(WIDTH), read);
    let colours = COLOURS.map(|(_, themes)| themes[usize::from(is_dark)]);
    let [surface, ink, muted, ..] = colours;
    let selected = read.cloned().or(sight.selected());
    let width = diagram.width.max(WIDTH);
    let mut canvas = Canvas { body: String::new(), colours, selected, width, top: 0 };

    let explanation = sight.explanation;
    canvas.paragraph(caption, muted);
    let whole = &sight.reading().text;
    let abridged = code_in(explanation.tree.briefly()).filter(|_| explanation.is_long());
    canvas.paragraph(abridged.filter(|_| sight.is_readable).unwrap_or(whole), ink);
    canvas.top += LINE / 2;
    canvas.diagram(&diagram);
    if let Some(span) = &canvas.selected {
        let node = explanation.tree.at(span);
        let says = format!("{}: {}", explanation.rule(node).title, sight.meaning(node));
        canvas.top += LINE / 2;
        canvas.paragraph(&says.replace('`', ""), canvas.tint(node.role));
    }
    let (width, height) = (width + 2 * MARGIN, canvas.top + 2 * MARGIN);
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"{FONTS}\" xml:space=\"preserve\">\n\
         <title>{}</title>\n<rect width=\"{width}\" height=\"{height}\" rx=\"12\" fill=\"{surface}\"/>\n\
         <g transform=\"translate({MARGIN} {MARGIN})\">\n{}</g>\n</svg>\n",
        escaped(&explanation.symbol),
        canvas.body
    );
    Picture { svg, width, height }
}

/// A text as it stands in an element or a quoted attribute, of XML or HTML.
pub fn escaped(text: &str) -> String {
    // XML has no way to write these at all.
    let is_forbidden =
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    let text = text.replace(is_forbidden, "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

struct Canvas {
    body: String,
    colours: [&'static str; COLOURS.len()],
    selected: Option<Range<usize>>,
    width: usize,
    /// Where the next part goes.
    top: usize,
}

impl Canvas {
    fn tint(&self, role: Role) -> &'static str {
        self.colours[3 + role as usize]
    }

    /// `x` is the start of the text, or its middle, as `anchor` says.
    fn text(
        &mut self,
        text: &str,
        (anchor, x): (&str, usize),
        baseline: usize,
        size: usize,
        fill: &str,
    ) {
        let (y, text) = (self.top + baseline, escaped(text));
        let _ = writeln!(
            self.body,
            "<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\" font-size=\"{size}\" fill=\"{fill}\">{text}</text>"
        );
    }

    /// Breaks lines at spaces where it can.
    fn paragraph(&mut self, mut text: &str, fill: &str) {
        for line in 1..=MOST_LINES {
            if text.is_empty() {
                return;
            }
            let mut room = self.width / BYTES_CHARACTER - 1;
            let overflow = text.find(|letter: char| {
                let needed = columns(letter.encode_utf8(&mut [0; 4]));
                room.checked_sub(needed).inspect(|&left| room = left).is_none()
            });
            let space = |end: usize| text[..end].rfind(' ').filter(|&at| at > end / 2);
            let end = overflow.map_or(text.len(), |end| space(end).map_or(end, |at| at + 1));
            let more = if line == MOST_LINES && end < text.len() { "…" } else { "" };
            self.text(
                &[&text[..end], more].concat(),
                ("start", 0),
                BYTES_FONT_SIZE,
                BYTES_FONT_SIZE,
                fill,
            );
            self.top += LINE;
            text = &text[end..];
        }
    }

    fn rectangle(&mut self, x: &Range<usize>, y: Range<usize>, tint: &str, opacity: &str) {
        let (left, top, width, height) = (x.start, self.top + y.start, x.len(), y.len());
        let _ = writeln!(
            self.body,
            "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"4\" fill=\"{tint}\" fill-opacity=\"{opacity}\"/>"
        );
    }

    /// A tinted box with its text in the middle. The selection's is solid.
    fn chip(
        &mut self,
        text: &str,
        x: &Range<usize>,
        y: Range<usize>,
        size: usize,
        tint: &str,
        is_solid: bool,
    ) {
        let baseline = (y.start + y.end) / 2 + size / 3;
        self.rectangle(x, y, tint, if is_solid { "1" } else { ".13" });
        if !text.is_empty() {
            let fill = if is_solid { self.colours[0] } else { tint };
            self.text(text, ("middle", x.start.midpoint(x.end)), baseline, size, fill);
        }
    }

    fn diagram(&mut self, diagram: &Diagram) {
        let selected = self.selected.clone();
        for Bar { span, role, x, top, label, .. } in &diagram.bars {
            let is_selected = selected.as_ref() == Some(span);
            self.chip(
                label,
                x,
                *top..top + LEVEL - GAP,
                LABEL_FONT_SIZE,
                self.tint(*role),
                is_selected,
            );
        }
        let bytes = diagram.bytes_top..diagram.bytes_top + BYTES_HEIGHT;
        for Cell { piece, text, x, stem_top, is_read } in &diagram.cells {
            let tint = if *is_read { self.tint(piece.role) } else { self.colours[2] };
            if *is_read && *stem_top < bytes.start {
                self.rectangle(x, *stem_top..bytes.end, tint, ".05");
            }
            let is_selected = selected.as_ref().is_some_and(|span| piece.is_lit_by(span));
            self.chip(text, x, bytes.clone(), BYTES_FONT_SIZE, tint, is_selected);
        }
        for arc in &diagram.arcs {
            let is_lit = selected.as_ref().is_some_and(|span| arc.is_lit_by(span));
            let (weight, opacity) = if is_lit { ("2", "1") } else { ("1.2", ".55") };
            let _ = writeln!(
                self.body,
                "<path transform=\"translate(0 {})\" d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{weight}\" opacity=\"{opacity}\" stroke-linecap=\"round\"/>",
                self.top,
                arc.path,
                self.tint(Role::Reference)
            );
        }
        self.top += diagram.height;
    }
}
