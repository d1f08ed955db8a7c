//! The tree of a symbol as a picture that stands alone, for slides and bug reports.

use std::fmt::Write;

use gloo::utils::document;
use manglescope_protocol::explanation::{Explanation, TreeNode};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::selection::Explained;
use crate::text::{shortened, slice};
use crate::widgets::controls::button;
use crate::widgets::role_class;

const MOST_ROWS: usize = 1000;
const DEEPEST_INDENT: usize = 40;
const LONGEST_LINE: usize = 140;
const MARGIN: usize = 24;
const ROW: usize = 24;
const INDENT: usize = 20;
/// A monospaced character is 0.6 of the font's size, which is 15.
const CHARACTER: usize = 9;
/// The light theme of styles/tokens.css.
const STYLE: &str = "text{font:15px ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace;fill:#1e2029;white-space:pre}\
    path{fill:none;stroke:#bdb7a9}.muted{fill:#595b67}[class^=role]{font-weight:bold}\
    .role-structure{fill:#52566a}.role-name{fill:#1a4fbd}.role-type{fill:#08644f}\
    .role-modifier{fill:#864a00}.role-template{fill:#7030bd}.role-value{fill:#4a6200}\
    .role-reference{fill:#b0175c}.role-special{fill:#075f7a}.role-unread{fill:#ad1f1f}";

pub fn export_button(explained: &Explained) -> Html {
    let explained = explained.clone();
    let on_press = Callback::from(move |()| {
        download(&picture(&explained));
    });
    button("export", "Save as SVG", on_press)
}

fn download(svg: &str) -> Option<()> {
    let link: HtmlElement = document().create_element("a").ok()?.unchecked_into();
    link.set_attribute(
        "href",
        &format!("data:image/svg+xml,{}", utf8_percent_encode(svg, NON_ALPHANUMERIC)),
    )
    .ok()?;
    link.set_attribute("download", "symbol-tree.svg").ok()?;
    link.click();
    Some(())
}

fn escaped(text: &str) -> String {
    // XML has no way to write these at all.
    let is_forbidden =
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    text.replace(is_forbidden, "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

#[derive(Default)]
struct Canvas {
    body: String,
    rows: usize,
    width: usize,
}

impl Canvas {
    /// Writes a row of classes and their texts, and gives its baseline.
    fn row(&mut self, x: usize, parts: &[(&str, &str)]) -> usize {
        self.rows += 1;
        let y = MARGIN / 2 + self.rows * ROW;
        let mut right = x;
        let _ = write!(self.body, "<text x=\"{x}\" y=\"{y}\">");
        for (class, text) in parts {
            right += text.chars().count() * CHARACTER;
            let _ = write!(self.body, "<tspan class=\"{class}\">{}</tspan>", escaped(text));
        }
        self.body += "</text>\n";
        self.width = self.width.max(right);
        y
    }

    fn branch(
        &mut self,
        explanation: &Explanation,
        outermost: &TreeNode,
        depth: usize,
        parent_y: usize,
    ) {
        let mut node = outermost;
        while let [only] = node.children.as_slice() {
            node = only;
        }
        let x = MARGIN + depth.min(DEEPEST_INDENT) * INDENT;
        let bytes = shortened(slice(&explanation.symbol, &node.span), 40);
        let meaning = shortened(&node.meaning.replace('`', ""), 100);
        let y = self.row(
            x,
            &[
                (role_class(node.role), &bytes),
                ("muted", &format!("  {}  ", explanation.rule(node).title)),
                ("", &meaning),
            ],
        );
        if depth > 0 {
            let _ = writeln!(
                self.body,
                "<path d=\"M{} {}V{}H{}\"/>",
                x + 4 - INDENT,
                parent_y + 7,
                y - 5,
                x - 5
            );
        }
        for child in &node.children {
            if self.rows < MOST_ROWS {
                self.branch(explanation, child, depth + 1, y);
            }
        }
    }
}

fn picture(Explained { symbol, explanation, .. }: &Explained) -> String {
    let mut canvas = Canvas::default();
    let start = shortened(symbol, LONGEST_LINE);
    let pieces = super::steps::nodes(&explanation.tree)
        .into_iter()
        .filter(|node| node.children.is_empty() && node.span.start < start.len());
    let pieces: Vec<_> =
        pieces.map(|piece| (role_class(piece.role), slice(&start, &piece.span))).collect();
    canvas.row(MARGIN, &pieces);
    canvas.row(MARGIN, &[("", &shortened(&explanation.exact.text, LONGEST_LINE))]);
    canvas.rows += 1;
    canvas.branch(explanation, &explanation.tree, 0, 0);
    if canvas.rows >= MOST_ROWS {
        canvas.row(MARGIN, &[("muted", &format!("The picture stops at {MOST_ROWS} rows."))]);
    }
    let (width, height) = (canvas.width + 2 * MARGIN, canvas.rows * ROW + 3 * MARGIN / 2);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" xml:space=\"preserve\" role=\"img\">\n\
        <title>{}</title>\n<style>{STYLE}</style>\n<rect width=\"100%\" height=\"100%\" rx=\"12\" fill=\"#fffefc\"/>\n{}</svg>\n",
        escaped(symbol),
        canvas.body
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::tests::explain;

    #[test]
    fn markup_and_control_characters_stay_text() {
        let svg = picture(&explain("_Z12<script>&\u{1}</v").into());
        assert!(svg.contains("12&lt;script&gt;&amp;\u{fffd}&lt;/") && !svg.contains("<script"));
    }

    #[test]
    fn a_huge_tree_is_cut_and_says_so() {
        let svg = picture(&explain(&format!("_Z1f{}", "i".repeat(5000))).into());
        assert_eq!(svg.matches("<text ").count(), MOST_ROWS);
        assert!(svg.contains("stops at 1000 rows"));
    }

    #[test]
    fn the_tints_are_those_of_the_page() {
        for rule in STYLE.split(".role-").skip(1) {
            let (role, colour) = rule.trim_end_matches('}').split_once("{fill:").unwrap();
            let token = format!("--{}: light-dark({colour},", role.replace("unread", "error"));
            assert!(include_str!("../../styles/tokens.css").contains(&token), "{token}");
        }
    }
}
